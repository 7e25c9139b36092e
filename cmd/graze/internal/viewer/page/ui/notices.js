// Messages: passing ones, and the banner for when the viewer cannot go on.

import { byId, icon, make } from "./dom.js";

/** @import { Frame, Notice, Send } from "../types.js" */

const LINGER_MS = 7000;
const MOST_SHOWN = 4;

/**
 * Shows a message until it is closed or, unless it is an error or stays, for a while.
 * @param {Notice} notice
 * @param {...HTMLElement} buttons each of which also closes it
 */
export function notify({ text, error, stays }, ...buttons) {
  const list = byId("notices");
  const close = make("button", { className: "quiet close", title: "Close", ariaLabel: "Close" }, icon("close"));
  const item = make("div", { className: error ? "notice error" : "notice" }, make("span", {}, text), ...buttons, close);
  for (const button of [...buttons, close]) button.addEventListener("click", () => item.remove());
  for (const old of [...list.children]) if (old.firstChild?.textContent === text) old.remove();
  list.append(item);
  if (list.childElementCount > MOST_SHOWN) list.firstElementChild?.remove();
  if (!error && !stays) setTimeout(() => item.remove(), LINGER_MS);
}

/** @param {string} selector */
function dismiss(selector) {
  for (const item of byId("notices").querySelectorAll(selector)) item.remove();
}

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function noticeList(send) {
  return ({ contents, settings, clashes, notices }) => {
    // An error lasts until the user has done something that worked.
    if (contents) dismiss(".notice");
    else if (settings || clashes) dismiss(".error");
    for (const notice of notices ?? []) {
      if (!notice.asksSaved) {
        notify(notice);
        continue;
      }
      dismiss(".notice:has(.saved)");
      notify(notice, make("button", { className: "saved", onclick: () => send({ type: "saved" }) }, "Yes, it is saved"));
    }
  };
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const complain = (error) => notify({ text: messageOf(error), error: true });

/** Whether the banner is up, under which the page must change nothing. */
export const isHalted = () => !byId("halt").hidden;

/**
 * Covers the page with a message, and a button that reloads it.
 * @param {string} title
 * @param {string} text
 * @param {string} action
 */
export function halt(title, text, action) {
  byId("halt-title").textContent = title;
  byId("halt-text").textContent = text;
  Object.assign(byId("halt-action"), { textContent: action, onclick: () => location.reload() });
  byId("halt").hidden = false;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const part of document.body.children) part.toggleAttribute("inert", part !== byId("halt"));
}

/**
 * Runs a request, with a note on the page while it lasts.
 * @template T
 * @param {string} note
 * @param {() => Promise<T>} request
 */
export async function working(note, request) {
  Object.assign(byId("working"), { textContent: note, hidden: false });
  try {
    return await request();
  } finally {
    byId("working").hidden = true;
  }
}

/**
 * Puts text on the clipboard, and says so.
 * @param {string} text
 * @param {string} message
 */
export const copy = (text, message) => navigator.clipboard.writeText(text).then(() => notify({ text: message }), complain);
