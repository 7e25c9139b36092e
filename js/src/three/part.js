/** @import { Scene } from "../../types/index.js" */
/** @import { Drawing } from "./drawing.js" */
/** @import { Drawable } from "./style.js" */
import { DoubleSide, FrontSide, Matrix4, Vector3 } from "three";

/**
 * @typedef {{ drawing: Drawing, id: number, users: number }} Source A drawing, the hidden shape that holds its geometry,
 * and how many parts share that.
 * @typedef {{ source: Source, width: number, radius: number, layers: number }} Look
 * @typedef {{ part: Part, instanceId?: number }} Owner What a shape stands for.
 * @typedef {Map<number, Owner>} Owners
 */

const combined = new Matrix4();
const instance = new Matrix4();
const corners = [new Vector3(), new Vector3(), new Vector3()];

/** A Placement is a shape that follows a matrix. */
class Placement {
  #matrix = new Float64Array(16).fill(NaN);
  #isDrawable = false;
  #hidden = true;

  /** @param {number} id A shape that is hidden so far. */
  constructor(id) {
    this.id = id;
  }

  /** @type {(scene: Scene, elements: ArrayLike<number>, offset: number, survivesCollapse: boolean) => void} */
  follow(scene, elements, offset, survivesCollapse) {
    const m = this.#matrix;
    let changed = false;
    for (let i = 0; i < 16; i++) {
      changed ||= m[i] !== elements[offset + i];
      m[i] = elements[offset + i];
    }
    if (changed) {
      // A scale of zero is the usual way to hide an instance.
      const hasSize = m.some((value, i) => i < 12 && value !== 0);
      this.#isDrawable = m.every(Number.isFinite) && (hasSize || survivesCollapse);
      // Inverting a matrix may leave its last row a rounding away from affine.
      if (this.#isDrawable) scene.setTransform(this.id, m.map((value, i) => (i % 4 < 3 ? value : Number(i === 15))));
    }
    this.setHidden(scene, !this.#isDrawable);
  }

  /** @type {(scene: Scene, hidden: boolean) => void} */
  setHidden(scene, hidden) {
    if (hidden !== this.#hidden) scene.setHidden(this.id, hidden);
    this.#hidden = hidden;
  }
}

/** A Part is what an object draws with one material: a shape or, if it is instanced, a shape with a child for each instance. */
export class Part {
  #scene;
  #owners;
  #placement;
  /** @type {Placement[]} */
  #instances = [];
  /** @type {{ attribute?: object, version?: number }} The instances' matrices, as last followed. */
  #followed = {};
  /** @type {import("three").Side} Which side of the triangles is drawn. */
  side = DoubleSide;

  /**
   * @param {Scene} scene
   * @param {Owners} owners
   * @param {Drawable} object
   * @param {Look} look
   */
  constructor(scene, owners, object, look) {
    this.#scene = scene;
    this.#owners = owners;
    this.object = object;
    this.look = look;
    this.#placement = object.isInstancedMesh ? new Placement(scene.add({ hidden: true })) : this.#place(0, undefined);
  }

  /** @param {Look} look */
  looksLike({ source, width, radius, layers }) {
    const own = this.look;
    return source === own.source && width === own.width && radius === own.radius && layers === own.layers;
  }

  /** Shows the part where its object is now. */
  follow() {
    const { matrixWorld, instanceMatrix, count = 0, isPoints = false } = this.object;
    this.#placement.follow(this.#scene, matrixWorld.elements, 0, isPoints);
    if (!instanceMatrix) return;

    const instances = this.#instances;
    const wanted = Math.min(count, instanceMatrix.count);
    const { attribute, version } = this.#followed;
    const upToDate = attribute === instanceMatrix && version === instanceMatrix.version ? instances.length : 0;
    for (const { id } of instances.splice(wanted)) {
      this.#scene.remove(id);
      this.#owners.delete(id);
    }
    for (let i = upToDate; i < wanted; i++) {
      instances[i] ??= this.#place(this.#placement.id, i);
      instances[i].follow(this.#scene, instanceMatrix.array, 16 * i, false);
    }
    this.#followed = { attribute: instanceMatrix, version: instanceMatrix.version };
  }

  hide() {
    this.#placement.setHidden(this.#scene, true);
  }

  remove() {
    this.#scene.remove(this.#placement.id);
    for (const { id } of [this.#placement, ...this.#instances]) this.#owners.delete(id);
  }

  /**
   * Reports whether a triangle turns a side that is drawn to the camera.
   * @type {(triangle: number, instanceId: number | undefined, camera: import("three").Camera) => boolean}
   */
  shows(triangle, instanceId, camera) {
    if (this.side === DoubleSide) return true;
    const { matrixWorld, instanceMatrix } = this.object;
    const { drawing } = this.look.source;
    combined.copy(matrixWorld);
    if (instanceMatrix) combined.multiply(instance.fromArray(instanceMatrix.array, 16 * Number(instanceId)));
    // With w in place of z, the determinant has the sign of the area on the screen, even for corners behind the eye.
    const toClip = combined.premultiply(camera.matrixWorldInverse).premultiply(camera.projectionMatrix).elements;
    const [a, b, c] = drawing.locate(triangle, 0).vertices.map((vertex, i) => {
      const { x, y, z } = corners[i].fromBufferAttribute(drawing.positions, vertex);
      /** @param {number} row */
      const clip = (row) => toClip[row] * x + toClip[row + 4] * y + toClip[row + 8] * (z || 0) + toClip[row + 12];
      return corners[i].set(clip(0), clip(1), clip(3));
    });
    const isAnticlockwise = a.dot(b.cross(c)) > 0;
    // three.js allows for an object that is mirrored, but not for an instance.
    const isFront = isAnticlockwise !== matrixWorld.determinant() < 0;
    return isFront === (this.side === FrontSide);
  }

  /** @type {(parent: number, instanceId: number | undefined) => Placement} */
  #place(parent, instanceId) {
    const { source, width, radius, layers } = this.look;
    const id = this.#scene.add({ geometryOf: source.id, parent, width, radius, layers, hidden: true });
    this.#owners.set(id, { part: this, instanceId });
    return new Placement(id);
  }
}
