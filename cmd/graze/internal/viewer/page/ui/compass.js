// The world's axes as the camera sees them. A click on one looks along it.

import { find, makeSVG } from "./dom.js";

/** @import { Frame, Send } from "../types.js" */

const ARM = 27;

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function compass(send) {
  const root = find("compass", SVGSVGElement);
  const arms = [..."xyz"].flatMap((axis, column) => [1, -1].map((sign) => {
    const name = sign > 0 ? axis : `-${axis}`;
    const line = makeSVG("line", {});
    const knob = makeSVG("g", {}, makeSVG("title", {}, `Look from ${name.toUpperCase()}`));
    knob.append(makeSVG("circle", { r: sign > 0 ? 9 : 6 }), makeSVG("text", {}, sign > 0 ? axis.toUpperCase() : ""));
    knob.addEventListener("click", () => send({ type: "look", text: name }));
    const group = makeSVG("g", { class: `${axis} ${sign > 0 ? "positive" : "negative"}` }, line, knob);
    return { column, sign, line, knob, group, depth: 0 };
  }));

  return ({ view }) => {
    if (!view) return;
    for (const arm of arms) {
      const [x, y, z] = view.camera.view.slice(4 * arm.column).map((n) => n * arm.sign * ARM);
      arm.line.setAttribute("x2", String(x));
      arm.line.setAttribute("y2", String(-y));
      arm.knob.setAttribute("transform", `translate(${x},${-y})`);
      arm.depth = z;
    }
    root.replaceChildren(...arms.sort((a, b) => a.depth - b.depth).map((arm) => arm.group));
  };
}
