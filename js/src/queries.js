// Writers of queries, for ../wasm/queries.go.
/** @import { CastOptions, Filter, NearestOptions, PickOptions, Ray, Region, SelectOptions, SnapOptions } from "../types/index.js" */
/** @import { Channel } from "./channel.js" */
import * as check from "./check.js";
import { KINDS, SNAP_KINDS } from "./results.js";

/** In pixels. Go's default of 0 would all but never hit a thin line. */
const CURSOR_RADIUS = 5;

const RANKS = ["nearest", "front"];
const MODES = ["crossing", "window"];
const REGIONS = /** @type {const} */ (["rectangle", "lasso", "brush", "sphere", "box"]);

const FILTER_KEYS = ["layers", "kinds", "planes", "accept"];
const PICK_KEYS = ["filter", "radius", "rank", "vertices", "xray", "bias", "count"];
const NEAREST_KEYS = ["filter", "within", "count"];
const CAST_KEYS = ["filter", "radius", "within", "count"];
const SELECT_KEYS = ["filter", "mode", "triangles", "visible", "bias"];
const SNAP_KEYS = ["filter", "radius", "priority", "anchor", "grid", "xray", "bias", "meshes"];

/** @type {(request: Channel, filter?: Filter) => void} */
function writeFilter(request, filter = {}) {
  check.keys("the filter", filter, FILTER_KEYS);
  const { layers = 0, kinds = [], planes = [], accept } = filter;
  check.list("filter.kinds", kinds);
  check.list("filter.planes", planes);
  let kindBits = 0;
  for (const kind of kinds) kindBits |= 1 << check.choice("each of filter.kinds", kind, KINDS);
  request.write(check.whole("filter.layers", layers)).write(kindBits).write(planes.length);
  for (const plane of planes) {
    check.keys("a plane", plane, ["point", "normal"]);
    request.writeAll(check.tuple("a plane's point", plane.point, 3)).writeAll(check.direction("a plane's normal", plane.normal));
  }
  if (accept !== undefined && typeof accept !== "function") throw check.mismatch("filter.accept", "a function", accept);
  request.write(accept ? 1 : 0).accept = accept;
}

/** @type {(request: Channel, within: number | undefined) => void} */
function writeWithin(request, within = Infinity) {
  if (within === Infinity) request.write(0);
  else request.write(1).write(check.finite("within", within));
}

/** @type {(request: Channel, x: number, y: number, options: PickOptions) => void} */
export function writePick(request, x, y, options) {
  check.keys("the options", options, PICK_KEYS);
  const { filter, radius = CURSOR_RADIUS, rank = "nearest", vertices, xray, bias = 0 } = options;
  request.write(check.finite("x", x)).write(check.finite("y", y));
  writeFilter(request, filter);
  request
    .write(check.size("radius", radius))
    .write(check.choice("rank", rank, RANKS))
    .write(check.flag("vertices", vertices))
    .write(check.flag("xray", xray))
    .write(check.size("bias", bias));
}

/** @type {(request: Channel, point: ArrayLike<number>, options: NearestOptions) => void} */
export function writeNearest(request, point, options) {
  check.keys("the options", options, NEAREST_KEYS);
  request.writeAll(check.tuple("the point", point, 3));
  writeFilter(request, options.filter);
  writeWithin(request, options.within);
}

/** @type {(request: Channel, ray: Ray, options: CastOptions) => void} */
export function writeCast(request, ray, options) {
  check.keys("the ray", ray, ["origin", "direction"]);
  check.keys("the options", options, CAST_KEYS);
  const { filter, radius = 0, within } = options;
  request.writeAll(check.tuple("ray.origin", ray.origin, 3)).writeAll(check.direction("ray.direction", ray.direction));
  writeFilter(request, filter);
  request.write(check.finite("radius", check.size("radius", radius)));
  writeWithin(request, within);
}

/** @type {(name: string, value: ArrayLike<number> | undefined) => ArrayLike<number>} */
const pixels = (name, value) => check.tuple(name, value, check.numbers(name, value, 2).length);

/**
 * Checks a region's keys, and returns its kind.
 * @param {Region} region
 */
export function regionKind(region) {
  check.keys("the region", region, [...REGIONS, "radius", "camera"]);
  const kinds = REGIONS.filter((kind) => region[kind] !== undefined);
  if (kinds.length !== 1) throw new TypeError(`graze: a region must have exactly one of ${REGIONS.join(", ")}`);
  return kinds[0];
}

/** @type {(request: Channel, region: Region, options: SelectOptions) => void} */
export function writeSelect(request, region, options) {
  const kind = regionKind(region);
  request.write(REGIONS.indexOf(kind));
  if (kind === "lasso" || kind === "brush") request.writeList(pixels(kind, region[kind]));
  else request.writeAll(check.tuple(kind, region[kind], { rectangle: 4, sphere: 3, box: 6 }[kind]));
  if (kind === "brush" || kind === "sphere") request.write(check.size("the region's radius", region.radius));

  check.keys("the options", options, SELECT_KEYS);
  const { filter, mode = "crossing", triangles, bias = 0, visible } = options;
  writeFilter(request, filter);
  request
    .write(check.choice("mode", mode, MODES))
    .write(check.flag("triangles", triangles))
    .write(check.size("bias", bias))
    .write(check.flag("visible", visible));
}

/** @type {(request: Channel, x: number, y: number, options: SnapOptions) => void} */
export function writeSnap(request, x, y, options) {
  check.keys("the options", options, SNAP_KEYS);
  const { filter, radius = CURSOR_RADIUS, xray, bias = 0, meshes, priority = [], anchor, grid } = options;
  request.write(check.finite("x", x)).write(check.finite("y", y));
  writeFilter(request, filter);
  request
    .write(check.size("radius", radius))
    .write(check.flag("xray", xray))
    .write(check.size("bias", bias))
    .write(check.flag("meshes", meshes))
    .writeList(Array.from(check.list("priority", priority), (kind) => check.choice("each of priority", kind, SNAP_KINDS)));
  if (anchor === undefined) request.write(0);
  else request.write(1).writeAll(check.tuple("anchor", anchor, 3));
  if (grid === undefined) request.write(0);
  else {
    check.keys("the grid", grid, ["origin", "u", "v"]);
    request.write(1).writeAll(check.tuple("grid.origin", grid.origin, 3));
    request.writeAll(check.direction("grid.u", grid.u)).writeAll(check.direction("grid.v", grid.v));
  }
}
