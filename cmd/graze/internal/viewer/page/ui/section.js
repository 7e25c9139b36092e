// The sliders of the section, which set the same two numbers as its fields.

import { byId, find } from "./dom.js";

/** @import { Frame, Send } from "../types.js" */

/** The steps of a slider across the scene, at least. */
const STEPS = 1000;

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function sectionSliders(send) {
  const ends = /** @type {const} */ ([["sectionFrom", "section-from"], ["sectionTo", "section-to"]]);
  let box = [[0, 0, 0], [0, 0, 0]];
  ends.forEach(([name, id], end) => {
    const slider = find(id, HTMLInputElement);
    slider.oninput = () => {
      const [low, high, at] = [slider.min, slider.max, slider.value].map(Number);
      const decimals = Math.min(Math.max(Math.ceil(Math.log10(STEPS / (high - low))), 0), 20);
      const open = end === 0 ? at <= low : at >= high;
      send({ type: "settings", settings: { [name]: open ? "" : at.toFixed(decimals) } });
    };
  });
  return ({ contents, settings }) => {
    box = contents?.box ?? box;
    if (!settings) return;
    const axis = ["x", "y", "z"].indexOf(settings.section);
    byId("section-controls").hidden = axis < 0;
    if (axis < 0) return;
    ends.forEach(([name, id], end) => {
      const slider = find(id, HTMLInputElement);
      Object.assign(slider, { min: box[0][axis], max: box[1][axis] });
      if (!slider.matches(":active")) slider.value = settings[name].replace(",", ".") || String(box[end][axis]);
    });
  };
}
