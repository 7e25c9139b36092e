// Keys and plain buttons, and the help that lists the keys.

import { byId, find, make } from "./dom.js";
import { TOOLS } from "./tools.js";

/** @import { Frame, Send, Settings } from "../types.js" */

/**
 * @typedef {object} Command
 * @property {string[]} keys
 * @property {string} does
 * @property {(key: number) => void} [run] takes the index of the key; none for a gesture
 */

/** @type {Command[]} */
const GESTURES = [
  { keys: ["Drag", "Alt+Drag"], does: "Orbit" },
  { keys: ["Right drag", "Shift+Drag"], does: "Pan" },
  { keys: ["Scroll"], does: "Zoom to the cursor" },
  { keys: ["Double click"], does: "Centre on a point" },
];

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function commands(send) {
  /** @type {Partial<Settings>} */
  let current = {};
  /** @param {string} type */
  const input = (type) => () => send({ type });
  /** @param {Partial<Settings>} settings */
  const set = (settings) => send({ type: "settings", settings });
  /** @param {"orthographic" | "xray" | "snap"} name */
  const toggle = (name) => () => set({ [name]: !current[name] });
  /** @param {string} sign */
  const look = (sign) => (/** @type {number} */ axis) => send({ type: "look", text: sign + "xyz"[axis] });
  const help = () => find("help", HTMLDialogElement).showModal();

  /** @type {Record<string, Command[]>} */
  const groups = {
    View: [
      ...GESTURES,
      { keys: ["F"], does: "Fit the selection, or all", run: input("fit") },
      { keys: ["1", "2", "3"], does: "Look from X, Y or Z", run: look("") },
      { keys: ["4", "5", "6"], does: "Look from the other side", run: look("-") },
      { keys: ["O"], does: "Orthographic", run: toggle("orthographic") },
      { keys: ["Z"], does: "X-ray", run: toggle("xray") },
    ],
    Tools: TOOLS.map(({ name, key, title }) => ({ keys: [key], does: title, run: () => set({ tool: name }) })),
    Edit: [
      { keys: ["C"], does: "Next line under the cursor", run: input("cycle") },
      { keys: ["I"], does: "Isolate the selection", run: input("isolate") },
      { keys: ["S"], does: "Snapping", run: toggle("snap") },
      { keys: ["Enter"], does: "Finish a polyline", run: input("enter") },
      { keys: ["Delete", "Backspace"], does: "Delete", run: input("delete") },
      { keys: ["Escape"], does: "Cancel, or deselect", run: input("escape") },
      { keys: ["Ctrl+Z"], does: "Undo", run: input("undo") },
      { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], does: "Redo", run: input("redo") },
      { keys: ["?"], does: "This list", run: help },
    ],
  };
  listKeys(groups);
  watchKeys(Object.values(groups).flat(), send);

  for (const id of ["undo", "redo", "fit", "isolate"]) byId(id).onclick = input(id);
  byId("show-help").onclick = help;
  byId("jump-form").onsubmit = (event) => {
    event.preventDefault();
    send({ type: "jump", text: find("jump", HTMLInputElement).value.trim() });
  };
  return ({ settings }) => (current = settings ?? current);
}

/** @param {Record<string, Command[]>} groups */
function listKeys(groups) {
  for (const [title, list] of Object.entries(groups)) {
    const rows = list.map(({ keys, does }) => make("li", {}, make("span", {}, does), ...keys.map((key) => make("kbd", {}, key))));
    byId("keys").append(make("section", {}, make("h3", {}, title), make("ul", {}, ...rows)));
  }
}

/**
 * @param {Command[]} list
 * @param {Send} send
 */
function watchKeys(list, send) {
  /** @param {KeyboardEvent} event */
  const noteShift = (event) => event.key === "Shift" && send({ type: "shift", shift: event.shiftKey });
  addEventListener("keyup", noteShift);
  addEventListener("keydown", (event) => {
    noteShift(event);
    if (event.altKey || isForThePage(event)) return;
    const name = keyName(event);
    const command = list.find(({ keys }) => keys.includes(name));
    if (!command?.run) return;
    event.preventDefault();
    command.run(command.keys.indexOf(name));
  });
}

/**
 * Reports whether a field, a button or a dialog has a use of its own for a key.
 * @param {KeyboardEvent} event
 */
function isForThePage({ target, key }) {
  const owners = key === "Enter" ? "input[type=text], button, summary" : "input[type=text]";
  return (target instanceof Element && target.matches(owners)) || document.querySelector("dialog[open], :popover-open") !== null;
}

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}
