// Drawing walls, and cutting them.

import { ACCENT, BAD, INK } from "../../shared/palette.js";
import { append, split } from "../model/edits.js";
import { distance, nearestOnPath } from "../model/outlines.js";
import { PRESETS, idFor, presetOf } from "../model/presets.js";
import { tidy } from "../model/values.js";
import { settingsSubject, form } from "../panels/form.js";
import { presetPicker, traitNames } from "../panels/preset_picker.js";
import { lookOf } from "../view/looks.js";
import { edgeAt, snap } from "../view/picking.js";
import { manyPoints, twoPoints } from "./tool.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../model/outlines.js").Point} Point
 * @typedef {import("../model/values.js").Item} Item
 * @typedef {import("../view/plan.js").Plan} Plan
 * @typedef {import("./tool.js").Tool} Tool
 */

/** What the next wall will be like. */
class Pen {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.subject = settingsSubject(editor, { ...PRESETS[0].fields });
  }

  /** @param {Item} shape */
  add(shape) {
    const { editor, subject } = this;
    const preset = presetOf(editor.map, subject.value, traitNames(editor));
    const id = idFor(subject.value.material ?? preset?.name ?? "wall");
    editor.commit(append(editor.map, "walls", [{ id, ...shape, ...subject.value }]), []);
  }

  /**
   * Paints the present path as the wall will look, and tells a length.
   * @param {Plan} plan
   * @param {Point[]} points The length is between the last two.
   */
  sketch(plan, points) {
    const [from, to = from] = points.slice(-2);
    plan.paint({ ...lookOf(this.editor.map, this.subject.value), fill: undefined, rim: INK });
    plan.label(String(+distance(from, to).toFixed(3)), to, ACCENT, 22);
  }

  settings() {
    const { editor, subject } = this;
    const wanted = ["material", ...traitNames(editor)];
    const fields = editor.fieldsOf("walls").filter(({ name }) => wanted.includes(name));
    // A material that is chosen must not be overridden by what is left of a preset.
    const change = (/** @type {(wall: Item) => Item} */ edit) =>
      subject.change((old) => {
        const wall = edit(old);
        return wall.material && wall.material !== old.material ? { material: wall.material } : wall;
      });
    return [presetPicker(editor, subject), form(editor, fields, { ...subject, change })];
  }
}

/**
 * Where a click would cut: at a corner or on the grid, if either is on the wall and near.
 * @param {Editor} editor
 * @param {import("../view/picking.js").Pointer} pointer
 */
function cutAt(editor, pointer) {
  const wall = edgeAt(editor, "walls", pointer);
  if (wall?.shape.form !== "path") return undefined;
  const snapped = nearestOnPath(wall.shape, snap(editor, pointer).at);
  const cut = snapped.distance < 1e-6 ? snapped : nearestOnPath(wall.shape, pointer.at);
  const corner = wall.shape.points.find((point) => distance(point, cut.at) < 1e-5);
  return { index: wall.index, segment: cut.segment, at: corner ?? cut.at };
}

/**
 * @param {Editor} editor
 * @returns {Tool}
 */
function splitTool(editor) {
  return {
    name: "Split",
    key: "X",
    icon: "M1.5 8H6M10 8h4.5M9.5 3l-3 10",
    hint: "Click a line to cut it in two, or a ring to open it. Each piece breaks and opens alone.",
    press(pointer) {
      const cut = cutAt(editor, pointer);
      if (cut) editor.commit(split(editor.map, cut.index, cut.segment, cut.at), []);
    },
    draw(plan, pointer) {
      const cut = pointer && cutAt(editor, pointer);
      if (cut) plan.dot(cut.at, 6).paint({ stroke: BAD, width: 2, rim: INK });
    },
  };
}

/**
 * @param {Editor} editor
 * @returns {Tool[]}
 */
export function wallTools(editor) {
  const pen = new Pen(editor);
  const settings = () => pen.settings();
  const line = {
    name: "Line",
    key: "L",
    icon: "M3 13L13 3",
    hint: "Drag, or click each end. Alt holds off snapping.",
    ...twoPoints(
      editor,
      (from, to) => pen.add({ points: [from, to] }),
      (plan, from, to) => pen.sketch(plan.line([from, to]), [from, to]),
    ),
  };
  const polyline = {
    name: "Polyline",
    key: "P",
    icon: "M2 13l3-9 5 7 4-8",
    hint: "Click each corner. Enter or a double click ends it, and the first corner closes it.",
    ...manyPoints(
      editor,
      (points, closed) => pen.add(closed ? { points, closed } : { points }),
      (plan, points) => pen.sketch(plan.line(points), points),
    ),
  };
  const circle = {
    name: "Circle",
    key: "C",
    icon: "M2.5 8a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
    hint: "Drag from the centre outwards.",
    ...twoPoints(
      editor,
      (from, to) => pen.add({ circle: [...from, tidy(distance(from, to))] }),
      (plan, from, to) =>
        pen.sketch(plan.dot(from, distance(from, to) * plan.lens.scale), [from, to]),
    ),
  };
  return [...[line, polyline, circle].map((tool) => ({ ...tool, settings })), splitTool(editor)];
}
