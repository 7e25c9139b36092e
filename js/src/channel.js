/** @import { Element, Vec3 } from "../types/index.js" */
import { kindName } from "./results.js";
import { systemInterface } from "./wasi.js";

// Sizes of a request, in numbers. The greatest leaves room for the index in the
// 4 GiB that WebAssembly can address.
const USUAL_REQUEST = 1 << 10;
const LARGE_REQUEST = 1 << 18;
const GREATEST_REQUEST = 1 << 26;

/** About how many bytes a request's number takes, with its share of a geometry and its index. */
const HEAP_PER_NUMBER = 28;
/** After so many calls that each grew the memory, it is grown by half at once. */
const SMALL_GROWTHS = 4;

/** @typedef {Record<string, (count?: number) => number>} Exports */

/**
 * A Channel is one running copy of ../wasm, and the numbers that pass to and from it:
 * `begin`, write the arguments, `call`, read the results.
 */
export class Channel {
  /** @type {Exports} */
  #exports = {};
  /** @type {WebAssembly.Memory | undefined} */
  #memory;
  /** All of the memory. The positions below count from its start. */
  #numbers = new Float64Array();
  #requestStart = 0;
  #requestEnd = 0;
  #position = 0;
  #growths = 0;

  /** Why there can be no request now. */
  #refusal = "";
  /** @type {{ error: unknown } | undefined} What the filter threw. */
  #thrown;
  /** @type {((element: Element) => unknown) | undefined} The filter of the current request. */
  accept;

  /** @param {WebAssembly.Module} module */
  static async open(module) {
    const channel = new Channel();
    const { exports } = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: systemInterface(() => channel.#buffer()),
      graze: { accept: channel.#accepts.bind(channel) },
    });
    channel.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    channel.#exports = /** @type {Exports} */ (exports);
    channel.#exports._initialize();
    channel.#resize(USUAL_REQUEST);
    return channel;
  }

  /**
   * Lets go of the instance. That is the only way in which WebAssembly returns memory.
   * @param {string} reason
   */
  close(reason) {
    this.#refusal = reason;
    this.#exports = {};
    this.#memory = this.accept = undefined;
    this.#numbers = new Float64Array();
  }

  begin() {
    if (this.#refusal) throw new Error(`graze: ${this.#refusal}`);
    this.#position = this.#requestStart;
    if (this.#requestEnd - this.#requestStart > USUAL_REQUEST) this.#resize(USUAL_REQUEST);
    if (this.#growths >= SMALL_GROWTHS) this.#growHeap(this.#numbers.byteLength / 2);
    return this;
  }

  /** @param {number} value */
  write(value) {
    this.reserve(1);
    this.#numbers[this.#position++] = value;
    return this;
  }

  /** @param {ArrayLike<number>} values */
  writeAll(values) {
    this.reserve(values.length);
    this.#numbers.set(values, this.#position);
    this.#position += values.length;
    return this;
  }

  /** @param {ArrayLike<number>} values */
  writeList(values) {
    return this.write(values.length).writeAll(values);
  }

  /**
   * Calls an export, and returns how many results it has.
   * @param {string} name
   */
  call(name) {
    this.#position = this.#run(name);
    const count = this.read();
    const thrown = this.#thrown;
    this.#thrown = this.accept = undefined;
    if (thrown) throw thrown.error;
    if (count >= 0) return count;
    const text = new TextDecoder().decode(Uint8Array.from({ length: -count }, () => this.read()));
    throw new Error(`graze: ${text.replace(/^graze: /, "").replace("use geom.RowMajor", "transpose it")}`);
  }

  read() {
    return this.#numbers[this.#position++];
  }

  /** @returns {Vec3} */
  readVector() {
    return [this.read(), this.read(), this.read()];
  }

  /**
   * Makes room for so many more numbers. One call for all of a large request saves copying it.
   * @param {number} count
   */
  reserve(count) {
    if (this.#position + count <= this.#requestEnd) return;
    const needed = this.#position - this.#requestStart + count;
    if (needed > GREATEST_REQUEST) {
      throw new RangeError(`graze: one call takes at most ${GREATEST_REQUEST} numbers, not ${needed}`);
    }
    if (needed > LARGE_REQUEST) this.#growHeap(HEAP_PER_NUMBER * needed);
    this.#resize(needed + USUAL_REQUEST);
  }

  /** @param {number} bytes */
  #growHeap(bytes) {
    // Near the end of the address space, room to spare may be more than there is.
    if (this.#numbers.byteLength + bytes < 2 ** 31) this.#run("growHeap", bytes);
    this.#growths = 0;
  }

  /** @param {number} count */
  #resize(count) {
    const written = this.#position - this.#requestStart;
    this.#requestStart = this.#run("resize", count);
    this.#requestEnd = this.#requestStart + count;
    this.#position = this.#requestStart + written;
  }

  /**
   * Returns the position of what an export points to.
   * @param {string} name
   * @param {number} [argument]
   */
  #run(name, argument) {
    this.#refusal = "a filter must not use its own scene";
    let address;
    try {
      address = this.#exports[name](argument) >>> 0;
    } catch (cause) {
      // Go cannot go on from the middle of a call.
      this.close(`the scene has failed: ${/** @type {Error} */ (cause).message}`);
      throw new Error(`graze: ${this.#refusal}`, { cause });
    }
    if (!this.#memory) throw new Error(`graze: ${this.#refusal}`);
    this.#refusal = "";
    // When the memory grows, its old views become empty.
    if (this.#numbers.length === 0) {
      this.#numbers = new Float64Array(this.#buffer());
      this.#growths++;
    }
    return address / Float64Array.BYTES_PER_ELEMENT;
  }

  #buffer() {
    if (!this.#memory) throw new Error(this.#refusal);
    return this.#memory.buffer;
  }

  /** @type {(shape: number, kind: number, line: number, segment: number) => boolean} */
  #accepts(shape, kind, line, segment) {
    try {
      return !this.#thrown && Boolean(this.accept?.({ shape, kind: kindName(kind), line, segment }));
    } catch (error) {
      // It must not unwind Go's stack, so it waits for the query to end.
      this.#thrown = { error };
      return false;
    }
  }
}
