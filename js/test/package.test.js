// The tarball, as a user gets it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { near } from "./helpers.js";

const root = join(import.meta.dirname, "..");
const folder = mkdtempSync(join(tmpdir(), "graze-3d-"));
const installed = join(folder, "node_modules", "graze-3d");
const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });
const read = (...path) => readFileSync(join(...path), "utf8");

before(() => {
  const tarball = run("npm", "pack", root, "--ignore-scripts", "--silent").trim();
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
});
after(() => rmSync(folder, { recursive: true }));

test("the WebAssembly is at most 1 MB gzipped", () => {
  const { length } = gzipSync(readFileSync(join(installed, "graze.wasm")));
  assert.ok(length <= 1e6, `it has ${length} bytes`);
});

test("the README's first example prints what it says", () => {
  const [, example] = read(installed, "README.md").match(/```js\n(.*?)```/s);
  writeFileSync(join(folder, "example.mjs"), example);
  const comments = [...example.matchAll(/^console\.log.* \/\/ (.*)/gm)].map(([, text]) => `${text}\n`);
  assert.equal(run(process.execPath, "example.mjs"), comments.join(""));
});

test("picks agree with answers worked out in rational arithmetic", async () => {
  const { createScene } = await import(pathToFileURL(join(installed, "src", "index.js")));
  const rows = read(root, "..", "testdata", "pick-scene.obj").split("\n").map((row) => row.trim().split(/\s+/));
  const [vertices, lines] = ["v", "l"].map((key) => rows.filter((row) => row[0] === key).map((row) => row.slice(1).map(Number)));
  const scene = await createScene();
  scene.add({
    positions: Float64Array.from(lines.flat().flatMap((vertex) => vertices[vertex - 1])),
    starts: lines.map((_, i) => lines.slice(0, i).flat().length),
  });

  let hits = 0;
  for (const { camera, radius, picks } of Object.values(JSON.parse(read(root, "..", "testdata", "picks.json")))) {
    for (const pick of picks) {
      for (const rank of ["nearest", "front"]) {
        const hit = scene.pick(camera, ...pick.cursor, { radius, rank });
        near(hit, pick[rank] && { shape: 1, kind: "line", gap: pick[rank].pixels, ...pick[rank] });
        hits += hit ? 1 : 0;
      }
    }
  }
  assert.ok(hits > 100);
});
