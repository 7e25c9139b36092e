// The few WebGL chores that every pass shares.

/** @typedef {number | ArrayLike<number>} Uniform */
/** @typedef {Record<string, Uniform>} Uniforms */

/** The most vertices in one draw, in whole triangles. Firefox refuses over 30 million. */
const MOST_VERTICES = 3 << 20;

/** A linked pair of shaders that need no vertex attributes. */
export class Program {
  #gl;
  #program;
  #firstVertex;
  /** @type {{name: string, type: number, location: WebGLUniformLocation | null}[]} */
  #uniforms = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{vertex: string, fragment: string}} source
   */
  constructor(gl, source) {
    this.#gl = gl;
    const program = (this.#program = gl.createProgram());
    gl.attachShader(program, compile(gl, gl.VERTEX_SHADER, source.vertex));
    gl.attachShader(program, compile(gl, gl.FRAGMENT_SHADER, source.fragment));
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      throw new Error(`A shader did not link: ${gl.getProgramInfoLog(program)}`);
    }
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type } = /** @type {WebGLActiveInfo} */ (gl.getActiveUniform(program, i));
      if (name !== "firstVertex") this.#uniforms.push({ name: name.replace("[0]", ""), type, location: gl.getUniformLocation(program, name) });
    }
    this.#firstVertex = gl.getUniformLocation(program, "firstVertex");
  }

  /**
   * Draws triangles, whose shader makes its vertices from firstVertex + gl_VertexID.
   * @param {Uniforms} values must hold every uniform that the shaders use
   * @param {number} first
   * @param {number} count
   */
  draw(values, first, count) {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    for (const { name, type, location } of this.#uniforms) {
      const value = values[name];
      if (value === undefined) throw new Error(`The uniform ${name} has no value.`);
      if (typeof value === "number") {
        if (type === gl.FLOAT) gl.uniform1f(location, value);
        else gl.uniform1i(location, value);
        continue;
      }
      const floats = Float32Array.from(value);
      if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, floats);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, floats);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, floats);
      else gl.uniformMatrix4fv(location, false, floats);
    }
    for (let done = 0; done < count; done += MOST_VERTICES) {
      gl.uniform1i(this.#firstVertex, first + done);
      gl.drawArrays(gl.TRIANGLES, 0, Math.min(count - done, MOST_VERTICES));
    }
  }
}

const PREAMBLE = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
`;

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number} type
 * @param {string} source
 */
function compile(gl, type, source) {
  const shader = /** @type {WebGLShader} */ (gl.createShader(type));
  gl.shaderSource(shader, PREAMBLE + source);
  gl.compileShader(shader);
  if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
    throw new Error(`A shader did not compile: ${gl.getShaderInfoLog(shader)}`);
  }
  return shader;
}

/** The texture unit of each sampler uniform. Every texture keeps its own, so none is ever rebound. */
export const UNITS = { colours: 0, depths: 1, finished: 2 };
export const SCENE_UNITS = { vertices: 3, states: 4 };
export const SKETCH_UNITS = { vertices: 5, states: 6 };

/**
 * Makes an unfiltered texture, and leaves it bound to its unit.
 * @param {WebGL2RenderingContext} gl
 * @param {number} unit
 * @param {number} format
 * @param {number} width
 * @param {number} height
 */
export function createTexture(gl, unit, format, width, height) {
  const texture = gl.createTexture();
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}
