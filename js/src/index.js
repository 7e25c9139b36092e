/** @import * as api from "../types/index.js" */
import { CameraSender } from "./camera.js";
import { Channel } from "./channel.js";
import * as check from "./check.js";
import { load } from "./load.js";
import { regionKind, writeCast, writeNearest, writePick, writeSelect, writeSnap } from "./queries.js";
import { readCastHit, readNearestHit, readPickHit, readSnapHit, readSpan } from "./results.js";
import { GEOMETRY_KEYS, writeGeometry, writeShape } from "./shapes.js";

/** In place of a count, this asks for the query that has one result. */
const SINGLE = -1;

/** @type {typeof api.createScene} */
export async function createScene(options = {}) {
  check.keys("the options", options, ["wasm"]);
  return new Scene(await Channel.open(await load(options.wasm)));
}

/** @implements {api.Scene} */
class Scene {
  #channel;
  #camera;

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
    this.#camera = new CameraSender(channel);
  }

  /** @type {api.Scene["add"]} */
  add(shape) {
    writeShape(this.#channel.begin(), shape);
    this.#channel.call("add");
    return this.#channel.read();
  }

  /** @type {api.Scene["remove"]} */
  remove(id) {
    this.#edit(id).call("remove");
  }

  /** @type {api.Scene["setGeometry"]} */
  setGeometry(id, geometry) {
    check.keys("the geometry", geometry, GEOMETRY_KEYS);
    writeGeometry(this.#edit(id), geometry);
    this.#channel.call("setGeometry");
  }

  /** @type {api.Scene["setTransform"]} */
  setTransform(id, transform) {
    this.#edit(id).writeAll(check.tuple("transform", transform, 16)).call("setTransform");
  }

  /** @type {api.Scene["setHidden"]} */
  setHidden(id, hidden) {
    this.#edit(id).write(check.flag("hidden", hidden)).call("setHidden");
  }

  /** @type {api.Scene["moveVertex"]} */
  moveVertex(id, line, vertex, to) {
    const request = this.#edit(id).write(check.whole("line", line)).write(check.whole("vertex", vertex));
    request.writeAll(check.tuple("the position", to, 3)).call("moveVertex");
  }

  /** @type {api.Scene["moveMeshVertex"]} */
  moveMeshVertex(id, vertex, to) {
    const request = this.#edit(id).write(check.whole("vertex", vertex));
    request.writeAll(check.tuple("the position", to, 3)).call("moveMeshVertex");
  }

  get size() {
    this.#channel.begin().call("len");
    return this.#channel.read();
  }

  /** @type {api.Scene["bounds"]} */
  bounds() {
    this.#channel.begin();
    return this.#one("bounds", (reply) => ({ min: reply.readVector(), max: reply.readVector() }));
  }

  /** @type {api.Scene["pick"]} */
  pick(camera, x, y, options = {}) {
    this.#camera.send(camera);
    writePick(this.#channel.begin(), x, y, options);
    return this.#one("pick", readPickHit);
  }

  /** @type {api.Scene["pickAll"]} */
  pickAll(camera, x, y, options = {}) {
    this.#camera.send(camera);
    writePick(this.#channel.begin(), x, y, options);
    return this.#all("pick", readPickHit, options.count);
  }

  /** @type {api.Scene["nearest"]} */
  nearest(point, options = {}) {
    writeNearest(this.#channel.begin(), point, options);
    return this.#one("nearest", readNearestHit);
  }

  /** @type {api.Scene["nearestAll"]} */
  nearestAll(point, options = {}) {
    writeNearest(this.#channel.begin(), point, options);
    return this.#all("nearest", readNearestHit, options.count);
  }

  /** @type {api.Scene["cast"]} */
  cast(ray, options = {}) {
    writeCast(this.#channel.begin(), ray, options);
    return this.#one("cast", readCastHit);
  }

  /** @type {api.Scene["castAll"]} */
  castAll(ray, options = {}) {
    writeCast(this.#channel.begin(), ray, options);
    return this.#all("cast", readCastHit, options.count);
  }

  /** @type {api.Scene["select"]} */
  select(region, options = {}) {
    const kind = regionKind(region);
    const inWorld = kind === "sphere" || kind === "box";
    if (!inWorld || options?.visible) this.#camera.send(/** @type {api.Camera} */ (region.camera));
    writeSelect(this.#channel.begin(), region, options);
    return this.#all("select", readSpan);
  }

  /** @type {api.Scene["snap"]} */
  snap(camera, x, y, options = {}) {
    this.#camera.send(camera);
    writeSnap(this.#channel.begin(), x, y, options);
    return this.#one("snap", readSnapHit);
  }

  dispose() {
    this.#channel.close("the scene has been disposed of");
  }

  /** @param {number} id */
  #edit(id) {
    return this.#channel.begin().write(check.whole("the shape's id", id));
  }

  /** @type {<T>(query: string, read: (reply: Channel) => T) => T | null} */
  #one(query, read) {
    const found = this.#channel.write(SINGLE).call(query);
    return found ? read(this.#channel) : null;
  }

  /** @type {<T>(query: string, read: (reply: Channel) => T, count?: number) => T[]} */
  #all(query, read, count = 0) {
    const length = this.#channel.write(check.whole("count", count)).call(query);
    return Array.from({ length }, () => read(this.#channel));
  }
}
