import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { createScene } from "graze-3d";
import { near, random } from "./helpers.js";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const moved = (x, y, z) => [...IDENTITY.slice(0, 12), x, y, z, 1];
// It looks down from z = 10. A unit is 10 pixels, and the origin is at pixel (100, 100).
const camera = {
  view: moved(0, 0, -10),
  projection: [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.02, 0, 0, 0, -1, 1],
  viewport: [0, 0, 200, 200],
};
const twoLines = { positions: new Float32Array([0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 2, 1, 2, 2, 1]), starts: [0, 3] };
const wall = { positions: [-9, -9, 5, 9, -9, 5, 0, 20, 5], indices: new Uint16Array([0, 1, 2]) };

async function sceneOf(...shapes) {
  const scene = await createScene();
  return [scene, ...shapes.map((shape) => scene.add(shape))];
}

test("pick", async () => {
  const [scene, shape] = await sceneOf({ ...twoLines, width: 2 });
  near(scene.pick(camera, 143, 90), { shape, kind: "line", line: 0, segment: 1, t: 0.25, point: [4, 1, 0], pixels: 3, gap: 2, depth: 10 });
  assert.equal(scene.pick(camera, 143, 90, { radius: 1 }), null);
  assert.equal(scene.pick(camera, 110, 98, { radius: 20, rank: "front" }).line, 1);
  near(scene.pick(camera, 137, 100, { vertices: true }).point, [4, 0, 0]);
  assert.deepEqual(scene.pickAll(camera, 110, 98, { radius: 20 }).map((hit) => hit.line), [0, 1]);
  assert.equal(scene.pickAll(camera, 110, 98, { radius: 20, count: 1 }).length, 1);
  scene.add(wall);
  assert.equal(scene.pick(camera, 110, 100).kind, "triangle");
  assert.equal(scene.pick(camera, 110, 100, { xray: true }).kind, "line");
  assert.equal(scene.pick(camera, 110, 100, { bias: 6 }).kind, "line");
});

test("cameras", async () => {
  const [scene] = await sceneOf(twoLines);
  const changing = structuredClone(camera);
  near(scene.pick(changing, 110, 100).point, [1, 0, 0]);
  changing.view[12] = -1;
  near(scene.pick(changing, 110, 100).point, [2, 0, 0]);
  near(scene.pick({ ...camera, scale: 2 }, 55, 50).point, [1, 0, 0]);
  near(scene.pick({ ...camera, y_down: true }, 140, 110).point, [4, 1, 0]);
  assert.equal(scene.pick({ ...camera, depth: "zero-to-one" }, 110, 100), null);
  const lookAt = { eye: [0, 0, 10], target: new Float32Array(3), fov: 90, viewport: [0, 0, 400, 200] };
  near(scene.pick(lookAt, 210, 100).point, [1, 0, 0]);
  near(scene.pick({ ...lookAt, up: [1, 0, 0] }, 200, 90).point, [1, 0, 0]);
  assert.equal(scene.pick({ ...lookAt, far: 9.5 }, 210, 100), null);
});

test("forms", async () => {
  const [scene, id] = await sceneOf({});
  const positions = [0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 4, 0, 0, 8, 0, 0, 9, 0];
  const nearest = (geometry) => {
    scene.setGeometry(id, geometry);
    const { kind, line, segment, distance } = scene.nearest([-1, 1, 0]);
    return [kind, line, segment, distance];
  };
  near(nearest({ positions }), ["line", 0, 0, Math.SQRT2]);
  near(nearest({ positions, form: "loops", starts: [0, 4] }), ["line", 0, 3, 1]);
  near(nearest({ positions, form: "loops", starts: [0, 4], radii: [0.5, 0, 0, 0, 0, 0] }), ["line", 0, 3, 0.5]);
  near(nearest({ positions, form: "segments", radii: [0, 0, 0, 3, 0, 0] }), ["line", 1, 0, Math.sqrt(10) - 3]);
  near(nearest({ positions, form: "points" }), ["point", 0, 0, Math.SQRT2]);
  near(nearest({ positions, form: "mesh" }), ["triangle", 0, 0, Math.SQRT2]);
  near(nearest({ positions, indices: [1, 2, 3, 0, 1, 3] }), ["triangle", 1, 0, 1]);
  scene.moveMeshVertex(id, 0, [-1, 1, 2]);
  near(scene.bounds(), { min: [-1, 0, 0], max: [4, 4, 2] });
});

test("edits", async () => {
  const [scene, group, first] = await sceneOf({}, twoLines);
  const copy = scene.add({ geometryOf: first, parent: group, transform: moved(0, 0, 2) });
  scene.setTransform(group, moved(0, 0, 1));
  near(scene.nearest([1, 0, 4]), { shape: copy, kind: "line", line: 0, segment: 0, t: 0.25, point: [1, 0, 3], distance: 1 });
  scene.setHidden(group, true);
  assert.equal(scene.nearest([1, 0, 4]).shape, first);
  scene.moveVertex(first, 1, 1, [7, 7, 7]);
  near(scene.nearest([8, 8, 8]).point, [7, 7, 7]);
  assert.equal(scene.size, 3);
  scene.remove(group);
  scene.remove(first);
  assert.deepEqual([scene.size, scene.bounds(), scene.nearest([0, 0, 0])], [0, null, null]);
});

