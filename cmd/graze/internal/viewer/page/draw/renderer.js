// Draws the scene into a picture that is kept, and the highlight over a copy of it.

import { MOST_PLANES } from "./common.glsl.js";
import { Program, SCENE_UNITS, SKETCH_UNITS, UNITS } from "./gl.js";
import { LINES } from "./lines.glsl.js";
import { MESHES } from "./meshes.glsl.js";
import { COPY, SHADE } from "./screen.glsl.js";
import { Store } from "./store.js";
import { Targets } from "./targets.js";
import { ADDED, BACKGROUND, HOVERED, REMOVED, SELECTED } from "./theme.js";
import { TUBES } from "./tubes.glsl.js";

/** @import { Uniforms } from "./gl.js" */
/** @import { Frame, Overlay, Run, Settings, View } from "../types.js" */

const SKETCH = 1;
const XRAY_OPACITY = 0.22;
/** What the highlight adds to a line's width, and its dark casing to that, in pixels. */
const HIGHLIGHT = 1;
const CASING = 3;
const HIDDEN_OPACITY = 0.4;

export class Renderer {
  #canvas;
  #gl;
  #scene;
  #sketch;
  #programs;
  /** @type {Targets | undefined} */
  #targets;
  /** @type {View | undefined} */
  #view;
  /** @type {Settings | undefined} */
  #settings;
  /** @type {Pick<Overlay, "lit" | "strays" | "sketch">} */
  #highlights = { lit: [], strays: [], sketch: 0 };
  #sceneStale = true;
  #canvasStale = true;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false, depth: false, powerPreference: "high-performance" });
    if (!gl) throw new Error("The viewer needs WebGL 2, which this browser lacks or has turned off.");
    this.#canvas = canvas;
    this.#gl = gl;
    this.#scene = new Store(gl, SCENE_UNITS);
    this.#sketch = new Store(gl, SKETCH_UNITS);
    this.#programs = {
      lines: new Program(gl, LINES),
      tubes: new Program(gl, TUBES),
      meshes: new Program(gl, MESHES),
      shade: new Program(gl, SHADE),
      copy: new Program(gl, COPY),
    };
  }

  /** @param {ArrayBuffer} message */
  load(message) {
    const words = new Uint32Array(message);
    const sketched = words[0] === SKETCH;
    (sketched ? this.#sketch : this.#scene).apply(words.subarray(1));
    this.#sceneStale ||= !sketched;
    this.#canvasStale = true;
  }

  /** @param {Frame} frame */
  update({ view, settings, overlay }) {
    this.#view = view ?? this.#view;
    this.#settings = settings ?? this.#settings;
    if (view || settings) this.#sceneStale = true;
    if (!overlay) return;
    const highlights = { lit: overlay.lit, strays: overlay.strays, sketch: overlay.sketch };
    this.#canvasStale ||= JSON.stringify(highlights) !== JSON.stringify(this.#highlights);
    this.#highlights = highlights;
  }

  /** Redraws what has changed, if anything. */
  draw() {
    if (!this.#view || !this.#settings) return;
    const targets = this.#fit(this.#view);
    const uniforms = uniformsOf(this.#view, this.#settings, targets.width);
    if (this.#sceneStale) this.#drawScene(this.#view, this.#settings, targets, uniforms);
    if (this.#sceneStale || this.#canvasStale) this.#drawCanvas(this.#view, this.#settings, uniforms);
    this.#sceneStale = this.#canvasStale = false;
  }

  /**
   * Gives the canvas a pixel for each of the display's.
   * @param {View} view
   */
  #fit(view) {
    const [width, height] = view.camera.viewport.slice(2).map((n) => Math.max(1, Math.round(n * devicePixelRatio)));
    if (this.#targets?.width === width && this.#targets.height === height) return this.#targets;
    Object.assign(this.#canvas, { width, height });
    this.#gl.viewport(0, 0, width, height);
    this.#targets?.release();
    this.#sceneStale = true;
    return (this.#targets = new Targets(this.#gl, width, height));
  }

  /**
   * @param {View} view
   * @param {Settings} settings
   * @param {Targets} targets
   * @param {Uniforms} uniforms
   */
  #drawScene(view, settings, targets, uniforms) {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, targets.multisampled);
    gl.clearColor(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2], 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    this.#drawMeshes(view, settings.xray, uniforms);
    this.#drawSlots("lines", uniforms, view.meshSlots, view.slots - view.meshSlots);
    if (view.tubes) this.#drawSlots("tubes", uniforms, view.meshSlots, view.slots - view.meshSlots);
    gl.disable(gl.DEPTH_TEST);

    targets.resolve();
    gl.bindFramebuffer(gl.FRAMEBUFFER, targets.finished);
    this.#programs.shade.draw(uniforms, 0, 3);
  }

  /**
   * @param {View} view
   * @param {boolean} xray
   * @param {Uniforms} uniforms
   */
  #drawMeshes(view, xray, uniforms) {
    const gl = this.#gl;
    // Pushed back by half a line's width of slope, so that a line on a face shows whole.
    gl.enable(gl.POLYGON_OFFSET_FILL);
    gl.polygonOffset(1 + 0.5 * view.width * devicePixelRatio, 4);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthMask(!xray);
    this.#programs.meshes.draw({ ...uniforms, opacity: xray ? XRAY_OPACITY : 1 }, 0, view.meshSlots);
    gl.depthMask(true);
    gl.disable(gl.BLEND);
    gl.disable(gl.POLYGON_OFFSET_FILL);
  }

  /**
   * @param {"lines" | "tubes"} style
   * @param {Uniforms} uniforms
   * @param {number} first
   * @param {number} count
   */
  #drawSlots(style, uniforms, first, count) {
    const gl = this.#gl;
    const { verticesPerSlot } = style === "lines" ? LINES : TUBES;
    // Blending would thicken the edges of a line wherever its segments overlap.
    gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    this.#programs[style].draw(uniforms, first * verticesPerSlot, count * verticesPerSlot);
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
  }

  /**
   * @param {View} view
   * @param {Settings} settings
   * @param {Uniforms} uniforms
   */
  #drawCanvas(view, settings, uniforms) {
    this.#gl.bindFramebuffer(this.#gl.FRAMEBUFFER, null);
    this.#programs.copy.draw(uniforms, 0, 3);
    const { lit, strays, sketch } = this.#highlights;
    const wider = { ...uniforms, width: view.width + HIGHLIGHT };
    strays.forEach((runs, side) => this.#drawLit(wider, [REMOVED, ADDED][side], runs ?? []));
    this.#drawLit(wider, HOVERED, lit);
    this.#drawLit({ ...wider, ...SKETCH_UNITS }, settings.tool === "erase" ? REMOVED : HOVERED, [[0, sketch]]);
  }

  /**
   * Draws runs of slots in one colour, in a dark casing, and faintly where they are hidden.
   * @param {Uniforms & {width: number}} uniforms
   * @param {number[]} colour
   * @param {Run[]} runs
   */
  #drawLit(uniforms, colour, runs) {
    const casing = { width: uniforms.width + CASING, ink: [...BACKGROUND, 1], hiddenOpacity: 0 };
    for (const stroke of [casing, { ink: [...colour, 1], hiddenOpacity: HIDDEN_OPACITY }]) {
      for (const [first, count] of runs) this.#drawSlots("lines", { ...uniforms, ...stroke }, first, count);
    }
  }
}

/**
 * @param {View} view
 * @param {Settings} settings
 * @param {number} deviceWidth
 * @returns {Uniforms}
 */
function uniformsOf(view, settings, deviceWidth) {
  const viewport = view.camera.viewport.slice(2);
  const planes = new Float32Array(4 * MOST_PLANES);
  planes.set(view.planes);
  return {
    ...UNITS,
    ...SCENE_UNITS,
    view: view.camera.view,
    projection: view.camera.projection,
    viewport,
    scale: deviceWidth / viewport[0],
    eyeHigh: view.eye,
    eyeLow: view.eye.map((x) => x - Math.fround(x)),
    preview: view.preview,
    depthRange: view.depthRange,
    planes,
    planeCount: view.planes.length / 4,
    width: Math.max(view.width, 1),
    ink: [0, 0, 0, 0],
    hiddenOpacity: 1,
    byDirection: Number(settings.colour === "direction"),
    relief: Number(settings.relief),
    background: BACKGROUND,
    selected: SELECTED,
  };
}
