// Picks among the million segments of the Go benchmarks, beside three.js and three-mesh-bvh.
import { execFileSync } from "node:child_process";
import * as THREE from "three";
import { LineSegmentsBVH, acceleratedRaycast } from "three-mesh-bvh";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { createScene } from "graze-3d";
import { createPicker } from "graze-3d/three";

const ROUNDS = 3;

/** @type {{ positions: number[], strokeSegments: number, camera: Record<"view" | "projection" | "viewport", number[]>, cursors: number[], radius: number }} */
const workload = JSON.parse(
  execFileSync("go", ["run", "./workload"], { cwd: import.meta.dirname, maxBuffer: Infinity, encoding: "utf8" }),
);
const { strokeSegments, cursors, radius } = workload;
const { viewport } = workload.camera;
const [, , width, height] = viewport;

const positions = Float32Array.from(workload.positions);
const starts = new Uint32Array(positions.length / 3 / (strokeSegments + 1)).map((_, i) => i * (strokeSegments + 1));
const pairs = new Float32Array(6 * strokeSegments * starts.length);
for (let i = 0; i < pairs.length / 6; i++) {
  const vertex = i + Math.floor(i / strokeSegments);
  pairs.set(positions.subarray(3 * vertex, 3 * vertex + 6), 6 * i);
}

const camera = new THREE.PerspectiveCamera();
camera.projectionMatrixInverse.copy(camera.projectionMatrix.fromArray(workload.camera.projection)).invert();
camera.applyMatrix4(new THREE.Matrix4().fromArray(workload.camera.view).invert());
camera.updateMatrixWorld();

const raycaster = new THREE.Raycaster();
raycaster.firstHitOnly = true;
// This threshold is in the world: the radius at the middle of the scene.
raycaster.params.Line.threshold =
  (radius * 2 * camera.position.distanceTo(new THREE.Vector3(0.5, 0.5, 0.5))) / (height * camera.projectionMatrix.elements[5]);

/** @typedef {(x: number, y: number) => unknown} Pick */

/** @type {(object: THREE.Object3D) => Pick} */
const raycast = (object) => (x, y) => {
  raycaster.setFromCamera(new THREE.Vector2((2 * x) / width - 1, 1 - (2 * y) / height), camera);
  return raycaster.intersectObject(object)[0];
};

const lineSegments = () =>
  new THREE.LineSegments(new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(pairs, 3)));

/** @type {(rank: "nearest" | "front") => () => Promise<Pick>} */
const grazeScene = (rank) => async () => {
  const scene = await createScene();
  scene.add({ positions, starts });
  return (x, y) => scene.pick(workload.camera, x, y, { radius, rank });
};

/** @type {{ name: string, picks: number, build: () => Promise<Pick> }[]} */
const contenders = [
  { name: "graze", picks: 15_000, build: grazeScene("nearest") },
  { name: "graze, rank front", picks: 15_000, build: grazeScene("front") },
  {
    name: "graze-3d/three",
    picks: 15_000,
    async build() {
      const picker = await createPicker(lineSegments());
      picker.update(camera);
      return (x, y) => picker.pick(camera, viewport, x, y, { radius });
    },
  },
  {
    name: "three-mesh-bvh, first hit",
    picks: 15_000,
    async build() {
      const lines = lineSegments();
      Object.assign(lines.geometry, { boundsTree: new LineSegmentsBVH(lines.geometry) });
      lines.raycast = acceleratedRaycast;
      return raycast(lines);
    },
  },
  {
    name: "three.js Line2",
    picks: 3,
    async build() {
      // Line2 inherits this raycast, but cannot hold separate strokes.
      const material = new LineMaterial({ linewidth: 2 * radius, resolution: new THREE.Vector2(width, height) });
      return raycast(new LineSegments2(new LineSegmentsGeometry().setPositions(pairs), material));
    },
  },
];

/** In milliseconds. */
function processorTime() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

// The contenders take turns, and each keeps its best time, so that a busy machine treats them alike.
const results = contenders.map(() => ({ build: Infinity, pick: Infinity, hits: 0 }));
for (let round = 0; round < ROUNDS; round++) {
  for (const [i, { picks, build }] of contenders.entries()) {
    const started = processorTime();
    const pick = await build();
    const built = processorTime();
    let hits = 0;
    for (let k = 0; k < picks; k++) hits += pick(cursors[2 * k], cursors[2 * k + 1]) ? 1 : 0;
    results[i] = {
      build: Math.min(results[i].build, built - started),
      pick: Math.min(results[i].pick, (processorTime() - built) / picks),
      hits: hits / picks,
    };
  }
}

/** @param {number} x */
const rounded = (x) => Number(x.toPrecision(3));
const [graze] = results;
console.log(`${pairs.length / 6} segments, radius ${radius} px, Node ${process.version}, three.js r${THREE.REVISION}`);
console.table(
  Object.fromEntries(
    results.map(({ build, pick, hits }, i) => [
      contenders[i].name,
      {
        "build, ms": rounded(build),
        "pick, µs": rounded(1000 * pick),
        "hits, %": rounded(100 * hits),
        "pick / graze's": rounded(pick / graze.pick),
        "build and 1,000 picks / graze's": rounded((build + 1000 * pick) / (graze.build + 1000 * graze.pick)),
      },
    ]),
  ),
);
