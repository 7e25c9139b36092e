// What three.js draws of a geometry, as graze's arrays.
/** @import { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from "three" */
/** @import { Geometry } from "../../types/index.js" */

/** @typedef {BufferAttribute | InterleavedBufferAttribute} Attribute */
/** @typedef {keyof typeof MODES} ModeName */

/**
 * A mode is a way to join vertices into primitives: segments, points or triangles. A
 * slot is a place in the order of drawing, which is that of the index if there is one.
 * @typedef {object} Mode
 * @property {number} corners How many vertices a primitive has.
 * @property {number} stride How many slots lie between one primitive's first and the next's.
 * @property {(slots: number) => number} count How many primitives so many slots make.
 * @property {(slot: number, start: number, end: number) => number} next The slot of the corner after this one.
 */

/** @type {Mode["next"]} */
const following = (slot) => slot + 1;

/** @satisfies {Record<string, Mode>} */
const MODES = {
  points: { corners: 1, stride: 1, count: (slots) => slots, next: following },
  strip: { corners: 2, stride: 1, count: (slots) => slots - 1, next: following },
  loop: {
    corners: 2,
    stride: 1,
    count: (slots) => (slots > 1 ? slots : 0),
    next: (slot, start, end) => (slot + 1 < end ? slot + 1 : start),
  },
  pairs: { corners: 2, stride: 2, count: (slots) => Math.floor(slots / 2), next: following },
  // Line2 draws an instance for each segment, and keeps its ends in two attributes.
  wide: { corners: 2, stride: 1, count: (slots) => slots, next: (slot) => slot },
  wireframe: { corners: 2, stride: 1, count: (slots) => slots, next: (slot) => (slot % 3 === 2 ? slot - 2 : slot + 1) },
  triangles: { corners: 3, stride: 3, count: (slots) => Math.floor(slots / 3), next: following },
};

/** @type {(attribute: Attribute | null) => number | undefined} */
const versionOf = (attribute) => (attribute && "data" in attribute ? attribute.data : attribute)?.version;

/**
 * Returns the attributes that hold the first corners of primitives, their other corners, and the index.
 * @type {(geometry: BufferGeometry, mode: ModeName) => [Attribute, Attribute, Attribute | null]}
 */
export const attributesOf = ({ attributes, index }, mode) =>
  mode === "wide" ? [attributes.instanceStart, attributes.instanceEnd, null] : [attributes.position, attributes.position, index];

/** A Drawing is a range of a geometry's slots, joined by a mode, as the geometry was at one time. */
export class Drawing {
  #modeName;
  /** @type {Mode} */
  #mode;
  #start;
  #end;
  #attributes;
  #versions;
  /** @type {Uint32Array} The first slot of each of graze's lines, points or triangles. */
  #slots = new Uint32Array();

  /**
   * @param {BufferGeometry} geometry
   * @param {ModeName} mode
   * @param {number} start
   * @param {number} end It must be past the start.
   */
  constructor(geometry, mode, start, end) {
    this.#modeName = mode;
    this.#mode = MODES[mode];
    this.#start = start;
    this.#end = end;
    this.#attributes = attributesOf(geometry, mode);
    this.#versions = this.#attributes.map(versionOf);
  }

