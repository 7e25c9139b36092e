import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { createPicker } from "graze-3d/three";
import { near } from "./helpers.js";

const SQUARE = [0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 4, 0];
const viewport = [0, 0, 200, 200];
const geometryOf = (positions) => new THREE.BufferGeometry().setAttribute("position", new THREE.Float32BufferAttribute(positions, 3));

/** `at` picks at a place in the world, seen from above at 10 pixels to a unit. */
async function viewOf(object, pickerOptions) {
  const root = new THREE.Scene().add(object);
  const camera = new THREE.OrthographicCamera(-10, 10, 10, -10, 1, 100).translateZ(10);
  const picker = await createPicker(root, pickerOptions);
  const at = (x, y, options) => picker.pick(camera, viewport, 100 + 10 * x, 100 - 10 * y, options);
  return { root, camera, picker, at };
}

const numbers = (hit) => hit && [hit.segment, hit.vertices, hit.t];

test("each class numbers its segments as three.js draws them", async () => {
  const indexed = () => geometryOf(SQUARE).setIndex([3, 2, 1, 0]);
  const wireframe = new THREE.MeshBasicMaterial({ wireframe: true });
  for (const [object, x, y, want] of [
    [new THREE.Line(geometryOf(SQUARE)), 3, 4, [2, [2, 3], 0.25]],
    [new THREE.Line(geometryOf(SQUARE)), 0, 1, null],
    [new THREE.Line(indexed()), 3, 4, [0, [3, 2], 0.75]],
    [new THREE.Line(geometryOf(SQUARE).setIndex([0, 1, 0xffff, 2, 3])), 3, 4, [3, [2, 3], 0.25]],
    [new THREE.Line(geometryOf(SQUARE.with(3, NaN))), 3, 4, [2, [2, 3], 0.25]],
    [new THREE.LineLoop(geometryOf(SQUARE)), 0, 1, [3, [3, 0], 0.75]],
    [new THREE.LineSegments(geometryOf(SQUARE)), 3, 4, [1, [2, 3], 0.25]],
    [new THREE.LineSegments(geometryOf(SQUARE)), 4, 2, null],
    [new THREE.LineSegments(geometryOf(SQUARE).setIndex([0, 1, 1, 2, 2, 3])), 3, 4, [2, [2, 3], 0.25]],
    [new Line2(new LineGeometry().setPositions(SQUARE), new LineMaterial()), 3, 4, [2, [2], 0.25]],
    [new THREE.Points(indexed()), 4, 4, [1, [2], 0]],
    [new THREE.Mesh(geometryOf(SQUARE).setIndex([0, 1, 2, 0, 2, 3])), 1, 3, [1, [0, 2, 3], 0]],
    [new THREE.Mesh(geometryOf(SQUARE).setIndex([0, 1, 9, 0, 2, 3])), 1, 3, [1, [0, 2, 3], 0]],
    [new THREE.Mesh(geometryOf(SQUARE).setIndex([0, 1, 2, 0, 2, 3]), wireframe), 0, 1, [5, [3, 0], 0.75]],
    [new THREE.Line(), 0, 0, null],
  ]) {
    const { at } = await viewOf(object);
    near(numbers(at(x, y)), want);
  }
});

test("it follows transforms, visibility and the tree", async () => {
  const line = new THREE.Line(geometryOf(SQUARE));
  const group = new THREE.Group().add(line);
  const { root, camera, at } = await viewOf(group, { ignore: (object) => object.name === "gizmo" });
  assert.equal(at(1, 0).object, line);
  group.position.y = -5;
  assert.ok(at(1, 0, { update: false }));
  assert.equal(at(1, 0), null);
  near(at(1, -5).point.toArray(), [1, -5, 0]);

  for (const [owner, key, value] of [
    [group, "visible", false],
    [group, "name", "gizmo"],
    [line.material, "visible", false],
    [line.layers, "mask", 1 << 31],
    [line.layers, "mask", 0],
    [camera.layers, "mask", 0],
    [group.scale, "x", NaN],
    [camera.position, "y", 3],
  ]) {
    const old = owner[key];
    owner[key] = value;
    assert.equal(at(1, -5), null, key);
    owner[key] = old;
    assert.equal(at(1, -5).object, line, key);
  }
  assert.equal(at(1, -5, { planes: [new THREE.Plane(new THREE.Vector3(2, 0, 0), -4)] }), null);
  root.add(line);
  assert.equal(at(1, 0).object, line);
  line.removeFromParent();
  assert.equal(at(1, 0), null);
});

