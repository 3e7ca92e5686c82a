// Selecting, moving and reshaping.

import { ACCENT, PAPER } from "../../shared/palette.js";
import { changeEach, itemAt, reshaped } from "../model/edits.js";
import { sizeOf } from "../model/floor.js";
import { boxAround, distance, handlesOf, nearestOnPath, outlineOf } from "../model/outlines.js";
import { edited } from "../model/values.js";
import { drawHandles, highlight, selectedShapes } from "../view/marks.js";
import { snap, thingAt, thingsWithin } from "../view/picking.js";
import { allowedOffset, moveSelection } from "./selection.js";
import { drawSnap } from "./tool.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../model/edits.js").Ref} Ref
 * @typedef {import("../view/picking.js").Pointer} Pointer
 * @typedef {import("../view/picking.js").Shown} Shown
 * @typedef {import("../view/plan.js").Plan} Plan
 * @typedef {{draw: (plan: Plan, pointer: Pointer) => void, drop: (pointer: Pointer) => void}} Drag
 */

/** @param {Ref} ref */
const keyOf = ({ list, index }) => `${list}${index}`;

/** @param {Ref} ref */
const refOf = ({ list, index }) => ({ list, index });

/**
 * Only what is selected alone has handles.
 * @param {Editor} editor
 */
function soleShape(editor) {
  return editor.selection.length === 1 ? selectedShapes(editor)[0] : null;
}

/**
 * @param {Editor} editor
 * @param {Pointer} pointer
 */
function handleAt(editor, { at, reach }) {
  const shape = soleShape(editor);
  const distances = shape ? handlesOf(shape).map((handle) => distance(handle, at)) : [];
  return distances.indexOf(distances.reduce((a, b) => Math.min(a, b), reach));
}

/**
 * @param {Editor} editor
 * @param {number} handle
 * @returns {Drag}
 */
function reshaping(editor, handle) {
  const [ref] = editor.selection;
  const skip = (/** @type {Shown} */ wall, /** @type {number} */ corner) =>
    keyOf(wall) === keyOf(ref) && corner === handle;
  const target = (/** @type {Pointer} */ pointer) => {
    if (soleShape(editor)?.form !== "tiles") return snap(editor, pointer, { skip });
    const at = sizeOf(editor.map).map((side, n) =>
      Math.max(0, Math.min(Math.round(pointer.at[n]), side)),
    );
    return { at, joined: false };
  };
  const result = (/** @type {Pointer} */ pointer) =>
    reshaped(ref.list, itemAt(editor.map, ref), handle, target(pointer).at);
  return {
    draw(plan, pointer) {
      highlight(plan, [outlineOf(ref.list, result(pointer))]);
      drawSnap(plan, target(pointer));
    },
    drop: (pointer) => editor.commit(changeEach(editor.map, [ref], () => result(pointer))),
  };
}

/**
 * It is the corner nearest the pointer that snaps, so that walls can be moved to meet.
 * @param {Editor} editor
 * @param {Shown} held
 * @param {Pointer} start
 * @returns {Drag}
 */
function moving(editor, held, start) {
  const [anchor] = held.shape.points.toSorted(
    (a, b) => distance(a, start.at) - distance(b, start.at),
  );
  const selected = new Set(editor.selection.map(keyOf));
  const target = (/** @type {Pointer} */ pointer) => {
    const at = anchor.map((part, n) => part + pointer.at[n] - start.at[n]);
    const skip = (/** @type {Shown} */ wall) => held.list !== "walls" || selected.has(keyOf(wall));
    return snap(editor, { ...pointer, at }, { skip });
  };
  const offset = (/** @type {Pointer} */ pointer) =>
    target(pointer).at.map((part, n) => part - anchor[n]);
  return {
    draw(plan, pointer) {
      const [{ lens }, [x, y]] = [plan, allowedOffset(editor, offset(pointer))];
      plan.lens = { ...lens, x: lens.x - x, y: lens.y - y };
      highlight(plan, selectedShapes(editor));
      plan.lens = lens;
      if (target(pointer).joined) drawSnap(plan, target(pointer));
    },
    drop: (pointer) => moveSelection(editor, offset(pointer)),
  };
}

