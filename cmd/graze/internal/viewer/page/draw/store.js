// The page's copy of some geometry: numbered slots, each with a vertex and a state.
// Go decides what goes in which slot; wire.go describes the messages.

import { createTexture } from "./gl.js";

/** Slots in one row of the textures. */
export const ROW = 2048;
const WORDS_PER_VERTEX = 8;
const VERTICES = 0;
const PAINTS = 2;

export class Store {
  #gl;
  #units;
  #vertices = new Uint32Array();
  #states = new Uint8Array();
  /** @type {WebGLTexture[]} */
  #textures = [];

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{vertices: number, states: number}} units for its two textures
   */
  constructor(gl, units) {
    this.#gl = gl;
    this.#units = units;
    this.#reserve(1);
  }

  /** @param {Uint32Array} words a message, from its kind on */
  apply(words) {
    const [kind, number] = words;
    if (kind === VERTICES) this.#setVertices(number, words.subarray(2));
    else if (kind === PAINTS) this.#setPaints(number, words.subarray(2));
    else this.#setStates(number, words.subarray(2));
  }

  /**
   * @param {number} first
   * @param {Uint32Array} records
   */
  #setVertices(first, records) {
    const end = first + records.length / WORDS_PER_VERTEX;
    this.#reserve(end);
    this.#vertices.set(records, first * WORDS_PER_VERTEX);
    this.#uploadVertices(first, end);
  }

  /**
   * @param {number} first
   * @param {Uint32Array} paints each is the last word of its vertex
   */
  #setPaints(first, paints) {
    paints.forEach((paint, i) => (this.#vertices[(first + i + 1) * WORDS_PER_VERTEX - 1] = paint));
    this.#uploadVertices(first, first + paints.length);
  }

  /**
   * @param {number} slots how many are in use
   * @param {Uint32Array} runs a first slot, a count and a state for each
   */
  #setStates(slots, runs) {
    this.#reserve(slots);
    let low = slots;
    let high = 0;
    for (let i = 0; i < runs.length; i += 3) {
      const end = runs[i] + runs[i + 1];
      this.#states.fill(runs[i + 2], runs[i], end);
      low = Math.min(low, runs[i]);
      high = Math.max(high, end);
    }
    if (low < high) this.#uploadStates(low, high);
  }

  /** @param {number} slots */
  #reserve(slots) {
    if (slots <= this.#states.length) return;
    const gl = this.#gl;
    const mostRows = gl.getParameter(gl.MAX_TEXTURE_SIZE);
    if (slots > mostRows * ROW) {
      throw new Error(`This browser can draw ${(mostRows * ROW).toLocaleString()} vertices, and the scene has more.`);
    }
    const rows = Math.min(mostRows, Math.ceil((slots * 1.25) / ROW));
    const [oldVertices, oldStates] = [this.#vertices, this.#states];
    this.#vertices = new Uint32Array(rows * ROW * WORDS_PER_VERTEX);
    this.#states = new Uint8Array(rows * ROW);
    this.#vertices.set(oldVertices);
    this.#states.set(oldStates);
    for (const texture of this.#textures) gl.deleteTexture(texture);
    this.#textures = [
      createTexture(gl, this.#units.vertices, gl.RGBA32UI, 2 * ROW, rows),
      createTexture(gl, this.#units.states, gl.R8UI, ROW, rows),
    ];
    this.#uploadVertices(0, oldStates.length);
    this.#uploadStates(0, oldStates.length);
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  #uploadVertices(first, end) {
    const gl = this.#gl;
    const { top, rows } = rowsOf(first, end);
    gl.activeTexture(gl.TEXTURE0 + this.#units.vertices);
    const data = this.#vertices.subarray(top * ROW * WORDS_PER_VERTEX);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, 2 * ROW, rows, gl.RGBA_INTEGER, gl.UNSIGNED_INT, data);
  }

  /**
   * @param {number} first
   * @param {number} end
   */
  #uploadStates(first, end) {
    const gl = this.#gl;
    const { top, rows } = rowsOf(first, end);
    gl.activeTexture(gl.TEXTURE0 + this.#units.states);
    const data = this.#states.subarray(top * ROW);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, ROW, rows, gl.RED_INTEGER, gl.UNSIGNED_BYTE, data);
  }
}

/**
 * @param {number} first
 * @param {number} end
 */
function rowsOf(first, end) {
  const top = Math.floor(first / ROW);
  return { top, rows: Math.ceil(end / ROW) - top };
}
