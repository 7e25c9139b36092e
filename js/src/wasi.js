// The little of WASI, WebAssembly's system interface, that Go's runtime asks for.

const SUCCESS = 0;
const BAD_FILE = 8;

/**
 * Returns the imports for one instance. It has a clock and random numbers, and no
 * arguments, environment or files. What it prints becomes the error when it exits.
 * @param {() => ArrayBuffer} memory
 * @returns {WebAssembly.ModuleImports}
 */
export function systemInterface(memory) {
  let printed = "";
  const view = () => new DataView(memory());
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (address, length) => new Uint8Array(memory(), address >>> 0, length);
  /** @type {(address: number, value: number) => number} */
  const store = (address, value) => {
    view().setUint32(address >>> 0, value, true);
    return SUCCESS;
  };
  /** @type {(count: number, size: number) => number} */
  const emptyList = (count, size) => store(count, 0) | store(size, 0);

  return {
    args_get: () => SUCCESS,
    args_sizes_get: emptyList,
    environ_get: () => SUCCESS,
    environ_sizes_get: emptyList,
    sched_yield: () => SUCCESS,
    fd_close: () => BAD_FILE,
    fd_fdstat_get: () => BAD_FILE,
    fd_fdstat_set_flags: () => BAD_FILE,
    fd_prestat_get: () => BAD_FILE,
    fd_prestat_dir_name: () => BAD_FILE,
    /** @type {(subscriptions: number, events: number, count: number, ready: number) => number} */
    poll_oneoff: (_subscriptions, _events, _count, ready) => store(ready, 0),
    /** @type {(clock: number, precision: bigint, time: number) => number} */
    clock_time_get(_clock, _precision, time) {
      // Go takes a time of zero for a broken clock.
      view().setBigUint64(time >>> 0, BigInt(Math.round(performance.now() * 1e6) + 1), true);
      return SUCCESS;
    },
    /** @type {(address: number, length: number) => number} */
    random_get(address, length) {
      crypto.getRandomValues(bytes(address, length));
      return SUCCESS;
    },
    /** @type {(file: number, pieces: number, count: number, written: number) => number} */
    fd_write(_file, pieces, count, written) {
      let total = 0;
      for (let i = 0; i < count; i++) {
        const [address, length] = new Uint32Array(memory(), (pieces >>> 0) + 8 * i, 2);
        printed += new TextDecoder().decode(bytes(address, length));
        total += length;
      }
      return store(written, total);
    },
    proc_exit() {
      throw new Error(printed.split("\n\n")[0]);
    },
  };
}