test("it follows the ancestors of its root", async () => {
  const line = Object.assign(new THREE.Line(geometryOf(SQUARE)), { matrixAutoUpdate: false });
  const { root, camera } = await viewOf(line);
  const picker = await createPicker(line);
  assert.ok(picker.pick(camera, viewport, 110, 100));
  root.position.y = -5;
  assert.ok(picker.pick(camera, viewport, 110, 150));
  root.visible = false;
  assert.equal(picker.pick(camera, viewport, 110, 150), null);
});

test("it follows changed geometry, draw ranges and widths", async () => {
  const loop = new THREE.LineLoop(geometryOf(SQUARE));
  const twin = loop.clone().translateX(-6);
  const { root, at } = await viewOf(loop);
  root.add(twin);
  assert.equal(at(0, 1).segment, 3);
  loop.geometry.setDrawRange(1, 3);
  assert.equal(at(0, 1), null);
  near(numbers(at(1, 3)), [3, [3, 1], 0.25]);
  loop.geometry.attributes.position.setY(2, 8).needsUpdate = true;
  assert.equal(at(-2, 8).object, twin);
  loop.geometry = geometryOf([0, -5, 0, 4, -5, 0]);
  assert.deepEqual([at(4, 8), at(1, -5).object, at(-2, 8).object], [null, loop, twin]);

  const wide = new Line2(new LineGeometry().setPositions([0, 9, 0, 4, 9, 0, 8, 9, 0]), new LineMaterial({ linewidth: 4 }));
  root.add(wide);
  near(at(6, 9.5).gap, 3);
  Object.assign(wide.material, { worldUnits: true, linewidth: 0.2 });
  near(at(6, 9.5).gap, 4);
  wide.geometry.instanceCount = 1;
  assert.equal(at(6, 9.5), null);
});

test("it follows instances", async () => {
  const mesh = new THREE.InstancedMesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial(), 3).translateY(1);
  const place = (i, matrix) => {
    mesh.setMatrixAt(i, matrix);
    mesh.instanceMatrix.needsUpdate = true;
  };
  for (const i of [0, 1, 2]) place(i, new THREE.Matrix4().makeTranslation(2 * i, 0, 0));
  const { at } = await viewOf(mesh);
  assert.equal(at(4, 1).instanceId, 2);
  mesh.count = 2;
  assert.equal(at(4, 1), null);
  place(1, new THREE.Matrix4().makeTranslation(-5, 0, 0));
  mesh.count = 3;
  assert.deepEqual([at(2, 1), at(-5, 1).instanceId, at(4, 1).instanceId], [null, 1, 2]);
  place(0, new THREE.Matrix4().multiplyScalar(0));
  assert.equal(at(0, 1), null);
});

test("a side that is not drawn is not picked, and hides nothing", async () => {
  const wall = new THREE.Mesh(new THREE.PlaneGeometry(9, 9)).translateZ(1);
  const line = new THREE.Line(geometryOf(SQUARE));
  const { root, camera, picker, at } = await viewOf(wall);
  root.add(line);
  assert.equal(at(1, 0).object, wall);
  wall.material.side = THREE.BackSide;
  assert.deepEqual(picker.pickAll(camera, viewport, 110, 100).map((hit) => hit.object), [line]);
});

test("bad arguments", async () => {
  const { camera, picker, at } = await viewOf(new THREE.Line(geometryOf(SQUARE)));
  await assert.rejects(createPicker([]), /root must be a three.js Object3D/);
  assert.throws(() => picker.pick({}, viewport, 1, 1), /camera must be a three.js Camera/);
  assert.throws(() => picker.pick(camera, 1, 1), /viewport/);
  assert.throws(() => at(1, 0, { threshold: 1 }), /unknown key "threshold"/);
  assert.ok(at(1, 0));
  picker.dispose();
  assert.throws(() => at(1, 0), /disposed of/);
});
