// The rail of tools, with the options and the hint of the one in use.

import { byId, icon, make } from "./dom.js";

/** @import { Frame } from "../types.js" */

/** Each tool has a symbol of its name in icons.svg. One that is first in its group gets a rule above it. */
export const TOOLS = [
  { name: "select", key: "V", title: "Select", hint: "Hover to inspect, click to select. Drag to orbit, right-drag to pan, scroll to zoom." },
  { name: "box", key: "B", title: "Box select", hint: "Drag a box. Shift adds to the selection. Alt-drag orbits." },
  { name: "lasso", key: "L", title: "Lasso", hint: "Draw round the lines. Shift adds to the selection. Alt-drag orbits." },
  { name: "vertex", key: "E", title: "Drag a vertex", first: true, hint: "Drag a vertex, or a curve's round handle. Ctrl pulls one line off a junction. Esc cancels." },
  { name: "insert-vertex", key: "A", title: "Add a vertex", hint: "Press on a line to add a vertex, and drag to place it." },
  { name: "delete-vertex", key: "Q", title: "Remove a vertex", hint: "Click a vertex to remove it and join its neighbours." },
  { name: "move", key: "G", title: "Move lines", first: true, hint: "Drag a line to move it, or the selection that it is in. Esc cancels." },
  { name: "rotate", key: "R", title: "Rotate", hint: "Drag a line to turn it, or the selection that it is in. Shift goes in steps of 15°." },
  { name: "scale", key: "T", title: "Scale", hint: "Drag a line to scale it, or the selection that it is in. Shift goes in eighths." },
  { name: "stroke", key: "D", title: "Draw freehand", first: true, hint: "Drag to draw. The ends snap. Alt-drag orbits." },
  { name: "polyline", key: "P", title: "Draw a polyline", hint: "Click each vertex. Shift locks to an axis, Enter finishes, the first vertex closes, Esc cancels." },
  { name: "erase", key: "X", title: "Erase", hint: "Brush over lines to erase them. Alt-drag orbits." },
  { name: "measure", key: "M", title: "Measure", first: true, hint: "Click two lines, or two sides of one, for the least distance between them." },
];

/** @returns {(frame: Frame) => void} */
export function toolRail() {
  for (const { name, key, title, first } of TOOLS) {
    const radio = make("input", { type: "radio", name: "tool", value: name, ariaLabel: title });
    if (first) byId("tools").append(make("hr", {}));
    byId("tools").append(make("label", { className: "tool", title: `${title} (${key})` }, radio, icon(name)));
  }
  return ({ settings }) => {
    const tool = TOOLS.find(({ name }) => name === settings?.tool);
    if (!tool) return;
    document.body.dataset.tool = tool.name;
    byId("hint").replaceChildren(make("b", {}, tool.title), tool.hint);
    /** @type {NodeListOf<HTMLElement>} */
    const options = document.querySelectorAll("[data-tools]");
    for (const option of options) option.hidden = !option.dataset.tools?.split(" ").includes(tool.name);
  };
}
