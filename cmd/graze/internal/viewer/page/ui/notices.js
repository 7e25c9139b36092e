// Messages: passing ones, and the banner for when the viewer cannot go on.

import { byId, make } from "./dom.js";

const LINGER_MS = 7000;
const MOST_SHOWN = 4;

/**
 * Shows a message until it is clicked or, unless it is an error, for a while.
 * @param {import("../types.js").Notice} notice
 */
export function notify({ text, error }) {
  const list = byId("notices");
  const item = make("button", { className: error ? "notice error" : "notice", title: "Dismiss" }, text);
  item.onclick = () => item.remove();
  for (const old of list.querySelectorAll("button")) if (old.textContent === text) old.remove();
  list.append(item);
  if (list.childElementCount > MOST_SHOWN) list.firstElementChild?.remove();
  if (!error) setTimeout(() => item.remove(), LINGER_MS);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const complain = (error) => notify({ text: messageOf(error), error: true });

/**
 * Covers the page with a message, and a button that reloads it.
 * @param {string} title
 * @param {string} text
 * @param {string} action
 */
export function halt(title, text, action) {
  byId("halt-title").textContent = title;
  byId("halt-text").textContent = text;
  Object.assign(byId("halt-action"), { textContent: action, onclick: () => location.reload() });
  byId("halt").hidden = false;
}