  /** @type {(geometry: BufferGeometry, mode: ModeName, start: number, end: number) => boolean} */
  matches(geometry, mode, start, end) {
    if (mode !== this.#modeName || start !== this.#start || end !== this.#end) return false;
    return attributesOf(geometry, mode).every((a, i) => a === this.#attributes[i] && versionOf(a) === this.#versions[i]);
  }

  /**
   * Reads the primitives. One with a corner that is missing or not finite is left out, as on the screen.
   * @returns {Geometry}
   */
  read() {
    const slots = new Uint32Array(this.#mode.count(this.#end - this.#start));
    return this.#mode.corners === 3 ? this.#readTriangles(slots) : this.#readLines(slots);
  }

  /**
   * Segments that run on from one another become one line, which halves their memory and is quicker to search.
   * @type {(slots: Uint32Array) => Geometry}
   */
  #readLines(slots) {
    const { corners, stride } = this.#mode;
    const [firsts, seconds] = this.#attributes;
    const positions = new Float64Array(3 * corners * slots.length);
    const starts = new Uint32Array(slots.length);
    let lines = 0;
    let vertices = 0;
    let isOpen = false;
    for (let i = 0, slot = this.#start; i < slots.length; i++, slot += stride) {
      const at = 3 * vertices;
      let isDrawn = copyVertex(firsts, this.#vertex(slot), positions, at);
      const runsOn =
        isOpen && positions[at] === positions[at - 3] && positions[at + 1] === positions[at - 2] && positions[at + 2] === positions[at - 1];
      if (corners === 2) isDrawn &&= copyVertex(seconds, this.#vertex(this.#next(slot)), positions, runsOn ? at : at + 3);
      isOpen = isDrawn && corners === 2;
      if (!isDrawn) continue;
      if (!runsOn) {
        starts[lines] = vertices;
        slots[lines++] = slot;
      }
      vertices += runsOn ? 1 : corners;
    }
    this.#slots = slots.slice(0, lines);
    const used = positions.subarray(0, 3 * vertices);
    return corners === 1 ? { positions: used, form: "points" } : { positions: used, starts: starts.subarray(0, lines) };
  }

  /** @type {(slots: Uint32Array) => Geometry} */
  #readTriangles(slots) {
    const [attribute] = this.#attributes;
    // Only the vertices in use are copied: the range may be one of many in a large geometry.
    const copies = new Int32Array(attribute.count).fill(-1);
    const positions = new Float64Array(3 * Math.min(attribute.count + 1, 3 * slots.length));
    const indices = new Uint32Array(3 * slots.length);
    let vertices = 0;
    let triangles = 0;
    for (let i = 0, slot = this.#start; i < slots.length; i++, slot += 3) {
      let corner = 0;
      for (; corner < 3; corner++) {
        const vertex = this.#vertex(slot + corner);
        if (copies[vertex] === -1 && copyVertex(attribute, vertex, positions, 3 * vertices)) copies[vertex] = vertices++;
        if (!(copies[vertex] >= 0)) break;
        indices[3 * triangles + corner] = copies[vertex];
      }
      if (corner === 3) slots[triangles++] = slot;
    }
    this.#slots = slots.subarray(0, triangles);
    return { positions: positions.subarray(0, 3 * vertices), indices: indices.subarray(0, 3 * triangles) };
  }

  /**
   * Returns three.js's numbers for one of graze's segments, points or triangles.
   * @type {(line: number, segment: number) => { segment: number, vertices: number[] }}
   */
  locate(line, segment) {
    const { corners, stride } = this.#mode;
    const first = this.#slots[line] + segment * stride;
    const vertices = [this.#vertex(first)];
    for (let slot = first; vertices.length < corners && this.#modeName !== "wide"; ) {
      slot = this.#next(slot);
      vertices.push(this.#vertex(slot));
    }
    return { segment: Math.floor(first / stride), vertices };
  }

  get positions() {
    return this.#attributes[0];
  }

  /** @param {number} slot */
  #next(slot) {
    return this.#mode.next(slot, this.#start, this.#end);
  }

  /** @param {number} slot */
  #vertex(slot) {
    const index = this.#attributes[2];
    return index ? index.getX(slot) : slot;
  }
}

/**
 * Copies a vertex, and reports whether it is there and finite.
 * @type {(attribute: Attribute, vertex: number, to: Float64Array, at: number) => boolean}
 */
function copyVertex(attribute, vertex, to, at) {
  const x = (to[at] = attribute.getX(vertex));
  const y = (to[at + 1] = attribute.getY(vertex));
  const z = (to[at + 2] = attribute.itemSize > 2 ? attribute.getZ(vertex) : 0);
  return Number.isFinite(x + y + z);
}
