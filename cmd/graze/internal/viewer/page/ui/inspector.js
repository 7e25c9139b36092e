// The panel that describes what is under the cursor.

import { byId, make } from "./dom.js";

/** @param {import("../types.js").Frame} frame */
export function showInspection({ inspection }) {
  if (!inspection) return;
  const { title, facts, time } = inspection;
  byId("inspector").classList.toggle("empty", !title);
  Object.assign(byId("hit-title"), { textContent: title || "Nothing under the cursor", title });
  byId("hit-time").textContent = time;
  byId("hit-facts").replaceChildren(
    ...(facts ?? []).flatMap(([name, value]) => [make("dt", {}, name), make("dd", { title: value }, value)]),
  );
}
