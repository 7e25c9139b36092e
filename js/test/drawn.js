// Runs in the browser. It draws objects in flat colours, and compares each pixel with a pick there.
import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { createPicker } from "graze-3d/three";

const [WIDTH, HEIGHT] = [400, 300];

const wave = (count, size = 1) =>
  Array.from({ length: count }, (_, i) => [size * Math.cos(2.4 * i), size * Math.sin(2.4 * i) * (0.4 + i / count / 2), 0.4 * Math.sin(i)]).flat();
const geometryOf = (positions) => new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(positions, 3));

function build() {
  const scene = new THREE.Scene();
  const group = new THREE.Group();
  group.rotation.set(0.2, -0.3, 0.1);
  scene.add(group);
  const add = (name, object) => {
    const i = group.children.length;
    object.name = name;
    object.position.set(2.4 * (i % 4) - 3.6, 2.2 * Math.floor(i / 4) - 2.2, 0);
    // Red is the object's number.
    for (const material of [object.material].flat()) material.color.setRGB((16 * (i + 1)) / 255, ((i * 5) % 8) / 8, 0.6);
    group.add(object);
    return object;
  };
  const basic = (options) => new THREE.MeshBasicMaterial(options);

  add("Line", new THREE.Line(geometryOf(wave(12)))).geometry.setDrawRange(2, 7);
  add("LineLoop", new THREE.LineLoop(geometryOf(wave(9)).setIndex([0, 3, 1, 4, 7, 5]))).geometry.setDrawRange(1, 4);
  add("LineSegments", new THREE.LineSegments(geometryOf(wave(12)))).geometry.setDrawRange(1, 9);
  add("Line2", new Line2(new LineGeometry().setPositions(wave(5)), new LineMaterial({ linewidth: 7 })));
  const inWorld = new LineMaterial({ linewidth: 0.25, worldUnits: true });
  add("LineSegments2", new LineSegments2(new LineSegmentsGeometry().setPositions(wave(6)), inWorld));
  add("Points", new THREE.Points(geometryOf(wave(7)), new THREE.PointsMaterial({ size: 6, sizeAttenuation: false })));
  add("shrinking Points", new THREE.Points(geometryOf(wave(7)), new THREE.PointsMaterial()));
  add("mirrored open Mesh", new THREE.Mesh(new THREE.SphereGeometry(1, 12, 8, 0, 2), basic())).scale.x = -1;
  const faces = [true, false, true, true, false, false].map((visible) => basic({ visible, side: THREE.BackSide }));
  add("Mesh with groups", new THREE.Mesh(new THREE.BoxGeometry(1.4, 1.4, 1.4), faces)).rotation.set(0.5, 0.6, 0);
  add("wireframe", new THREE.Mesh(new THREE.TetrahedronGeometry(), basic({ wireframe: true })));
  const instanced = add("InstancedMesh", new THREE.InstancedMesh(new THREE.ConeGeometry(0.3, 1, 6), basic(), 4));
  for (let i = 0; i < 4; i++) instanced.setMatrixAt(i, new THREE.Matrix4().makeRotationZ(i).setPosition(0.6 * i - 0.6, 0, 0));
  instanced.count = 3;
  // It hides thin lines. A pick sees a wide one wherever its centre line shows, which a depth buffer does not.
  add("screen", new THREE.Mesh(new THREE.PlaneGeometry(5, 0.3).toNonIndexed(), basic())).position.set(-2, -2, 0.6);
  return { scene, group };
}

/** Returns, for each object, how many pixels it has, and on how many the picture and the pick disagree. */
function compare(renderer, scene, group, camera, picker) {
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * WIDTH * HEIGHT);
  gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const drawnAt = (x, y) => group.children[Math.round(pixels[4 * ((HEIGHT - 1 - y) * WIDTH + x)] / 16) - 1];
  const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

  picker.update(camera);
  const tally = Object.fromEntries(group.children.map(({ name }) => [name, { drawn: 0, missed: 0, invented: 0 }]));
  for (let y = 1; y < HEIGHT - 1; y++) {
    for (let x = 1 + (y % 2); x < WIDTH - 1; x += 2) {
      const pick = (dx, dy, radius) =>
        picker.pick(camera, [0, 0, WIDTH, HEIGHT], x + dx + 0.5, y + dy + 0.5, { radius, rank: "front", update: false })?.object;
      const [drawn, picked] = [drawnAt(x, y), pick(0, 0, 0)];
      if (drawn) tally[drawn.name].drawn++;
      if (drawn === picked) continue;
      // Rasterising may move an edge by a pixel, and makes a point square.
      if (drawn && !around.some(([dx, dy]) => pick(dx, dy, drawn.isPoints ? 1 : 0.1) === drawn)) tally[drawn.name].missed++;
      if (picked && !around.some(([dx, dy]) => drawnAt(x + dx, y + dy) === picked)) tally[picked.name].invented++;
    }
  }
  return tally;
}

export async function compareViews() {
  THREE.ColorManagement.enabled = false;
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
  renderer.setSize(WIDTH, HEIGHT);
  document.body.append(renderer.domElement);
  const { scene, group } = build();
  const picker = await createPicker(scene);
  const shrinking = group.getObjectByName("shrinking Points").material;

  const orthographic = new THREE.OrthographicCamera(-6, 6, 4.5, -4.5, 1, 30).translateZ(10);
  shrinking.size = 5;
  const views = { orthographic: compare(renderer, scene, group, orthographic, picker) };

  const perspective = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 1, 30).translateZ(10);
  shrinking.size = 0.5;
  group.rotation.y = 0.25;
  group.getObjectByName("Line").geometry.attributes.position.setXY(4, 0, -1).needsUpdate = true;
  views.perspective = compare(renderer, scene, group, perspective, picker);
  return views;
}
