// Opening files, downloading them, and copying the camera.

import { post } from "../link.js";
import { byId, find, make } from "./dom.js";
import { complain, notify } from "./notices.js";

/** @import { Contents, Frame, Send } from "../types.js" */

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function fileActions(send) {
  let unsaved = false;
  let camera = "";

  /**
   * Runs a request, with a note on the page while it lasts, and then fetches what it changed.
   * @param {string} note
   * @param {() => Promise<unknown>} request
   */
  const run = async (note, request) => {
    Object.assign(byId("working"), { textContent: note, hidden: false });
    await request().catch(complain);
    byId("working").hidden = true;
    send({ type: "refresh" });
  };

  onFiles(async (files) => {
    if (!files.length || (unsaved && !(await confirmDiscard()))) return;
    const body = new FormData();
    for (const file of files) body.append("file", file);
    await run(`Reading ${files[0].name}…`, () => post("open", { discard: String(unsaved) }, { body }));
  });

  byId("copy-camera").onclick = () => {
    const copied = () => notify({ text: "Copied the camera. Save it as a file for graze pick --camera.", error: false });
    navigator.clipboard.writeText(camera).then(copied, complain);
  };

  addEventListener("beforeunload", (event) => {
    if (unsaved && byId("halt").hidden) event.preventDefault();
  });

  /** @param {Contents["formats"][number]} format */
  const formatButton = ({ name, extension }) => {
    const onclick = () => {
      byId("download-menu").hidePopover();
      run("Writing…", () => download(name, find("download-selection", HTMLInputElement).checked));
    };
    return make("button", { onclick, value: name }, name.toUpperCase(), make("code", {}, extension));
  };

  return ({ contents, view, status }) => {
    if (contents) byId("formats").replaceChildren(...contents.formats.map(formatButton));
    if (view) camera = `${JSON.stringify(view.camera)}\n`;
    if (status) {
      unsaved = status.unsaved;
      const box = find("download-selection", HTMLInputElement);
      box.disabled = status.selected === 0;
      box.checked &&= !box.disabled;
    }
  };
}

/**
 * Calls back with files that are dropped on the page or chosen in the dialog.
 * @param {(files: File[]) => void} open
 */
function onFiles(open) {
  const chooser = find("chooser", HTMLInputElement);
  byId("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    open([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  const zone = byId("drop-zone");
  addEventListener("dragenter", (event) => (zone.hidden = !event.dataTransfer?.types.includes("Files")));
  addEventListener("dragover", (event) => event.preventDefault());
  zone.ondragleave = () => (zone.hidden = true);
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.hidden = true;
    open([...(event.dataTransfer?.files ?? [])]);
  });
}

/** @returns {Promise<boolean>} */
function confirmDiscard() {
  const dialog = find("discard", HTMLDialogElement);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onsubmit = ({ submitter }) => resolve(submitter?.getAttribute("value") === "discard");
    dialog.oncancel = () => resolve(false);
  });
}

/**
 * @param {string} format
 * @param {boolean} selection
 */
async function download(format, selection) {
  const response = await post("download", { format, selection: String(selection) });
  const name = decodeURIComponent(response.headers.get("Graze-Name") ?? "");
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
