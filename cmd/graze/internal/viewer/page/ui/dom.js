// Finding and making elements. Text only ever becomes text nodes, never markup.

/**
 * Returns the element with an id, which must be of the given class.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}.`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function makeSVG(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} name of a symbol in icons.svg */
export const icon = (name) => makeSVG("svg", { class: "icon" }, makeSVG("use", { href: `icons.svg#${name}` }));

/**
 * @param {string} label
 * @param {string[][]} options the value and the text of each
 */
export const optionGroup = (label, options) => make("optgroup", { label }, ...options.map(([value, text]) => make("option", { value }, text)));

/** @param {import("../types.js").Colour} colour */
export const cssColour = (colour) => `rgb(${colour.join(" ")})`;

/**
 * Shows a dialog, and returns the value of the button that closes it, or "".
 * @param {HTMLDialogElement} dialog
 * @returns {Promise<string>}
 */
export function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => dialog.open || resolve(dialog.returnValue)));
}
