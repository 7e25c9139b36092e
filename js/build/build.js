// Compiles ../wasm to graze.wasm.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { rewriteData } from "./data.js";
import { stripLineNumbers } from "./strip.js";

const FLAGS = [
  "-buildmode=c-shared",
  "-trimpath",
  "-buildvcs=false",
  "-ldflags=-s -w",
  // Most of the module is Go's own. It is smaller without bounds checks (-B) and,
  // where no query runs, without inlining (-l). graze's code keeps both.
  "-gcflags=std=-B",
  ...["runtime", "fmt", "reflect"].map((name) => `-gcflags=${name}=-B -l`),
];

process.chdir(`${import.meta.dirname}/..`);
// Go would take a rewritten file for its own, and leave it.
rmSync("graze.wasm", { force: true });
execFileSync("go", ["build", ...FLAGS, "-o", "graze.wasm", "./wasm"], {
  env: { ...process.env, GOOS: "wasip1", GOARCH: "wasm" },
  stdio: "inherit",
});
writeFileSync("graze.wasm", rewriteData(readFileSync("graze.wasm"), stripLineNumbers));
copyFileSync("../LICENSE", "LICENSE");
