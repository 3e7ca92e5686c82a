// Rectangles, on the plan or in the picture.

/** @import {Box} from "./content.js" */

/** @type {(points: number[], margin?: number) => Box} */
export function boxOf(points, margin = 0) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let n = 0; n < points.length; n += 2) {
    box.left = Math.min(box.left, points[n] - margin);
    box.right = Math.max(box.right, points[n] + margin);
    box.top = Math.min(box.top, points[n + 1] - margin);
    box.bottom = Math.max(box.bottom, points[n + 1] + margin);
  }
  return box;
}

/** @type {(a: Box, b: Box) => boolean} */
export const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @type {(box: Box) => number} */
export const areaOf = (box) => (box.right - box.left) * (box.bottom - box.top);

/** @type {(a: Box, b: Box) => Box} */
export const unionOf = (a, b) => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});
