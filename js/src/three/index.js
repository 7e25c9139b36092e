/** @import { Camera } from "three" */
/** @import * as graze from "../../types/index.js" */
/** @import * as api from "../../types/three.js" */
import { Vector3, WebGPUCoordinateSystem } from "three";
import * as check from "../check.js";
import { createScene } from "../index.js";
import { Mirror } from "./mirror.js";

const PICK_KEYS = ["radius", "rank", "vertices", "xray", "bias", "count", "planes", "kinds", "update"];

/** three.js has 32 layers, so no object is on this one. To graze, no layers would mean all. */
const EMPTY_LAYER = 2 ** 32;

/** @type {typeof api.createPicker} */
export async function createPicker(root, options = {}) {
  if (!root?.isObject3D) throw check.mismatch("the root", "a three.js Object3D", root);
  check.keys("the options", options, ["ignore", "wasm"]);
  const { ignore = () => false, wasm } = options;
  if (typeof ignore !== "function") throw check.mismatch("ignore", "a function", ignore);
  const scene = await createScene({ wasm });
  return new Picker(scene, new Mirror(scene, root, ignore));
}

/** @implements {api.Picker} */
class Picker {
  #scene;
  /** @type {Mirror | undefined} */
  #mirrorUntilDisposed;

  /**
   * @param {graze.Scene} scene
   * @param {Mirror} mirror
   */
  constructor(scene, mirror) {
    this.#scene = scene;
    this.#mirrorUntilDisposed = mirror;
  }

  /** @type {api.Picker["pick"]} */
  pick(camera, viewport, x, y, options = {}) {
    const sceneOptions = this.#prepare(camera, options);
    const hit = this.#scene.pick(toCamera(camera, viewport), x, y, sceneOptions);
    return hit && this.#toHit(hit);
  }

  /** @type {api.Picker["pickAll"]} */
  pickAll(camera, viewport, x, y, options = {}) {
    const sceneOptions = this.#prepare(camera, options);
    return this.#scene.pickAll(toCamera(camera, viewport), x, y, sceneOptions).map((hit) => this.#toHit(hit));
  }

  /** @type {api.Picker["update"]} */
  update(camera) {
    this.#mirror.update(checkCamera(camera));
  }

  dispose() {
    this.#scene.dispose();
    this.#mirrorUntilDisposed = undefined;
  }

  get #mirror() {
    if (!this.#mirrorUntilDisposed) throw new Error("graze: the picker has been disposed of");
    return this.#mirrorUntilDisposed;
  }

  /**
   * Brings the scene and the camera up to date, and returns the scene's options.
   * @type {(camera: Camera, options: api.PickOptions & graze.Count) => graze.PickOptions & graze.Count}
   */
  #prepare(camera, options) {
    check.keys("the options", options, PICK_KEYS);
    const { radius, rank, vertices, xray, bias, count, planes = [], kinds, update = true } = options;
    if (check.flag("update", update)) this.update(camera);
    if (checkCamera(camera).matrixWorldAutoUpdate) camera.updateWorldMatrix(true, false);
    const { owners, hasOneSided } = this.#mirror;
    /** @param {graze.Element} element */
    const isDrawn = ({ kind, shape, line }) => {
      const owner = kind === "triangle" ? owners.get(shape) : undefined;
      return !owner || owner.part.shows(line, owner.instanceId, camera);
    };
    const filter = {
      layers: camera.layers.mask >>> 0 || EMPTY_LAYER,
      kinds,
      planes: Array.from(check.list("planes", planes), toPlane),
      accept: hasOneSided ? isDrawn : undefined,
    };
    return { radius, rank, vertices, xray, bias, count, filter };
  }

  /** @type {(hit: graze.PickHit) => api.PickHit} */
  #toHit({ shape, kind, line, segment: along, t, point, pixels, gap, depth }) {
    const { part, instanceId } = /** @type {import("./part.js").Owner} */ (this.#mirror.owners.get(shape));
    const { segment, vertices } = part.look.source.drawing.locate(line, along);
    return { object: part.object, instanceId, kind, segment, vertices, t, point: new Vector3(...point), pixels, gap, depth };
  }
}

/** @param {Camera} camera */
function checkCamera(camera) {
  if (!camera?.isCamera) throw check.mismatch("the camera", "a three.js Camera", camera);
  return camera;
}

/** @type {(camera: Camera, viewport: api.Viewport) => graze.MatrixCamera} */
function toCamera(camera, viewport) {
  const isElement = typeof viewport === "object" && viewport !== null && "clientWidth" in viewport;
  const forward = camera.coordinateSystem === WebGPUCoordinateSystem ? "zero-to-one" : "gl";
  return {
    view: camera.matrixWorldInverse.elements,
    projection: camera.projectionMatrix.elements,
    viewport: isElement ? [0, 0, viewport.clientWidth, viewport.clientHeight] : check.tuple("the viewport, if no canvas,", viewport, 4),
    depth: camera.reversedDepth ? "reversed" : forward,
  };
}

/** @param {import("three").Plane} plane */
function toPlane(plane) {
  if (!plane?.isPlane) throw check.mismatch("each of planes", "a three.js Plane", plane);
  const { normal, constant } = plane;
  return { point: normal.clone().multiplyScalar(-constant / normal.lengthSq()).toArray(), normal: normal.toArray() };
}
