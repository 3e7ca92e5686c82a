// Putting down platforms, regions, spawns and props.

import { ACCENT, INK } from "../../shared/palette.js";
import { append } from "../model/edits.js";
import { areaOf, distance } from "../model/outlines.js";
import { tidy } from "../model/values.js";
import { form, settingsSubject } from "../panels/form.js";
import { snap } from "../view/picking.js";
import { manyPoints, oneOf, tileRectangle, twoPoints } from "./tool.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../model/values.js").Item} Item
 * @typedef {import("../view/picking.js").Pointer} Pointer
 * @typedef {import("./tool.js").Tool} Tool
 */

const DRAWN_FIELDS = ["at", "size", "points", "circle"];
const SKETCH = { fill: `${ACCENT}30`, stroke: ACCENT, width: 1.5 };

/**
 * The settings for new entries of a list: every field but those that are drawn.
 * @param {Editor} editor
 * @param {string} list
 * @param {Item} start
 */
function stamp(editor, list, start) {
  const subject = settingsSubject(editor, start);
  const all = editor.fieldsOf(list);
  return {
    settings: () => [
      form(
        editor,
        all.filter(({ name }) => !DRAWN_FIELDS.includes(name)),
        subject,
      ),
    ],
    add(/** @type {Item} */ shape) {
      const given = { ...subject.value, ...shape };
      const members = all
        .filter(({ name }) => name in given)
        .map(({ name }) => [name, given[name]]);
      editor.commit(append(editor.map, list, [Object.fromEntries(members)]), []);
    },
  };
}

/**
 * @param {Editor} editor
 * @returns {Tool}
 */
export function platformTool(editor) {
  const { settings, add } = stamp(editor, "platforms", { bottom: 1.75, top: 2 });
  return {
    name: "Platform",
    key: "F",
    icon: "M1.5 4h13v3h-13zM4 7v6M12 7v6",
    hint: "Drag a rectangle for a bridge, a roof or a storey.",
    settings,
    ...tileRectangle(editor, (box) => add(areaOf(box))),
  };
}

/**
 * @param {Editor} editor
 * @returns {Tool}
 */
function regionTool(editor) {
  const { settings, add } = stamp(editor, "regions", { name: "region" });
  /** @type {Record<string, import("./tool.js").Gesture>} */
  const gestures = {
    rectangle: tileRectangle(editor, (box) => add(areaOf(box))),
    polygon: manyPoints(
      editor,
      (points) => points.length > 2 && add({ points }),
      (plan, points) => plan.line([...points, points[0]]).paint(SKETCH),
    ),
    circle: twoPoints(
      editor,
      (from, to) => add({ circle: [...from, tidy(distance(from, to))] }),
      (plan, from, to) => plan.dot(from, distance(from, to) * plan.lens.scale).paint(SKETCH),
    ),
  };
  const choices = Object.keys(gestures);
  const shape = {
    name: "shape",
    type: "choice",
    help: "What to draw.",
    choices,
    usual: choices[0],
  };
  const how = settingsSubject(editor, {});
  return {
    name: "Region",
    key: "A",
    icon: "M4 14V2.5l8.5 3L4 8.5",
    hint: "Drag a rectangle or a circle, or click a polygon's corners. Game modes know it by its name.",
    settings: () => [form(editor, [shape], how), ...settings()],
    ...oneOf(() => gestures[how.value.shape ?? choices[0]], Object.values(gestures)),
  };
}

/**
 * On the grid, a body stands in the middle of a tile.
 * @param {Editor} editor
 * @param {string} list
 * @param {Item} start
 */
function spots(editor, list, start) {
  const { settings, add } = stamp(editor, list, start);
  const spot = (/** @type {Pointer} */ pointer) =>
    editor.options.grid && !pointer.free
      ? pointer.at.map((part) => Math.floor(part) + 0.5)
      : snap(editor, { ...pointer, free: true }).at;
  /** @type {import("./tool.js").Gesture} */
  const gesture = {
    press: (pointer) => add({ at: spot(pointer) }),
    draw: (plan, pointer) =>
      pointer && plan.dot(spot(pointer), 0.35 * plan.lens.scale).paint({ ...SKETCH, rim: INK }),
  };
  return { settings, ...gesture };
}

/**
 * @param {Editor} editor
 * @returns {Tool[]}
 */
export function placeTools(editor) {
  const spawn = {
    name: "Spawn",
    key: "S",
    icon: "M5.5 5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M3 14c0-5.5 10-5.5 10 0",
    hint: "Click where units enter.",
    ...spots(editor, "spawns", { team: 0 }),
  };
  const prop = {
    name: "Prop",
    key: "O",
    icon: "M8 2l5.5 3v6L8 14l-5.5-3V5zM2.5 5L8 8l5.5-3M8 8v6",
    hint: "Click to put down a body that nobody commands.",
    ...spots(editor, "props", { type: editor.about.units.at(-1) ?? "crate" }),
  };
  return [spawn, prop, regionTool(editor)];
}
