// Binds each control in the page that has a name to the setting of that name.

/** @import { Frame, Send, Settings } from "../types.js" */

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function settingControls(send) {
  /** @type {NodeListOf<HTMLInputElement>} */
  const controls = document.querySelectorAll("input[name]");
  for (const control of controls) {
    control.addEventListener(control.type === "text" ? "change" : "input", () => {
      send({ type: "settings", settings: { [control.name]: read(control) } });
    });
  }
  return ({ settings }) => {
    if (!settings) return;
    for (const control of controls) write(control, settings[/** @type {keyof Settings} */ (control.name)]);
  };
}

/** @param {HTMLInputElement} control */
function read(control) {
  if (control.type === "checkbox") return control.checked;
  return control.type === "range" ? control.valueAsNumber : control.value.trim();
}

/**
 * @param {HTMLInputElement} control
 * @param {Settings[keyof Settings]} value
 */
function write(control, value) {
  if (control.type === "checkbox") control.checked = value === true;
  else if (control.type === "radio") control.checked = control.value === value;
  else if (!control.matches(":active")) control.value = String(value);
  const output = control.parentElement?.querySelector("output");
  if (output) output.value = `${value} px`;
}
