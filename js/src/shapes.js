// Writers of shapes, for ../wasm/shapes.go.
/** @import { Geometry, Shape } from "../types/index.js" */
/** @import { Channel } from "./channel.js" */
import * as check from "./check.js";

const FORMS = ["lines", "segments", "loops", "points", "mesh"];
const SHARED = FORMS.length;
const NONE = SHARED + 1;

const ARRAY_KEYS = /** @type {const} */ (["positions", "form", "starts", "indices", "radii"]);
export const GEOMETRY_KEYS = [...ARRAY_KEYS, "geometryOf"];
const SHAPE_KEYS = [...GEOMETRY_KEYS, "transform", "parent", "width", "radius", "layers", "hidden"];

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** @type {(request: Channel, shape: Shape) => void} */
export function writeShape(request, shape) {
  check.keys("the shape", shape, SHAPE_KEYS);
  const { transform = IDENTITY, parent = 0, width = 0, radius = 0, layers = 1, hidden } = shape;
  request
    .writeAll(check.tuple("transform", transform, 16))
    .write(check.whole("parent", parent))
    .write(check.size("width", width))
    .write(check.size("radius", radius))
    .write(check.whole("layers", layers))
    .write(check.flag("hidden", hidden));
  writeGeometry(request, shape);
}

/** @type {(request: Channel, geometry: Geometry) => void} */
export function writeGeometry(request, geometry) {
  const given = ARRAY_KEYS.find((key) => geometry[key] !== undefined);
  if (geometry.geometryOf !== undefined) {
    if (given) throw new TypeError(`graze: give geometryOf or ${given}, not both`);
    request.write(SHARED).write(check.whole("geometryOf", geometry.geometryOf));
    return;
  }
  if (!given && !("positions" in geometry)) {
    request.write(NONE);
    return;
  }

  const { starts, indices, form = indices === undefined ? "lines" : "mesh" } = geometry;
  request.write(check.choice("form", form, FORMS));
  const positions = check.numbers("positions", geometry.positions, form === "segments" ? 6 : 3);
  const vertices = positions.length / 3;
  const hasStarts = form === "lines" || form === "loops";
  if (starts !== undefined && !hasStarts) throw new TypeError(`graze: the form "${form}" takes no starts`);
  if (indices !== undefined && form !== "mesh") throw new TypeError(`graze: the form "${form}" takes no indices`);

  const numbers = hasStarts ? lineStarts(starts, vertices) : form === "mesh" ? corners(indices, vertices) : [];
  const radii = geometry.radii === undefined ? [] : check.numbers("radii", geometry.radii);
  if (geometry.radii !== undefined && radii.length !== vertices) {
    throw check.mismatch("the length of radii", `${vertices}, one for each vertex`, radii.length);
  }
  request.reserve(positions.length + numbers.length + radii.length + 3);
  request.writeList(positions).writeList(numbers).writeList(radii);
}

/** @type {(given: ArrayLike<number> | undefined, vertices: number) => ArrayLike<number>} */
function lineStarts(given = [0], vertices) {
  const starts = check.numbers("starts", given);
  if (vertices > 0 && starts[0] !== 0) throw check.mismatch("starts[0]", "0", starts[0]);
  for (let i = 0, previous = 0; i < starts.length; previous = starts[i++]) {
    if (!(Number.isInteger(starts[i]) && starts[i] >= previous && starts[i] <= vertices)) {
      throw check.mismatch(`starts[${i}]`, `a vertex number from ${previous} to ${vertices}`, starts[i]);
    }
  }
  return starts;
}

/** @type {(given: ArrayLike<number> | undefined, vertices: number) => ArrayLike<number>} */
function corners(given, vertices) {
  if (given === undefined) {
    if (vertices % 3 !== 0) throw check.mismatch("the number of vertices, without indices,", "a multiple of 3", vertices);
    return new Uint32Array(vertices).map((_, i) => i);
  }
  const indices = check.numbers("indices", given, 3);
  for (let i = 0; i < indices.length; i++) {
    if (!(Number.isInteger(indices[i]) && indices[i] >= 0 && indices[i] < vertices)) {
      throw check.mismatch(`indices[${i}]`, `a vertex number below ${vertices}`, indices[i]);
    }
  }
  return indices;
}
