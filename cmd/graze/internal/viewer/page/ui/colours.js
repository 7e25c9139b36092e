// The choice of what colours show, and the legend of an attribute's.

import { byId, cssColour, find, make, optionGroup } from "./dom.js";

/** @import { Frame, Legend } from "../types.js" */

/** The values of a setting for what every file has. */
const BUILT_IN = ["layer", "line", "file", "direction"];

/** @param {Frame} frame */
export function showColours({ contents, legend }) {
  if (contents) {
    const names = [...new Set([...contents.attributes, "name", "layer", "source", "id"])];
    find("colour", HTMLSelectElement).replaceChildren(
      ...BUILT_IN.map((value) => make("option", { value }, `By ${value}`)),
      optionGroup("By attribute", names.map((name) => [`attribute:${name}`, name])),
    );
  }
  if (legend) showLegend(legend);
}

/** @param {Legend} legend */
function showLegend({ title, ramp, ticks, swatches }) {
  const parts = [make("b", {}, title)];
  if (ramp && ticks) {
    const scale = make("div", { className: "ramp" }, ...ticks.map((tick) => make("code", {}, tick)));
    scale.style.setProperty("--ramp", ramp.map(cssColour).join());
    parts.push(scale);
  }
  for (const { label, color } of swatches ?? []) {
    const swatch = make("div", { className: "swatch", title: label }, label);
    swatch.style.setProperty("--tint", cssColour(color));
    parts.push(swatch);
  }
  byId("legend").replaceChildren(...parts);
  byId("legend").hidden = !title;
}
