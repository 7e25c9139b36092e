// The panel that describes what is under the cursor.

import { byId, make } from "./dom.js";
import { copy } from "./notices.js";

/** @import { Frame } from "../types.js" */

/** The most attributes that the panel makes room for. More scroll. */
const MOST_ROWS = 7;

/** @param {[string, string][] | null} pairs */
const rows = (pairs) => (pairs ?? []).flatMap(([name, value]) => [make("dt", { title: name }, name), make("dd", {}, value)]);

/** @returns {(frame: Frame) => void} */
export function inspector() {
  let command = "";
  let differs = false;
  byId("copy-pick").onclick = () => {
    if (command) copy(command, `Copied the graze pick command.${differs ? " It reads the files, without your edits or isolation." : ""}`);
  };
  return ({ inspection, contents, status }) => {
    if (status) differs = status.canUndo || status.isolated;
    if (contents) {
      const extra = Math.min(contents.attributes.length, MOST_ROWS) + Number(contents.traits.includes("map")) + Number(contents.files.length > 1);
      byId("inspector").style.setProperty("--extra-rows", String(extra));
    }
    if (!inspection) return;
    const { title, facts, attributes, time } = inspection;
    command = inspection.command;
    byId("copy-pick").hidden = !command;
    byId("inspector").classList.toggle("empty", !title);
    Object.assign(byId("hit-title"), { textContent: title || "Nothing under the cursor", title });
    byId("hit-time").textContent = time;
    byId("hit-facts").replaceChildren(...rows(facts));
    byId("hit-attributes").replaceChildren(...rows(attributes));
  };
}
