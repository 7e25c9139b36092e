// Markers and outlines over the canvas, at the pixels that Go projected them to.

import { find, makeSVG } from "./dom.js";

/** @import { Frame, Overlay } from "../types.js" */

/** @param {number} r */
const ring = (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {Record<string, string>} outlines other than a ring, after the custom of CAD snaps */
const OUTLINES = {
  gap: ring(3),
  start: ring(4),
  handle: ring(3.5),
  "handle held": ring(5.5),
  pivot: "M-7 0H7M0-7V7",
  vertex: "M-5-5H5V5H-5Z",
  "snap end": "M-6-6H6V6H-6Z",
  "snap vertex": "M0-8L8 0L0 8L-8 0Z",
  "snap midpoint": "M0-7L7 6H-7Z",
  "snap crossing": "M-6-6L6 6M6-6L-6 6",
  "snap perpendicular": "M-6-7V6H7M-6 0H0V6",
  "snap center": `${ring(7)}M0 0h.1`,
  "snap quadrant": "M0-8L8 0L0 8L-8 0ZM0 0h.1",
  "snap tangent": `${ring(6)}M-8-6H8`,
  "snap close": ring(8),
  "snap nearest": "M-6-6H6L-6 6H6Z",
};

/** The eraser's radius, in pixels. */
let brush = 0;

/** @param {Overlay["marks"][number]} mark */
function drawMark({ kind, at, label }) {
  const d = OUTLINES[kind] ?? ring(kind === "brush" ? brush : 6);
  const group = makeSVG("g", { class: `mark ${kind}`, transform: `translate(${at})` });
  group.append(makeSVG("path", { class: "casing", d }), makeSVG("path", { d }));
  if (label) group.append(makeSVG("text", { x: 14, y: -11 }, label));
  return group;
}

/** @param {Overlay["paths"][number]} path */
const drawPath = ({ kind, points }) => makeSVG("polyline", { class: `path ${kind}`, points: points.join(" ") });

/** @param {Frame} frame */
export function showOverlay({ overlay, settings }) {
  const root = find("overlay", SVGSVGElement);
  if (settings) {
    brush = settings.brush;
    root.style.setProperty("--brush", `${2 * brush}px`);
  }
  if (overlay) root.replaceChildren(...overlay.paths.map(drawPath), ...overlay.marks.map(drawMark));
}
