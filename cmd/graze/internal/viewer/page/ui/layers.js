// The list of layers, each with its colour and a box that shows or hides it.

import { layerColour } from "../draw/palette.js";
import { byId, make } from "./dom.js";

/** @import { Frame, Send } from "../types.js" */

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function layerList(send) {
  /** @type {HTMLInputElement[]} */
  let boxes = [];
  let hidden = new Set();

  /** @param {(layer: number) => boolean} shown */
  const show = (shown) => {
    send({ type: "settings", settings: { hiddenLayers: [...boxes.keys()].filter((layer) => !shown(layer)) } });
  };

  /**
   * @param {string} name
   * @param {number} layer
   */
  const row = (name, layer) => {
    boxes[layer].style.setProperty("--tint", layerColour(layer));
    const only = make("button", { className: "quiet", title: "Show this layer alone" }, "only");
    only.onclick = () => show((other) => other === layer);
    const text = make("span", { title: name, className: name ? "" : "muted" }, make("bdi", {}, name || "No layer"));
    return make("li", {}, make("label", {}, boxes[layer], text), only);
  };

  byId("all-layers").onclick = (event) => {
    event.preventDefault(); // or the section would fold
    show(() => true);
  };

  return ({ layers, settings }) => {
    if (layers) {
      const onchange = () => show((layer) => boxes[layer].checked);
      boxes = layers.map(() => make("input", { type: "checkbox", checked: true, onchange }));
      const rows = document.createDocumentFragment();
      layers.forEach((name, layer) => rows.append(row(name, layer)));
      byId("layers").replaceChildren(rows);
    }
    if (settings) hidden = new Set(settings.hiddenLayers);
    if (layers || settings) {
      boxes.forEach((box, layer) => (box.checked = !hidden.has(layer)));
      byId("all-layers").hidden = hidden.size === 0;
    }
  };
}
