/** @import { WasmSource } from "../types/index.js" */

/** @type {Promise<WebAssembly.Module> | undefined} */
let packaged;

/**
 * Compiles the given WebAssembly or else, once, the package's own.
 * @param {WasmSource} [source]
 * @returns {Promise<WebAssembly.Module>}
 */
export function load(source) {
  if (source !== undefined) return compile(source);
  // Bundlers know this very expression, and copy the file.
  packaged ??= compile(new URL("../graze.wasm", import.meta.url)).catch((error) => {
    packaged = undefined;
    throw error;
  });
  return packaged;
}

/** @param {WasmSource} source */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  try {
    return await WebAssembly.compile(await read(source));
  } catch (cause) {
    throw new Error(`graze: cannot load ${source}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/**
 * @param {string | URL} url
 * @returns {Promise<BufferSource>}
 */
async function read(url) {
  // Node's fetch reads no files, and an import of node:fs would trouble bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && String(url).startsWith("file:")) return files.readFile(new URL(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}
