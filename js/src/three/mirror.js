/** @import { BufferGeometry, Camera, Material, Object3D } from "three" */
/** @import { Scene } from "../../types/index.js" */
/** @import { ModeName } from "./drawing.js" */
/** @import { Owners, Source } from "./part.js" */
/** @import { Drawable } from "./style.js" */
import { DoubleSide } from "three";
import { attributesOf, Drawing } from "./drawing.js";
import { Part } from "./part.js";
import { isDrawable, modeOf, thicknessOf } from "./style.js";

const EVERYTHING = [{ start: 0, count: Infinity, materialIndex: 0 }];

/** A Mirror keeps a scene the same as a tree of three.js objects. */
export class Mirror {
  #scene;
  #root;
  #ignore;
  /** @type {Map<Object3D, { parts: (Part | undefined)[], seen: number }>} A part for each group of the geometry. */
  #objects = new Map();
  /** @type {Map<BufferGeometry, Source[]>} */
  #sources = new Map();
  /** Whether a source may have lost its last user. */
  #hasOrphans = false;
  #updates = 0;
  /** @type {Owners} */
  owners = new Map();
  /** Whether any visible mesh is drawn from one side only. */
  hasOneSided = false;

  /**
   * @param {Scene} scene
   * @param {Object3D} root
   * @param {(object: Object3D) => boolean} ignore
   */
  constructor(scene, root, ignore) {
    this.#scene = scene;
    this.#root = root;
    this.#ignore = ignore;
  }

  /** @param {Camera} camera */
  update(camera) {
    this.#updates++;
    this.hasOneSided = false;
    this.#root.parent?.updateWorldMatrix(true, false);
    if (this.#root.matrixWorldAutoUpdate) this.#root.updateMatrixWorld(this.#root.parent !== null);
    let visible = true;
    this.#root.traverseAncestors((ancestor) => (visible &&= ancestor.visible));
    this.#visit(this.#root, visible, camera);

    for (const [object, { parts, seen }] of this.#objects) {
      if (seen === this.#updates) continue;
      for (const part of parts) this.#remove(part);
      this.#objects.delete(object);
    }
    if (this.#hasOrphans) this.#removeOrphans();
  }

  /** @type {(object: Object3D, parentVisible: boolean, camera: Camera) => void} */
  #visit(object, parentVisible, camera) {
    const visible = parentVisible && object.visible && !this.#ignore(object);
    if (isDrawable(object)) this.#mirror(object, visible && object.layers.mask !== 0, camera);
    for (const child of object.children) this.#visit(child, visible, camera);
  }

  /**
   * What is invisible keeps its shapes, so that showing it again is quick.
   * @type {(object: Drawable, visible: boolean, camera: Camera) => void}
   */
  #mirror(object, visible, camera) {
    const record = this.#objects.get(object) ?? { parts: [], seen: 0 };
    if (record.seen === 0) this.#objects.set(object, record);
    record.seen = this.#updates;

    const { parts } = record;
    const groups = Array.isArray(object.material) ? object.geometry.groups : EVERYTHING;
    while (parts.length > groups.length) this.#remove(parts.pop());
    for (const [i, group] of groups.entries()) {
      const material = Array.isArray(object.material) ? object.material[group.materialIndex ?? 0] : object.material;
      if (visible && material?.visible) this.#show(object, material, group, camera, parts, i);
      else parts[i]?.hide();
    }
  }

  /** @type {(object: Drawable, material: Material, group: { start: number, count: number }, camera: Camera, parts: (Part | undefined)[], i: number) => void} */
  #show(object, material, group, camera, parts, i) {
    const { geometry } = object;
    const mode = modeOf(object, material);
    const [positions, , index] = attributesOf(geometry, mode);
    const range = mode === "wide" ? { start: 0, count: geometry.instanceCount ?? Infinity } : geometry.drawRange;
    const start = Math.max(range.start, group.start, 0);
    const end = Math.min(range.start + range.count, group.start + group.count, positions ? (index ?? positions).count : 0);
    if (!(start < end)) {
      parts[i]?.hide();
      return;
    }

    const { width, radius } = thicknessOf(mode, material, camera);
    const source = this.#source(geometry, mode, start, end);
    const look = { source, width, radius, layers: object.layers.mask >>> 0 };
    let part = parts[i];
    if (!part?.looksLike(look)) {
      part = new Part(this.#scene, this.owners, object, look);
      source.users++;
      this.#remove(parts[i]);
      parts[i] = part;
    }
    part.side = material.side;
    this.hasOneSided ||= mode === "triangles" && material.side !== DoubleSide;
    part.follow();
  }

  /** @type {(geometry: BufferGeometry, mode: ModeName, start: number, end: number) => Source} */
  #source(geometry, mode, start, end) {
    const sources = this.#sources.get(geometry) ?? [];
    const known = sources.find(({ drawing }) => drawing.matches(geometry, mode, start, end));
    if (known) return known;
    const drawing = new Drawing(geometry, mode, start, end);
    const source = { drawing, id: this.#scene.add({ ...drawing.read(), hidden: true }), users: 0 };
    this.#sources.set(geometry, [...sources, source]);
    return source;
  }

  /** @param {Part | undefined} part */
  #remove(part) {
    if (!part) return;
    part.remove();
    part.look.source.users--;
    this.#hasOrphans = true;
  }

  #removeOrphans() {
    for (const [geometry, sources] of this.#sources) {
      for (const { id, users } of sources) if (users === 0) this.#scene.remove(id);
      const kept = sources.filter(({ users }) => users > 0);
      if (kept.length > 0) this.#sources.set(geometry, kept);
      else this.#sources.delete(geometry);
    }
    this.#hasOrphans = false;
  }
}
