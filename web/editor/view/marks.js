// What is drawn over the map and is no part of it: the selection, and the checker's messages.

import { ACCENT, BAD, INK, PAPER } from "../../shared/palette.js";
import { boxesMeet, distance, handlesOf, outlinesOf } from "../model/outlines.js";

/**
 * @typedef {import("./plan.js").Plan} Plan
 * @typedef {import("../editor.js").Editor} Editor
 */

const MOST_HIGHLIGHTED = 3000;
/** With more findings than this, only the one under the pointer is spelt out. */
const MOST_SPELT = 3;

/**
 * @param {Plan} plan
 * @param {(import("../model/outlines.js").Outline | null)[]} shapes
 */
export function highlight(plan, shapes, colour = ACCENT) {
  const { box } = plan;
  const shown = shapes.filter((shape) => shape !== null).filter((shape) => boxesMeet(shape, box));
  // Of a great many, a sample shows where they are.
  const stride = Math.ceil(shown.length / MOST_HIGHLIGHTED);
  for (let n = 0; n < shown.length; n += stride) plan.shape(shown[n]);
  const few = shown.length < MOST_HIGHLIGHTED / 10;
  plan.paint(
    few ? { stroke: colour, width: 1.5, rim: `${colour}55`, rimWidth: 12 } : { stroke: colour },
  );
}

/**
 * @param {Plan} plan
 * @param {import("../model/outlines.js").Outline} shape
 */
export function drawHandles(plan, shape) {
  const { box } = plan;
  const shown = handlesOf(shape).filter(([x, y]) =>
    boxesMeet({ left: x, right: x, top: y, bottom: y }, box),
  );
  for (const handle of shown.slice(0, MOST_HIGHLIGHTED)) plan.dot(handle, 4.5);
  plan.paint({ fill: PAPER, stroke: INK, width: 1.5 });
}

/** @param {Editor} editor */
export function selectedShapes({ map, selection }) {
  return selection.map(({ list, index }) => outlinesOf(map, list)[index]);
}

/**
 * @param {Plan} plan
 * @param {Editor} editor
 * @param {import("./picking.js").Pointer | undefined} pointer
 */
export function drawFindings(plan, { findings }, pointer) {
  for (const { at, fault, field, text } of findings) {
    if (!at) continue;
    const colour = fault ? BAD : ACCENT;
    plan.dot(at, 13).paint({ stroke: colour, width: 2, rim: INK });
    const isPlace = !field || ["at", "points"].includes(field);
    const cause = (isPlace ? "" : `${field}: `) + text.split("; ")[0];
    const pointedAt = pointer && distance(pointer.at, at) < 2.5 * pointer.reach;
    plan.label(pointedAt || findings.length <= MOST_SPELT ? cause : "!", at, colour, 26);
  }
}
