// The parts of the page that name the files and say how things stand.

import { byId, find } from "./dom.js";

/** @param {import("../types.js").Frame} frame */
export function showStatus({ contents, status }) {
  if (contents) {
    const names = contents.files.join(", ");
    document.title = `${names} · graze`;
    Object.assign(byId("files"), { textContent: names, title: names });
    byId("summary").textContent = contents.summary;
    byId("clip").hidden = contents.clipPlanes === 0;
    byId("records").hidden = contents.sources[0] === "";
    find("source-from", HTMLInputElement).placeholder = contents.sources[0];
    find("source-to", HTMLInputElement).placeholder = contents.sources[1];
  }
  if (status) {
    find("undo", HTMLButtonElement).disabled = !status.canUndo;
    find("redo", HTMLButtonElement).disabled = !status.canRedo;
    const isolate = find("isolate", HTMLButtonElement);
    isolate.disabled = !status.isolated && status.selected === 0;
    isolate.ariaPressed = String(status.isolated);
    byId("unsaved").hidden = !status.unsaved;
    byId("selected").textContent = status.selected ? `${status.selected.toLocaleString("en")} selected` : "";
    byId("section-value").textContent = status.section;
    byId("section-controls").hidden = !status.section;
  }
}
