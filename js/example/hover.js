import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { createPicker } from "graze-3d/three";

const STROKES = 2_000;
const STROKE_SEGMENTS = 500;
const STROKE_VERTICES = STROKE_SEGMENTS + 1;

/** Returns strokes that wind round a ring, as one indexed geometry. */
function windings() {
  const positions = new Float32Array(3 * STROKES * STROKE_VERTICES);
  const colors = new Float32Array(positions.length);
  const index = new Uint32Array(2 * STROKES * STROKE_SEGMENTS);
  const color = new THREE.Color();
  for (let stroke = 0, vertex = 0, slot = 0; stroke < STROKES; stroke++) {
    const [start, phase, girth] = [2 * Math.PI * Math.random(), 2 * Math.PI * Math.random(), 0.5 * Math.random()];
    color.setHSL(0.72 - 0.5 * girth, 0.7, 0.15 + 0.35 * Math.random(), THREE.SRGBColorSpace);
    for (let i = 0; i < STROKE_VERTICES; i++, vertex++) {
      const around = start + i / STROKE_SEGMENTS;
      const twist = phase + 3 * around;
      const reach = 1 + girth * Math.cos(twist);
      positions.set([reach * Math.cos(around), girth * Math.sin(twist), reach * Math.sin(around)], 3 * vertex);
      color.toArray(colors, 3 * vertex);
      if (i > 0) index.set([vertex - 1, vertex], 2 * slot++);
    }
  }
  return new THREE.BufferGeometry()
    .setAttribute("position", new THREE.BufferAttribute(positions, 3))
    .setAttribute("color", new THREE.BufferAttribute(colors, 3))
    .setIndex(new THREE.BufferAttribute(index, 1));
}

const [canvas, highlightCanvas] = document.querySelectorAll("canvas");
const [status] = document.querySelectorAll("output");

const camera = new THREE.PerspectiveCamera(40, 1, 0.01, 100);
camera.position.set(0, 2.6, 3.3);
const controls = new OrbitControls(camera, canvas);
controls.target.y = -0.25;
controls.update();

const lines = new THREE.LineSegments(windings(), new THREE.LineBasicMaterial({ vertexColors: true }));
const renderer = new THREE.WebGLRenderer({ canvas, alpha: true });

// The highlight has a canvas of its own, so that a hover does not draw the million again.
const highlight = new Line2(new LineGeometry(), new LineMaterial({ color: 0xffc233, linewidth: 3 }));
const highlightRenderer = new THREE.WebGLRenderer({ canvas: highlightCanvas, alpha: true, antialias: true });
highlight.visible = false;

function draw() {
  renderer.render(lines, camera);
  highlightRenderer.render(highlight, camera);
}

function resize() {
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.updateProjectionMatrix();
  for (const each of [renderer, highlightRenderer]) each.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, devicePixelRatio);
  draw();
}

const picker = await createPicker(lines);
const buildStarted = performance.now();
picker.update(camera);
status.value = `Indexed in ${Math.round(performance.now() - buildStarted)} ms`;

canvas.addEventListener("pointermove", (event) => {
  const started = performance.now();
  const hit = picker.pick(camera, canvas, event.offsetX, event.offsetY, { radius: 6 });
  const took = `Picked in ${(performance.now() - started).toFixed(1)} ms`;

  highlight.visible = hit !== null;
  status.value = `Nothing within 6 pixels\n${took}`;
  if (hit) {
    const stroke = Math.floor(hit.segment / STROKE_SEGMENTS);
    const { array } = lines.geometry.attributes.position;
    highlight.geometry.dispose();
    highlight.geometry = new LineGeometry().setPositions([...array.subarray(3 * stroke * STROKE_VERTICES, 3 * (stroke + 1) * STROKE_VERTICES)]);
    const point = hit.point.toArray().map((x) => x.toFixed(3));
    status.value = `Stroke ${stroke}, segment ${hit.segment % STROKE_SEGMENTS}, t = ${hit.t.toFixed(3)}\nAt ${point.join(", ")}\n${took}`;
  }
  highlightRenderer.render(highlight, camera);
});
controls.addEventListener("change", draw);
addEventListener("resize", resize);
resize();
