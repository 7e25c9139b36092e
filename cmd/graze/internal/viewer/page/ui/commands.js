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
  let drawing = false;
  /** @param {string} type */
  const input = (type) => () => send({ type });
  /** @param {Partial<Settings>} settings */
  const set = (settings) => send({ type: "settings", settings });
  /** @param {"orthographic" | "xray" | "snap"} name */
  const toggle = (name) => () => set({ [name]: !current[name] });
  /** @param {string} sign */
  const look = (sign) => (/** @type {number} */ axis) => send({ type: "look", text: sign + "xyz"[axis] });
  /** @param {number} up 0 or 1 */
  const step = (up) => send({ type: "step", amount: 2 * up - 1 });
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
      { keys: ["[", "]"], does: "Print level down, up", run: step },
      { keys: ["K"], does: "Copy the hover as a command", run: () => byId("copy-pick").click() },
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
  watchKeys(Object.values(groups).flat(), send, () => drawing);

  for (const id of ["undo", "redo", "fit", "isolate"]) byId(id).onclick = input(id);
  byId("level-down").onclick = () => step(0);
  byId("level-up").onclick = () => step(1);
  byId("show-help").onclick = help;
  byId("jump-form").onsubmit = (event) => {
    event.preventDefault();
    send({ type: "jump", text: find("jump", HTMLInputElement).value.trim() });
  };
  return ({ settings, status }) => {
    current = settings ?? current;
    drawing = status?.drawing ?? drawing;
  };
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
 * @param {() => boolean} isDrawing
 */
function watchKeys(list, send, isDrawing) {
  /** @param {KeyboardEvent} event */
  const noteShift = (event) => event.key === "Shift" && send({ type: "shift", shift: event.shiftKey });
  addEventListener("keyup", noteShift);
  addEventListener("keydown", (event) => {
    noteShift(event);
    // Many keyboards type a bracket with Alt or AltGr.
    const bracket = "[]".includes(event.key);
    if ((event.altKey && !bracket) || isForThePage(event, isDrawing())) return;
    const name = bracket ? event.key : keyName(event);
    const command = list.find(({ keys }) => keys.includes(name));
    if (!command?.run) return;
    event.preventDefault();
    command.run(command.keys.indexOf(name));
  });
}

/**
 * Reports whether a field, a button or a dialog has a use of its own for a key.
 * @param {KeyboardEvent} event
 * @param {boolean} drawing whether a polyline is under way, which Enter then finishes
 */
function isForThePage({ target, key }, drawing) {
  const fields = "input[type=text], input[type=number]";
  const owners = key === "Enter" && !drawing ? `${fields}, button, summary, select` : fields;
  return (target instanceof Element && target.matches(owners)) || document.querySelector("dialog[open], :popover-open") !== null;
}

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}
