// Go keeps the file and line of every instruction for stack traces, even under
// -ldflags=-s. This removes them, and leaves what the garbage collector needs and
// the names of functions. The layout is that of pcHeader in Go's runtime/symtab.go,
// and of _func in runtime/runtime2.go.

/** The version of the layout, and then the sizes of an instruction and a pointer. */
const HEADER = Buffer.from([0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8]);

/** The offsets of a function's fields. */
const FUNC = { name: 4, pcsp: 16, pcfile: 20, pcln: 24, npcdata: 28, cuOffset: 32, startLine: 36, nfuncdata: 43, pcdata: 44 };

// Which of a function's tables describe inlined calls and the values of arguments; see internal/abi/symtab.go.
const TRACE_PCDATA = [2, 3];
const TRACE_FUNCDATA = [3, 5, 6];
const NO_FUNCDATA = 0xffffffff;

/** @param {Buffer} memory */
export function stripLineNumbers(memory) {
  const header = memory.indexOf(HEADER);
  if (header < 0) throw new Error("this version of Go has a table of functions that strip.js does not know");
  /** @param {number} i */
  const field = (i) => memory.readUInt32LE(header + 8 * i);
  const [names, files, tables, functions] = [4, 5, 7, 8].map((i) => header + field(i));

  const old = Buffer.from(memory);
  memory.fill(0, names, functions);

  /** @type {Map<number, number>} Where each table that is kept has gone. Offset 0 means none. */
  const moved = new Map([[0, 0]]);
  let tablesEnd = 1;
  /** @param {number} at The address of a table's offset. */
  const keepTable = (at) => {
    const offset = old.readUInt32LE(at);
    if (!moved.has(offset)) {
      moved.set(offset, tablesEnd);
      tablesEnd += old.copy(memory, tables + tablesEnd, tables + offset, endOfTable(old, tables + offset));
    }
    memory.writeUInt32LE(Number(moved.get(offset)), at);
  };

  for (let i = 0; i < field(1); i++) {
    const func = functions + old.readUInt32LE(functions + 8 * i + 4);
    const name = names + old.readUInt32LE(func + FUNC.name);
    old.copy(memory, name, name, Math.min(old.indexOf(0, name), files));
    for (const offset of [FUNC.pcfile, FUNC.pcln, FUNC.cuOffset, FUNC.startLine]) memory.writeUInt32LE(0, func + offset);
    keepTable(func + FUNC.pcsp);

    let at = func + FUNC.pcdata;
    for (let k = 0; k < old.readUInt32LE(func + FUNC.npcdata); k++, at += 4) {
      if (TRACE_PCDATA.includes(k)) memory.writeUInt32LE(0, at);
      else keepTable(at);
    }
    for (let k = 0; k < old[func + FUNC.nfuncdata]; k++, at += 4) {
      if (TRACE_FUNCDATA.includes(k)) memory.writeUInt32LE(NO_FUNCDATA, at);
    }
  }
}

/**
 * A table is pairs of varints, up to a zero in place of any pair but the first.
 * @type {(memory: Buffer, start: number) => number}
 */
function endOfTable(memory, start) {
  let at = start;
  do {
    while (memory[at++] >= 128);
    while (memory[at++] >= 128);
  } while (memory[at] !== 0);
  return at + 1;
}
