// Wires the page together. Go holds all state: inputs go out, frames come back,
// and each part of the page takes from a frame the sections that it shows.

import { Renderer } from "./draw/renderer.js";
import { Link } from "./link.js";
import { forwardPointer, forwardSize } from "./pointer.js";
import { showColours } from "./ui/colours.js";
import { commands } from "./ui/commands.js";
import { compareSection } from "./ui/compare.js";
import { compass } from "./ui/compass.js";
import { find } from "./ui/dom.js";
import { downloadActions } from "./ui/download.js";
import { inspector } from "./ui/inspector.js";
import { layerLists } from "./ui/layers.js";
import { complain, halt, messageOf, noticeList } from "./ui/notices.js";
import { openActions } from "./ui/open.js";
import { showOverlay } from "./ui/overlay.js";
import { sectionSliders } from "./ui/section.js";
import { settingControls } from "./ui/settings.js";
import { showStatus } from "./ui/status.js";
import { toolRail } from "./ui/tools.js";

/** @import { Frame, Send } from "./types.js" */

function start() {
  const canvas = find("canvas", HTMLCanvasElement);
  const renderer = new Renderer(canvas);
  let flying = false;
  let scheduled = false;

  const link = new Link({
    geometry: guarded((message) => renderer.load(message)),
    frame: (frame) => {
      for (const part of parts) part(frame);
      flying = frame.status?.flying ?? flying;
      if (!scheduled) requestAnimationFrame(guarded(draw));
      scheduled = true;
    },
    closed: (taken) => {
      if (taken) halt("Open in another tab", "One tab at a time has the view. Your edits are kept.", "Use this tab");
      else halt("Connection lost", "graze view has stopped. If you start it again, open the new address that it prints.", "Try again");
    },
  });

  /** @type {Send} */
  const send = (input) => {
    canvas.ariaBusy = "true";
    link.send(input);
  };

  function draw() {
    scheduled = false;
    renderer.draw();
    if (flying) send({ type: matchMedia("(prefers-reduced-motion)").matches ? "land" : "tick" });
    canvas.ariaBusy = String(link.busy);
  }

  /** @type {((frame: Frame) => void)[]} */
  const parts = [
    (frame) => renderer.update(frame),
    toolRail(),
    // These two give the controls the choices and the ranges that settings need.
    showColours,
    showStatus,
    settingControls(send),
    sectionSliders(send),
    commands(send),
    compass(send),
    layerLists(send),
    compareSection(send),
    openActions(send),
    downloadActions(send),
    showOverlay,
    inspector(),
    noticeList(send),
  ];
  forwardSize(canvas, send);
  forwardPointer(canvas, send);
  canvas.addEventListener("webglcontextlost", () => {
    halt("Graphics lost", "The browser took the graphics card away from this page. Your edits are kept.", "Reload");
  });
}

/**
 * Wraps work without which the page is of no use.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => void} work
 * @returns {(...args: Arguments) => void}
 */
function guarded(work) {
  return (...args) => {
    try {
      work(...args);
    } catch (error) {
      halt("Cannot draw", messageOf(error), "Reload");
    }
  };
}

addEventListener("error", (event) => complain(event.message));
addEventListener("unhandledrejection", (event) => complain(event.reason));
guarded(start)();
