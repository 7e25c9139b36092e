// The off-screen pictures that the scene passes through on its way to the canvas.

import { UNITS, createTexture } from "./gl.js";

export class Targets {
  #gl;
  /** @type {(() => void)[]} */
  #releases = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {number} width in device pixels
   * @param {number} height
   */
  constructor(gl, width, height) {
    this.#gl = gl;
    this.width = width;
    this.height = height;

    /** What geometry is drawn into. */
    this.multisampled = this.#framebuffer();
    this.#attachSamples(gl.COLOR_ATTACHMENT0, gl.RGBA8);
    this.#attachSamples(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24);

    /** The same as textures, for shading. */
    this.resolved = this.#framebuffer();
    this.#attachTexture(gl.COLOR_ATTACHMENT0, gl.RGBA8, UNITS.colours);
    this.#attachTexture(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, UNITS.depths);

    /** The shaded scene, which is kept until it changes. */
    this.finished = this.#framebuffer();
    this.#attachTexture(gl.COLOR_ATTACHMENT0, gl.RGBA8, UNITS.finished);
  }

  resolve() {
    const { width, height } = this;
    const gl = this.#gl;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.multisampled);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.resolved);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT, gl.NEAREST);
  }

  release() {
    for (const release of this.#releases) release();
  }

  #framebuffer() {
    const gl = this.#gl;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    this.#releases.push(() => gl.deleteFramebuffer(framebuffer));
    return framebuffer;
  }

  /**
   * @param {number} attachment
   * @param {number} format
   */
  #attachSamples(attachment, format) {
    const gl = this.#gl;
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    const samples = Math.min(4, gl.getParameter(gl.MAX_SAMPLES));
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, this.width, this.height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
    this.#releases.push(() => gl.deleteRenderbuffer(buffer));
  }

  /**
   * @param {number} attachment
   * @param {number} format
   * @param {number} unit
   */
  #attachTexture(attachment, format, unit) {
    const gl = this.#gl;
    const texture = createTexture(gl, unit, format, this.width, this.height);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    this.#releases.push(() => gl.deleteTexture(texture));
  }
}
