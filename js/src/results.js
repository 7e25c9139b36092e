// Readers of replies, each the counterpart of a writer in ../wasm/queries.go.
/** @import { CastHit, Hit, Kind, NearestHit, PickHit, SnapHit, SnapKind, Span } from "../types/index.js" */
/** @import { Channel } from "./channel.js" */

/** @type {readonly Kind[]} Go has a bit for each, in this order. */
export const KINDS = ["line", "point", "triangle"];

/** @type {readonly SnapKind[]} In the order of snapKinds in ../wasm/queries.go. */
export const SNAP_KINDS = ["end", "vertex", "midpoint", "crossing", "perpendicular", "nearest", "grid", "face"];

/** @param {number} bit */
export const kindName = (bit) => KINDS[bit >> 1];

/** @type {(reply: Channel) => Hit} */
const readHit = (reply) => ({
  shape: reply.read(),
  kind: kindName(reply.read()),
  line: reply.read(),
  segment: reply.read(),
  t: reply.read(),
  point: reply.readVector(),
});

/** @type {(reply: Channel) => PickHit} */
export function readPickHit(reply) {
  const { shape, kind, line, segment, t, point } = readHit(reply);
  return { shape, kind, line, segment, t, point, pixels: reply.read(), gap: reply.read(), depth: reply.read() };
}

/** @type {(reply: Channel) => NearestHit} */
export function readNearestHit(reply) {
  const { shape, kind, line, segment, t, point } = readHit(reply);
  return { shape, kind, line, segment, t, point, distance: reply.read() };
}

/** @type {(reply: Channel) => CastHit} */
export function readCastHit(reply) {
  const { shape, kind, line, segment, t, point, distance } = readNearestHit(reply);
  return { shape, kind, line, segment, t, point, distance, entry: reply.readVector(), normal: reply.readVector() };
}

/** @type {(reply: Channel) => Span} */
export const readSpan = (reply) => ({
  shape: reply.read(),
  kind: kindName(reply.read()),
  line: reply.read(),
  from: reply.read(),
  to: reply.read(),
});

/** @type {(reply: Channel) => SnapHit} */
export function readSnapHit(reply) {
  const readOptionalHit = () => {
    const hit = readHit(reply);
    return hit.shape === 0 ? null : hit;
  };
  return {
    kind: SNAP_KINDS[reply.read()],
    point: reply.readVector(),
    pixels: reply.read(),
    depth: reply.read(),
    target: readOptionalHit(),
    other: readOptionalHit(),
  };
}