test("nearest and cast", async () => {
  const [scene, shape] = await sceneOf({ ...twoLines, radius: 0.5 }, wall);
  assert.equal(scene.nearest([1, -2, 0], { within: 1 }), null);
  assert.deepEqual(scene.nearestAll([1, -2, 0], { within: 4.9 }).map((hit) => hit.line), [0, 1]);
  const ray = { origin: [1, 0, -3], direction: [0, 0, 2] };
  const place = { shape, kind: "line", line: 0, segment: 0, t: 0.25, point: [1, 0, 0] };
  near(scene.cast(ray), { ...place, distance: 2.5, entry: [1, 0, -0.5], normal: [0, 0, -1] });
  near(scene.cast(ray, { radius: 1 }).distance, 1.5);
  assert.equal(scene.cast(ray, { within: 2 }), null);
  assert.deepEqual(scene.castAll(ray).map((hit) => hit.kind), ["line", "triangle"]);
});

test("select", async () => {
  const [scene, shape] = await sceneOf(twoLines, wall);
  const rectangle = { camera, rectangle: [110, 95, 130, 105] };
  for (const region of [
    rectangle,
    { camera, lasso: [110, 95, 130, 95, 130, 105, 110, 105] },
    { camera, brush: [115, 100, 125, 100], radius: 5 },
    { sphere: [2, 0, 0], radius: 1 },
    { box: [1, -1, -1, 3, 1, 1] },
  ]) {
    near(scene.select(region), [{ shape, kind: "line", line: 0, from: 0.25, to: 0.75 }]);
  }
  assert.deepEqual(scene.select(rectangle, { mode: "window" }), []);
  assert.deepEqual(scene.select(rectangle, { visible: true, triangles: true }).map((span) => span.kind), ["triangle"]);
});

test("snap", async () => {
  const [scene, shape] = await sceneOf(twoLines);
  const target = { shape, kind: "line", line: 0, segment: 0, t: 0.5, point: [2, 0, 0] };
  near(scene.snap(camera, 123, 100), { kind: "midpoint", point: [2, 0, 0], pixels: 3, depth: 10, target, other: null });
  near(scene.snap(camera, 123, 100, { priority: ["nearest"] }).point, [2.3, 0, 0]);
  near(scene.snap(camera, 112, 100, { anchor: [1, 5, 5] }).point, [1, 0, 0]);
  const grid = { origin: [0, 0, 0], u: [1, 0, 0], v: [0, 1, 0] };
  near(scene.snap(camera, 53, 50, { grid }), { kind: "grid", point: [-5, 5, 0], pixels: 3, depth: 10, target: null, other: null });
  const across = scene.add({ positions: [1, -1, -1, 1, 8, -1] });
  assert.equal(scene.snap(camera, 111, 101).other.shape, across);
  scene.add(wall);
  assert.equal(scene.snap(camera, 111, 101, { meshes: true }).kind, "face");
});

test("filters", async () => {
  const [scene, low, high] = await sceneOf(twoLines, { ...wall, layers: 2 ** 40 });
  const nearest = (filter) => scene.nearest([0, 0, 0], { filter }).shape;
  assert.equal(nearest({}), low);
  assert.equal(nearest({ layers: 2 ** 40 }), high);
  assert.equal(nearest({ kinds: ["point", "triangle"] }), high);
  assert.equal(nearest({ planes: [{ point: [0, 0, 2], normal: [0, 0, 1] }] }), high);
  assert.equal(nearest({ accept: ({ kind }) => kind !== "line" }), high);
  assert.throws(() => nearest({ accept: () => assert.fail("mine") }), /mine/);
  assert.throws(() => nearest({ accept: () => scene.remove(low) }), /filter must not use its own scene/);
  assert.equal(nearest({}), low);
  assert.throws(() => nearest({ accept: () => scene.dispose() }), /disposed of/);
});

