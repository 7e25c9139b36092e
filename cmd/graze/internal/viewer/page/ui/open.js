// Opening files, in place of the scene or beside it.

import { post, Refusal } from "../link.js";
import { answerTo, byId, find, make } from "./dom.js";
import { complain, isHalted, working } from "./notices.js";

/** @import { Frame, Send, TableQuestion } from "../types.js" */

/** The status of an answer that is a TableQuestion. */
const QUESTION = 422;
const PREVIEW_BYTES = 2000;
const PREVIEW_ROWS = 5;

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function openActions(send) {
  let unsaved = false;
  let uploads = Promise.resolve();
  let wanted = new AbortController();

  /**
   * @param {File[]} files
   * @param {boolean} add
   */
  const open = async (files, add) => {
    if (!files.length || isHalted()) return;
    const discard = unsaved && !add;
    if (discard && (await answerTo(find("discard", HTMLDialogElement))) !== "discard") return;
    if (!add) {
      wanted.abort(); // the earlier files would only be replaced
      wanted = new AbortController();
    }
    const { signal } = wanted;
    uploads = uploads
      .then(() => upload(files, { add: String(add), discard: String(discard) }, signal))
      .catch((error) => void (signal.aborted || complain(error)))
      .then(() => send({ type: "refresh" }));
  };
  watchChooser(open);
  watchDrops(open);
  addEventListener("beforeunload", (event) => {
    if (unsaved && !isHalted()) event.preventDefault();
  });
  return ({ status }) => (unsaved = status?.unsaved ?? unsaved);
}

/**
 * Sends files, and sends them again for as long as the user answers questions about a table.
 * @param {File[]} files
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 */
async function upload(files, query, signal) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  find("table-form", HTMLFormElement).reset();
  /** @type {Record<string, string> | undefined} */
  let answers = { ask: "groups" };
  while (answers && !isHalted()) {
    try {
      await working(`Reading ${files[0].name}…`, () => post("open", { ...query, ...answers }, { body, signal }));
      return;
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== QUESTION) throw error;
      answers = await askAboutTable(JSON.parse(error.message), files);
    }
  }
}

/**
 * @param {TableQuestion} question
 * @param {File[]} files
 * @returns {Promise<Record<string, string> | undefined>} nothing if the user gives up
 */
async function askAboutTable({ file, message, columns, group }, files) {
  const head = (await files.find(({ name }) => name === file)?.slice(0, PREVIEW_BYTES).text()) ?? "";
  byId("table-name").textContent = file;
  byId("table-message").textContent = message;
  byId("table-head").textContent = head.split(/\r?\n/, PREVIEW_ROWS).join("\n");
  byId("table-columns").replaceChildren(...(columns ?? []).map((value) => make("option", { value })));
  find("table-group", HTMLInputElement).value ||= group;
  if ((await answerTo(find("table", HTMLDialogElement))) !== "open") return undefined;
  const fields = [...new FormData(find("table-form", HTMLFormElement))];
  return { ask: "errors", ...Object.fromEntries(fields.map(([name, value]) => [name, String(value).trim()])) };
}

/** @param {(files: File[], add: boolean) => void} open */
function watchChooser(open) {
  const chooser = find("chooser", HTMLInputElement);
  for (const id of ["open", "add"]) {
    byId(id).onclick = () => {
      chooser.onchange = () => {
        open([...(chooser.files ?? [])], id === "add");
        chooser.value = "";
      };
      chooser.click();
    };
  }
}

/** @param {(files: File[], add: boolean) => void} open */
function watchDrops(open) {
  const zone = byId("drop-zone");
  addEventListener("dragenter", (event) => (zone.hidden = isHalted() || !event.dataTransfer?.types.includes("Files")));
  addEventListener("dragover", (event) => {
    event.preventDefault();
    for (const half of zone.children) half.classList.toggle("over", half === event.target);
  });
  zone.ondragleave = ({ relatedTarget }) => (zone.hidden = !relatedTarget);
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.hidden = true;
    open([...(event.dataTransfer?.files ?? [])], event.target === byId("drop-add"));
  });
}
