// The scene's colours, as red, green and blue from 0 to 1.

/** @param {string} hex */
const rgb = (hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16) / 255);

// No layer is yellow or white, which mean selected and hovered.
const LAYERS = [
  "#5ab0ff", "#ff8a65", "#5fd6a4", "#c49bff", "#ff7fb0", "#4fd5e6",
  "#a9d65c", "#8f9dff", "#e0a878", "#f06a6a", "#86b9b0", "#e08ae8",
];

export const PALETTE = LAYERS.flatMap(rgb);
export const PALETTE_SIZE = LAYERS.length;
export const BACKGROUND = rgb("#12151c");
export const SELECTED = rgb("#ffd23f");
export const HOVERED = rgb("#ffffff");
export const ERASED = rgb("#ff4757");

/**
 * Returns a layer's colour for CSS.
 * @param {number} layer
 */
export const layerColour = (layer) => LAYERS[layer % LAYERS.length];
