// Arithmetic that JavaScript lacks.

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * `a` modulo `b`, never negative.
 * @param {number} a
 * @param {number} b
 */
export function mod(a, b) {
  return ((a % b) + b) % b;
}
