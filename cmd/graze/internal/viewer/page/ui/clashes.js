// The search for clashes, and its list of findings.

import { post } from "../link.js";
import { byId, find, make } from "./dom.js";
import { complain } from "./notices.js";

/** @import { Frame, Send } from "../types.js" */

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function clashList(send) {
  const button = byId("clash-find");
  /** @type {AbortController | undefined} */
  let search;

  // A search is a request of its own, so that hovering goes on meanwhile.
  byId("clash-form").onsubmit = async (event) => {
    event.preventDefault();
    if (search) {
      search.abort();
      return;
    }
    const { signal } = (search = new AbortController());
    button.textContent = "Stop";
    try {
      await post("clashes", { within: find("clash-within", HTMLInputElement).value }, { signal });
      send({ type: "refresh" });
    } catch (error) {
      if (!signal.aborted) complain(error);
    }
    search = undefined;
    button.textContent = "Find";
  };

  return ({ clashes }) => {
    if (!clashes) return;
    byId("clash-summary").textContent = clashes.summary;
    byId("clashes").replaceChildren(...(clashes.findings ?? []).map(({ a, b, distance }, index) => {
      const pair = `${a} × ${b}`;
      const onclick = () => send({ type: "finding", amount: index });
      return make("li", {}, make("button", { onclick, title: pair }, make("span", {}, pair), make("code", {}, distance)));
    }));
    if (clashes.findings) byId("clash-section").scrollIntoView({ block: "nearest" });
  };
}
