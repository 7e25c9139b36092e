// The colours that the canvas shares with the style sheet. Those of the scene come from Go.

/**
 * Returns a colour of the style sheet as red, green and blue from 0 to 1.
 * @param {string} name of a custom property that holds #rrggbb
 */
function themed(name) {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  return [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16) / 255);
}

export const BACKGROUND = themed("--stage");
export const SELECTED = themed("--selected");
export const HOVERED = themed("--hovered");
export const REMOVED = themed("--removed");
export const ADDED = themed("--added");