test("a bad argument throws, and leaves the scene as it was", async () => {
  const [scene, id] = await sceneOf(twoLines);
  const { positions } = twoLines;
  const before = scene.pick(camera, 110, 100);
  for (const [call, message] of [
    [() => scene.add(), /the shape must be an object, not undefined/],
    [() => scene.add(positions), /the shape must be an object, not an array of 15/],
    [() => scene.add({ position: positions }), /unknown key "position"/],
    [() => scene.add({ positions: undefined }), /positions must be an array/],
    [() => scene.add({ positions: [0, 0] }), /length of positions must be a multiple of 3/],
    [() => scene.add({ positions: [0, 0, "1"] }), /positions\[2\] must be a number, not "1"/],
    [() => scene.add({ positions: new BigInt64Array(3) }), /positions\[0\] must be a number/],
    [() => scene.add({ positions: [0, 0, 0, 1, NaN, 1] }), /vertex 1/],
    [() => scene.add({ positions, starts: [1] }), /starts\[0\] must be 0/],
    [() => scene.add({ positions, starts: [0, 3, 2] }), /starts\[2\] must be a vertex number from 3 to 5/],
    [() => scene.add({ positions, starts: [0, 9] }), /starts\[1\]/],
    [() => scene.add({ positions, starts: [0], form: "points" }), /takes no starts/],
    [() => scene.add({ positions, indices: [0, 1, 2.5] }), /indices\[2\]/],
    [() => scene.add({ positions, form: "mesh" }), /multiple of 3/],
    [() => scene.add({ positions, form: "segments" }), /multiple of 6/],
    [() => scene.add({ positions, radii: [1] }), /one for each vertex/],
    [() => scene.add({ positions, radii: [1, 1, -1, 1, 1] }), /radius/],
    [() => scene.add({ positions, width: -1 }), /width must be/],
    [() => scene.add({ positions, parent: 99 }), /no such shape/],
    [() => scene.add({ positions, geometryOf: id }), /not both/],
    [() => scene.add({ geometryOf: 99 }), /no such shape/],
    [() => scene.add({ positions: new Uint8Array(3 << 25) }), /at most 67108864 numbers/],
    [() => scene.remove("1"), /id must be a whole number/],
    [() => scene.remove(99), /no such shape/],
    [() => scene.setTransform(id, IDENTITY.slice(1)), /array of 16 numbers/],
    [() => scene.setTransform(id, IDENTITY.with(3, 1)), /last row.*transpose it/],
    [() => scene.moveVertex(id, 0, 2 ** 40, [0, 0, 0]), /vertex/],
    [() => scene.moveMeshVertex(id, 0, [0, 0, 0]), /mesh/],
    [() => scene.pick(null, 1, 1), /the camera must be an object/],
    [() => scene.pick({ ...camera, view: Array(16).fill(0) }, 1, 1), /view/],
    [() => scene.pick({ ...camera, viewport: [0, 0, 0, 0] }, 1, 1), /viewport/],
    [() => scene.pick({ ...camera, depth: "webgl" }, 1, 1), /one of "gl", "zero-to-one", "reversed"/],
    [() => scene.pick({ eye: [0, 0, 1], target: [0, 0, 1], viewport: [0, 0, 9, 9] }, 1, 1), /same point/],
    [() => scene.pick(camera, NaN, 1), /x must be a finite number/],
    [() => scene.pick(camera, 1, 1, { raduis: 1 }), /unknown key "raduis"/],
    [() => scene.pick(camera, 1, 1, { rank: "best" }), /rank must be/],
    [() => scene.pickAll(camera, 1, 1, { count: -1 }), /count must be/],
    [() => scene.nearest({ x: 0, y: 0, z: 0 }), /array of 3 numbers/],
    [() => scene.cast({ origin: [0, 0, 0], direction: [0, 0, 0] }), /must not be zero/],
    [() => scene.select({ rectangle: [0, 0, 1, 1] }), /the camera must be/],
    [() => scene.select({ camera }), /exactly one of/],
    [() => scene.select({ camera, lasso: [0, 0, 1] }), /multiple of 2/],
    [() => scene.snap(camera, 1, 1, { priority: ["corner"] }), /priority/],
  ]) {
    assert.throws(call, (error) => /^graze: (?!graze)/.test(error.message) && message.test(error.message), String(call));
    assert.deepEqual([scene.size, scene.pick(camera, 110, 100)], [1, before]);
  }
});

test("the WebAssembly can come from elsewhere", async () => {
  const url = new URL("../graze.wasm", import.meta.url);
  for (const wasm of [url, readFileSync(url)]) assert.equal((await createScene({ wasm })).size, 0);
  await assert.rejects(createScene({ wasm: new URL("missing.wasm", url) }), /graze: cannot load .*missing.wasm/);
});

test("answers hold while Go collects garbage, which keeps the memory level", async () => {
  const next = random(1);
  const [scene, id] = await sceneOf({});
  const sizes = [];
  for (let round = 0; round < 60; round++) {
    const positions = Float64Array.from({ length: 30_000 }, next);
    scene.setGeometry(id, { positions, form: "points" });
    const distances = Array.from({ length: 10_000 }, (_, i) => Math.hypot(...positions.subarray(3 * i, 3 * i + 3)));
    assert.equal(scene.nearestAll([0, 0, 0], { count: 500 })[0].line, distances.indexOf(Math.min(...distances)));
    if (round % 30 === 29) sizes.push(await externalMemory());
  }
  assert.ok(sizes[1] - sizes[0] < 8e6, `it grew from ${sizes[0]} to ${sizes[1]} bytes`);
});

test("dispose returns the memory", async () => {
  const before = await externalMemory();
  const [scene] = await sceneOf({ positions: new Float32Array(600_000).map((_, i) => i) });
  assert.ok((await externalMemory()) > before + 10e6);
  scene.dispose();
  scene.dispose();
  assert.ok((await externalMemory()) < before + 1e6);
  assert.throws(() => scene.pick(camera, 1, 1), /disposed of/);
});

async function externalMemory() {
  for (let i = 0; i < 3; i++) {
    globalThis.gc();
    await nextTurn();
  }
  return process.memoryUsage().external;
}