/**
 * @param {Editor} editor
 * @param {Pointer} start
 * @returns {Drag}
 */
function lassoing(editor, start) {
  return {
    draw(plan, { at }) {
      highlight(plan, start.shift ? selectedShapes(editor) : []);
      plan
        .area(boxAround([start.at, at]))
        .paint({ fill: `${ACCENT}18`, stroke: ACCENT, dash: [4, 3] });
    },
    drop({ at }) {
      const kept = start.shift ? editor.selection : [];
      const all = [...kept, ...thingsWithin(editor, boxAround([start.at, at]))];
      editor.select([...new Map(all.map((ref) => [keyOf(ref), refOf(ref)])).values()]);
    },
  };
}

/**
 * An area moves only once it is selected, so that a lasso can start over one.
 * @param {Editor} editor
 * @param {Pointer} start
 */
function beginDrag(editor, start) {
  if (start.shift) return lassoing(editor, start);
  const handle = handleAt(editor, start);
  if (handle >= 0) return reshaping(editor, handle);
  const held = thingAt(editor, start);
  if (!held) return lassoing(editor, start);
  if (!editor.selection.some((ref) => keyOf(ref) === keyOf(held))) {
    if (["tiles", "platforms", "regions"].includes(held.list)) return lassoing(editor, start);
    editor.select([refOf(held)]);
  }
  return moving(editor, held, start);
}

/**
 * @param {Editor} editor
 * @param {Pointer} pointer
 */
function click(editor, pointer) {
  if (!pointer.shift && handleAt(editor, pointer) >= 0) return;
  const thing = thingAt(editor, pointer);
  const others = editor.selection.filter((ref) => !thing || keyOf(ref) !== keyOf(thing));
  const clicked = thing ? [refOf(thing)] : [];
  if (!pointer.shift) editor.select(clicked);
  else editor.select(others.length < editor.selection.length ? others : [...others, ...clicked]);
}

/**
 * @param {Editor} editor
 * @param {Pointer} pointer
 */
function addOrRemoveCorner(editor, pointer) {
  const shape = soleShape(editor);
  if (shape?.form !== "path" || pointer.shift) return;
  const [handle, near] = [handleAt(editor, pointer), nearestOnPath(shape, pointer.at)];
  if (handle >= 0 ? shape.points.length <= (shape.closed ? 3 : 2) : near.distance > pointer.reach)
    return;
  const points =
    handle >= 0
      ? shape.points.toSpliced(handle, 1)
      : shape.points.toSpliced(near.segment + 1, 0, near.at);
  editor.commit(changeEach(editor.map, editor.selection, (item) => edited(item, { points })));
}

/**
 * @param {Editor} editor
 * @returns {import("./tool.js").Tool}
 */
export function selectTool(editor) {
  /** @type {{start: Pointer, drag?: Drag} | undefined} */
  let held;
  // A drag is of entries that another map may not have.
  editor.on("map", () => (held = undefined));
  return {
    name: "Select",
    key: "V",
    icon: "M3 2l10 5.5-4.5 1.3L6.5 13z",
    hint: "Click or drag a box to select; Shift adds. Drag to move. Double-click adds or removes a corner.",
    cursor: "default",
    press: (start) => (held = { start }),
    drag(pointer) {
      if (held && distance(held.start.at, pointer.at) > pointer.reach / 2) {
        held.drag ??= beginDrag(editor, held.start);
      }
    },
    release(pointer) {
      if (held?.drag) held.drag.drop(pointer);
      else if (held) click(editor, held.start);
      held = undefined;
    },
    doubleClick: (pointer) => addOrRemoveCorner(editor, pointer),
    cancel() {
      const began = held !== undefined;
      held = undefined;
      return began;
    },
    draw(plan, pointer) {
      if (held?.drag && pointer) return held.drag.draw(plan, pointer);
      highlight(plan, [(pointer && thingAt(editor, pointer)?.shape) ?? null], PAPER);
      highlight(plan, selectedShapes(editor));
      const shape = soleShape(editor);
      if (shape) drawHandles(plan, shape);
    },
  };
}
