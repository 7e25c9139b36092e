// Downloading the scene, and copying the camera.

import { post } from "../link.js";
import { byId, find, make } from "./dom.js";
import { complain, copy, working } from "./notices.js";

/** @import { Contents, Frame, Send } from "../types.js" */

/**
 * @param {Send} send
 * @returns {(frame: Frame) => void}
 */
export function downloadActions(send) {
  const scope = /** @type {RadioNodeList} */ (find("download-scope", HTMLFormElement).elements.namedItem("scope"));
  let camera = "";
  let isolated = false;

  byId("copy-camera").onclick = () => copy(camera, "Copied the camera. Save it as a file for graze pick --camera.");

  /**
   * @param {Contents["formats"][number]} format
   * @param {boolean} own whether the scene was read from this format
   */
  const formatButton = ({ name, extension }, own) => {
    const onclick = async () => {
      byId("download-menu").hidePopover();
      await working("Writing…", () => download(name, scope.value)).catch(complain);
      send({ type: "refresh" });
    };
    return make("button", { onclick, value: name, className: own ? "own" : "" }, name.toUpperCase(), make("code", {}, extension));
  };

  return ({ contents, view, status }) => {
    if (contents) byId("formats").replaceChildren(...contents.formats.map((f) => formatButton(f, f.name === contents.format)));
    if (view) camera = `${JSON.stringify(view.camera)}\n`;
    // Nothing else changes the choice: an empty selection is refused, and never stands for everything.
    if (contents || (status && status.isolated !== isolated)) {
      isolated = status?.isolated ?? isolated;
      scope.value = isolated ? "shown" : "everything";
    }
  };
}

/**
 * @param {string} format
 * @param {string} scope
 */
async function download(format, scope) {
  const response = await post("download", { format, [scope]: "true", confirm: "true" });
  const name = decodeURIComponent(response.headers.get("Graze-Name") ?? "");
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
