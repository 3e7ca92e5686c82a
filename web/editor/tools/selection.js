// What can be done to whatever is selected.

import { append, changeEach, itemAt, moved } from "../model/edits.js";
import { sizeOf } from "../model/floor.js";
import { listOf } from "../model/values.js";
import { selectedShapes } from "../view/marks.js";
import { thingsWithin } from "../view/picking.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../model/outlines.js").Point} Point
 */

/**
 * As near `offset` as the selection can move: rectangles of tiles stay whole, and on the map.
 * @param {Editor} editor
 * @param {Point} offset
 */
export function allowedOffset(editor, offset) {
  const [width, height] = sizeOf(editor.map);
  let [x, y] = offset;
  for (const shape of selectedShapes(editor)) {
    if (shape?.form !== "tiles") continue;
    x = Math.max(-shape.left, Math.min(Math.round(x), width - shape.right));
    y = Math.max(-shape.top, Math.min(Math.round(y), height - shape.bottom));
  }
  return [x, y];
}

/**
 * @param {Editor} editor
 * @param {Point} offset
 */
export function moveSelection(editor, offset) {
  const allowed = allowedOffset(editor, offset);
  editor.commit(
    changeEach(editor.map, editor.selection, (item, list) => moved(list, item, allowed)),
  );
}

/**
 * By one step of the grid.
 * @param {Editor} editor
 * @param {Point} way
 */
export function nudgeSelection(editor, way) {
  const step = selectedShapes(editor).some((shape) => shape?.form === "tiles")
    ? 1
    : editor.options.step;
  moveSelection(
    editor,
    way.map((part) => part * step),
  );
}

/** @param {Editor} editor */
export function deleteSelection(editor) {
  editor.commit(
    changeEach(editor.map, editor.selection, () => undefined),
    [],
  );
}

/** @param {Editor} editor */
export function duplicateSelection(editor) {
  const offset = allowedOffset(editor, [1, 1]);
  let { map } = editor;
  const selection = [...new Set(editor.selection.map(({ list }) => list))].flatMap((list) => {
    const first = listOf(map, list).length;
    const copies = editor.selection
      .filter((ref) => ref.list === list)
      .map((ref) => moved(list, itemAt(map, ref), offset));
    map = append(map, list, copies);
    return copies.map((_, n) => ({ list, index: first + n }));
  });
  editor.commit(map, selection);
}

/** @param {Editor} editor */
export function selectAll(editor) {
  const everywhere = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
  editor.select(thingsWithin(editor, everywhere).map(({ list, index }) => ({ list, index })));
}
