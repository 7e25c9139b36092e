import assert from "node:assert/strict";

/** Asserts that two values are the same, but for rounding in their numbers. */
export function near(got, want, tolerance = 1e-9) {
  const snap = (a, b) => {
    if (typeof a === "number") return Math.abs(a - b) <= tolerance ? b : a;
    if (Array.isArray(a)) return a.map((value, i) => snap(value, b?.[i]));
    return a?.constructor === Object ? Object.fromEntries(Object.keys(a).map((key) => [key, snap(a[key], b?.[key])])) : a;
  };
  assert.deepEqual(snap(got, want), want);
}

/** Returns a generator of numbers between 0 and 1. */
export const random = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;
