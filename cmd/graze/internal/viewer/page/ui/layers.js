// The lists of files and of layers, each with its colour and a box that shows or hides it.

import { byId, cssColour, make } from "./dom.js";

/** @import { Colour, Frame, Send } from "../types.js" */

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function layerLists(send) {
  const files = new Checklist(byId("file-list"), (hiddenFiles) => send({ type: "settings", settings: { hiddenFiles } }));
  const layers = new Checklist(byId("layers"), (hiddenLayers) => send({ type: "settings", settings: { hiddenLayers } }));
  /** @type {Colour[]} */
  let palette = [];

  byId("all-layers").onclick = (event) => {
    event.preventDefault(); // or the section would fold
    send({ type: "settings", settings: { hiddenLayers: [], hiddenFiles: [] } });
  };

  return ({ contents, layers: names, settings }) => {
    if (contents) {
      palette = contents.palette;
      files.list(contents.files, palette);
      byId("file-list").hidden = contents.files.length < 2;
      byId("layers-title").textContent = contents.files.length < 2 ? "Layers" : "Files and layers";
    }
    if (names) layers.list(names, palette);
    if (settings) {
      files.update(settings.hiddenFiles, settings.colour === "file");
      layers.update(settings.hiddenLayers, settings.colour === "layer");
      byId("all-layers").hidden = settings.hiddenLayers.length + settings.hiddenFiles.length === 0;
    }
  };
}

class Checklist {
  #root;
  #hide;
  /** @type {HTMLInputElement[]} */
  #boxes = [];
  /** @type {Set<number>} */
  #hidden = new Set();

  /**
   * @param {HTMLElement} root
   * @param {(indices: number[]) => void} hide asks for just these to be hidden
   */
  constructor(root, hide) {
    this.#root = root;
    this.#hide = hide;
  }

  /**
   * @param {string[]} names
   * @param {Colour[]} palette
   */
  list(names, palette) {
    const onchange = () => this.#show((index) => this.#boxes[index].checked);
    this.#boxes = names.map((_, index) => make("input", { type: "checkbox", checked: !this.#hidden.has(index), onchange }));
    const rows = document.createDocumentFragment();
    names.forEach((name, index) => {
      const only = make("button", { className: "quiet", title: "Show this one alone" }, "only");
      only.onclick = () => this.#show((other) => other === index);
      const text = make("span", { title: name, className: name ? "" : "muted" }, make("bdi", {}, name || "No layer"));
      const row = make("li", {}, make("label", {}, this.#boxes[index], text), only);
      row.style.setProperty("--own", cssColour(palette[index % palette.length]));
      rows.append(row);
    });
    this.#root.replaceChildren(rows);
  }

  /**
   * @param {number[]} hidden
   * @param {boolean} tinted whether the scene's colours are those of this list
   */
  update(hidden, tinted) {
    this.#hidden = new Set(hidden);
    this.#boxes.forEach((box, index) => (box.checked = !this.#hidden.has(index)));
    this.#root.classList.toggle("tinted", tinted);
  }

  /** @param {(index: number) => boolean} shown */
  #show(shown) {
    this.#hide([...this.#boxes.keys()].filter((index) => !shown(index)));
  }
}
