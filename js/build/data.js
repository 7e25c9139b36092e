// Go's linker cuts a module's data at every run of eight zeros, into some 50,000
// segments. Their headers compress far worse than the zeros that they stand for.

const HEADER_BYTES = 8;
const DATA_SECTION = 11;
const [ACTIVE, I32_CONST, END] = [0x00, 0x41, 0x0b];

/**
 * Returns a WebAssembly module with its data as one segment, after an edit.
 * @param {Buffer} module
 * @param {(memory: Buffer) => void} edit It is given the memory as the module starts with it.
 */
export function rewriteData(module, edit) {
  let position = HEADER_BYTES;
  /** Reads a number in LEB128 that is not negative. */
  const read = () => {
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = module.readUInt8(position++);
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
  };
  /** @param {number} byte */
  const expect = (byte) => {
    if (module[position++] !== byte) throw new Error(`unexpected data segment at byte ${position - 1}`);
  };

  while (module[position++] !== DATA_SECTION) {
    const size = read();
    position += size;
  }
  const before = module.subarray(0, position);
  read(); // the section's size

  const segments = Array.from({ length: read() }, () => {
    expect(ACTIVE);
    expect(I32_CONST);
    const address = read();
    expect(END);
    const size = read();
    position += size;
    return { address, bytes: module.subarray(position - size, position) };
  });
  const memory = Buffer.alloc(segments.reduce((end, { address, bytes }) => Math.max(end, address + bytes.length), 0));
  for (const { address, bytes } of segments) memory.set(bytes, address);
  edit(memory);

  const data = Buffer.concat([encode(1), Buffer.from([ACTIVE, I32_CONST, 0, END]), encode(memory.length), memory]);
  return Buffer.concat([before, encode(data.length), data, module.subarray(position)]);
}

/**
 * Writes a 32-bit number as five bytes of LEB128.
 * @param {number} value
 */
const encode = (value) => Buffer.from([0, 7, 14, 21, 28].map((shift) => ((value >>> shift) & 127) | (shift < 28 ? 128 : 0)));
