// Checks of arguments. Each returns the value, or throws an error that names it.

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (isList(value)) return `an array of ${value.length}`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** @type {(name: string, expected: string, value: unknown) => TypeError} */
export const mismatch = (name, expected, value) =>
  new TypeError(`graze: ${name} must be ${expected}, not ${describe(value)}`);

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<any>}
 */
function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** @type {(name: string, value: unknown) => number} */
export function finite(name, value) {
  if (!Number.isFinite(value)) throw mismatch(name, "a finite number", value);
  return /** @type {number} */ (value);
}

/**
 * A size may be infinite.
 * @type {(name: string, value: unknown) => number}
 */
export function size(name, value) {
  if (typeof value !== "number" || !(value >= 0)) throw mismatch(name, "a number, 0 or more", value);
  return value;
}

/** @type {(name: string, value: unknown) => number} */
export function whole(name, value) {
  if (!Number.isSafeInteger(value) || Number(value) < 0) throw mismatch(name, "a whole number, 0 or more", value);
  return /** @type {number} */ (value);
}

/**
 * Returns 1 or 0.
 * @type {(name: string, value: unknown) => number}
 */
export function flag(name, value = false) {
  if (typeof value !== "boolean") throw mismatch(name, "true or false", value);
  return value ? 1 : 0;
}

/**
 * Returns the value's place among the choices.
 * @type {(name: string, value: unknown, choices: readonly unknown[]) => number}
 */
export function choice(name, value, choices) {
  const index = choices.indexOf(value);
  if (index < 0) throw mismatch(name, `one of ${choices.map(describe).join(", ")}`, value);
  return index;
}

/**
 * @template T
 * @param {string} name
 * @param {ArrayLike<T> | undefined} value
 * @returns {ArrayLike<T>}
 */
export function list(name, value) {
  if (!isList(value)) throw mismatch(name, "an array", value);
  return value;
}

/**
 * A list of numbers, in groups of the given size.
 * @type {(name: string, value: ArrayLike<number> | undefined, group?: number) => ArrayLike<number>}
 */
export function numbers(name, value, group = 1) {
  const values = list(name, value);
  // A typed array's first element speaks for the rest.
  const suspects = Array.isArray(values) ? values.length : Math.min(values.length, 1);
  for (let i = 0; i < suspects; i++) {
    if (typeof values[i] !== "number") throw mismatch(`${name}[${i}]`, "a number", values[i]);
  }
  if (values.length % group !== 0) throw mismatch(`the length of ${name}`, `a multiple of ${group}`, values.length);
  return values;
}

/**
 * So many finite numbers: a vector or a matrix.
 * @type {(name: string, value: unknown, count: number) => ArrayLike<number>}
 */
export function tuple(name, value, count) {
  if (!isList(value) || value.length !== count) throw mismatch(name, `an array of ${count} numbers`, value);
  for (let i = 0; i < count; i++) {
    if (!Number.isFinite(value[i])) throw mismatch(`${name}[${i}]`, "a finite number", value[i]);
  }
  return value;
}

/** @type {(name: string, value: unknown) => ArrayLike<number>} */
export function direction(name, value) {
  const v = tuple(name, value, 3);
  if (v[0] === 0 && v[1] === 0 && v[2] === 0) throw new TypeError(`graze: ${name} must not be zero`);
  return v;
}

/**
 * An object with no keys but these, so that a misspelt one is not ignored.
 * @type {(name: string, value: unknown, known: readonly string[]) => void}
 */
export function keys(name, value, known) {
  if (typeof value !== "object" || value === null || isList(value)) throw mismatch(name, "an object", value);
  for (const key in value) {
    if (!known.includes(key)) throw new TypeError(`graze: unknown key "${key}" in ${name}; the keys are ${known.join(", ")}`);
  }
}
