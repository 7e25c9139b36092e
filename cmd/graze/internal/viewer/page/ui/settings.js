// Binds each control that has a name, and is in no form, to the setting of that name.

/** @import { Frame, Send, Settings } from "../types.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function settingControls(send) {
  const named = /** @type {Control[]} */ ([...document.querySelectorAll("input[name], select[name]")]);
  const controls = named.filter((control) => !control.form);
  /** @type {Partial<Settings>} */
  let before = {};
  for (const control of controls) {
    control.addEventListener(isTyped(control) ? "change" : "input", () => {
      send({ type: "settings", settings: { [control.name]: read(control) } });
    });
  }
  return ({ settings }) => {
    if (!settings) return;
    for (const control of controls) {
      const name = /** @type {keyof Settings} */ (control.name);
      // What is being typed, or was refused and needs mending, stays.
      const typing = isTyped(control) && control === document.activeElement && settings[name] === before[name];
      if (!typing) write(control, settings[name]);
    }
    before = settings;
  };
}

/** @param {Control} control */
const isTyped = ({ type }) => type === "text" || type === "number";

/** @param {Control} control */
function read(control) {
  if (control.type === "checkbox") return control.checked;
  return control.type === "range" || control.type === "number" ? Math.round(Number(control.value)) : control.value.trim();
}

/**
 * @param {Control} control
 * @param {Settings[keyof Settings]} value
 */
function write(control, value) {
  if (control.type === "checkbox") control.checked = value === true;
  else if (control.type === "radio") control.checked = control.value === value;
  else if (!control.matches(":active")) control.value = String(value);
  const output = control.parentElement?.querySelector("output");
  if (output) output.value = `${value} px`;
}
