// The parts of the page that name the files and say how things stand.

import { byId, find } from "./dom.js";

/** @param {import("../types.js").Frame} frame */
export function showStatus({ contents, status, settings }) {
  if (contents) {
    byId("loading").hidden = true;
    const names = contents.files.join(", ");
    document.title = `${names} · graze`;
    Object.assign(byId("files"), { textContent: names, title: names });
    byId("summary").textContent = contents.summary;
    byId("clip").hidden = contents.clipPlanes === 0;
    byId("records").hidden = contents.sources[0] === "";
    const toolpath = contents.sourceName !== "record";
    byId("range-label").textContent = toolpath ? "G-code lines" : "Records";
    find("jump", HTMLInputElement).placeholder = contents.sourceName;
    document.body.dataset.traits = contents.traits.join(" ");
    byId("view-plane").textContent = contents.traits.includes("map") ? "Ground" : "View";
    byId("levels").hidden = contents.levels < 2;
    for (const id of ["level", "level-number"]) find(id, HTMLInputElement).max = String(contents.levels - 1);
    find("where", HTMLInputElement).placeholder = toolpath ? "feed > 1200" : `${contents.attributes[0] ?? "name"} != ""`;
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
    Object.assign(byId("warning"), { textContent: status.warning, hidden: !status.warning });
  }
  if (settings) byId("filtering").hidden = !(settings.where || settings.sourceFrom || settings.sourceTo);
}
