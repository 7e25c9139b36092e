/** @import { Camera, LookAtCamera, MatrixCamera } from "../types/index.js" */
/** @import { Channel } from "./channel.js" */
import * as check from "./check.js";

const MATRIX_KEYS = ["view", "projection", "viewport", "depth", "y_down", "scale"];
const LOOK_AT_KEYS = ["eye", "target", "up", "fov", "near", "far", "viewport", "scale"];
const DEPTHS = ["gl", "zero-to-one", "reversed"];

/** As in a camera file: a fraction of the way to the target. */
const DEFAULT_NEAR = 1e-8;

/** @param {unknown} value */
function checkViewport(value) {
  const viewport = check.tuple("camera.viewport", value, 4);
  if (viewport[2] <= 0 || viewport[3] <= 0) throw new TypeError("graze: camera.viewport must have a width and a height");
  return viewport;
}

/** A CameraSender gives a scene the camera of each query, unless it has that one already. */
export class CameraSender {
  #channel;
  /** The numbers of the last camera, in the order of ../wasm/camera.go. */
  #numbers = new Float64Array(39);
  /** Whether the scene has those. */
  #sent = false;

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
  }

  /** @param {Camera} camera */
  send(camera) {
    const looksAt = typeof camera === "object" && camera !== null && "eye" in camera;
    this.#sendMatrices(looksAt ? this.#toMatrices(camera) : camera);
  }

  /** @param {MatrixCamera} camera */
  #sendMatrices(camera) {
    check.keys("the camera", camera, MATRIX_KEYS);
    const { view, projection, viewport, depth = "gl", y_down, scale = 1 } = camera;
    this.#storeAll(0, check.tuple("camera.view", view, 16));
    this.#storeAll(16, check.tuple("camera.projection", projection, 16));
    this.#storeAll(32, checkViewport(viewport));
    this.#store(36, check.choice("camera.depth", depth, DEPTHS));
    this.#store(37, check.flag("camera.y_down", y_down));
    this.#store(38, check.finite("camera.scale", scale));
    if (this.#sent) return;
    this.#channel.begin().writeAll(this.#numbers).call("setCamera");
    this.#sent = true;
  }

  /** @type {(start: number, values: ArrayLike<number>) => void} */
  #storeAll(start, values) {
    for (let i = 0; i < values.length; i++) this.#store(start + i, values[i]);
  }

  /** @type {(index: number, value: number) => void} */
  #store(index, value) {
    if (this.#numbers[index] === value) return;
    this.#numbers[index] = value;
    this.#sent = false;
  }

  /**
   * @param {LookAtCamera} camera
   * @returns {MatrixCamera}
   */
  #toMatrices(camera) {
    check.keys("the camera", camera, LOOK_AT_KEYS);
    const eye = check.tuple("camera.eye", camera.eye, 3);
    const target = check.tuple("camera.target", camera.target, 3);
    const viewport = checkViewport(camera.viewport);
    const distance = Math.hypot(eye[0] - target[0], eye[1] - target[1], eye[2] - target[2]);
    if (distance === 0) throw new TypeError("graze: camera.eye and camera.target are the same point");
    const { up = [0, 1, 0], fov = 45, far = Infinity, near = DEFAULT_NEAR * Math.min(distance, far), scale } = camera;
    if (!(check.finite("camera.fov", fov) > 0 && fov < 180)) throw check.mismatch("camera.fov", "between 0 and 180", fov);
    check.size("camera.far", far);
    if (!(check.finite("camera.near", near) > 0 && near < far)) throw check.mismatch("camera.near", `between 0 and ${far}`, near);

    const channel = this.#channel.begin().writeAll(eye).writeAll(target).writeAll(check.direction("camera.up", up));
    channel.writeAll([(fov * Math.PI) / 180, viewport[2] / viewport[3], near, far]).call("lookAt");
    const readMatrix = () => Array.from({ length: 16 }, () => channel.read());
    return { view: readMatrix(), projection: readMatrix(), viewport, scale };
  }
}
