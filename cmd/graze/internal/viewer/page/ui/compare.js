// The search for clashes or differences between two sides, and its list of findings.

import { post } from "../link.js";
import { byId, find, make, optionGroup } from "./dom.js";
import { complain } from "./notices.js";

/** @import { Clashes, Frame, Send } from "../types.js" */

const KINDS = [["", "Auto"], ["lines", "Lines"], ["points", "Points"], ["meshes", "Meshes"], ["all", "All"]];

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function compareSection(send) {
  const form = find("clash-form", HTMLFormElement);
  const sides = ["side-a", "side-b"].map((id) => find(id, HTMLSelectElement));
  /** @type {AbortController | undefined} */
  let search;
  /** @type {string[]} */
  let files = [];

  for (const select of form.querySelectorAll(".kinds")) select.append(...KINDS.map(([value, text]) => make("option", { value }, text)));
  const fields = () => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  form.onchange = () => (byId("within-label").textContent = fields().route === "clashes" ? "Within" : "Beyond");

  // A search is a request of its own, so that hovering goes on meanwhile.
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (search) {
      search.abort();
      return;
    }
    const { signal } = (search = new AbortController());
    const { route, ...query } = fields();
    byId("clash-find").textContent = "Stop";
    try {
      await post(route, query, { signal });
      send({ type: "refresh" });
    } catch (error) {
      if (!signal.aborted) complain(error);
    }
    search = undefined;
    byId("clash-find").textContent = "Find";
  };

  return ({ contents, layers, clashes }) => {
    files = contents?.files ?? files;
    if (layers) {
      sides.forEach((select, side) => {
        const fresh = files.length === 2 ? `file:${side}` : "all";
        const value = contents ? fresh : select.value;
        select.replaceChildren(...sideOptions(files, layers));
        select.value = value;
      });
    }
    if (clashes) showFindings(clashes, send);
  };
}

/**
 * @param {string[]} files
 * @param {string[]} layers
 */
function sideOptions(files, layers) {
  /** @type {HTMLElement[]} */
  const options = [make("option", { value: "all" }, "All that is shown"), make("option", { value: "selection" }, "The selection")];
  if (files.length > 1) options.push(optionGroup("File", files.map((name, i) => [`file:${i}`, name])));
  if (layers.length > 1) options.push(optionGroup("Layer", layers.map((name, i) => [`layer:${i}`, name || "No layer"])));
  return options;
}

/**
 * @param {Clashes} clashes
 * @param {Send} send
 */
function showFindings({ summary, stale, findings }, send) {
  byId("clash-summary").textContent = summary;
  byId("clash-section").classList.toggle("stale", stale);
  byId("clashes").replaceChildren(...(findings ?? []).map(({ a, b, places, distance, side }, index) => {
    const names = { a, b }[side] ?? `${a} × ${b}`;
    const onclick = () => send({ type: "finding", amount: index });
    const parts = [make("span", {}, names), make("code", {}, distance), make("small", {}, places)];
    return make("li", { className: side }, make("button", { onclick, title: `${names}\n${places}` }, ...parts));
  }));
  if (findings && !stale) byId("clash-section").scrollIntoView({ block: "nearest" });
}
