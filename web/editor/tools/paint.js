// Painting the floor: heights, slopes, blocked tiles and modifiers.

import { ACCENT } from "../../shared/palette.js";
import { floorOf } from "../model/floor.js";
import { centreOf, distance } from "../model/outlines.js";
import { namesIn, tidy } from "../model/values.js";
import { catalogPanel } from "../panels/catalog.js";
import { form, settingsSubject } from "../panels/form.js";
import { oneOf, sketchTiles, tileRectangle, tilesUnder } from "./tool.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../backend.js").Field} Field
 * @typedef {import("../model/floor.js").Surface} Surface
 * @typedef {import("../model/outlines.js").Box} Box
 * @typedef {import("../model/outlines.js").Point} Point
 * @typedef {import("../model/values.js").Item} Item
 * @typedef {import("./tool.js").Tool} Tool
 */

/** @type {Field} */
const BRUSH = {
  name: "brush",
  type: "choice",
  help: "Its side, in tiles.",
  choices: ["1", "2", "3", "5", "9"],
  usual: "1",
};

/** @type {Record<string, Point>} */
const WAYS = { right: [1, 0], left: [-1, 0], down: [0, 1], up: [0, -1] };

/** @type {Field[]} */
const SLOPE = [
  { name: "from", type: "number", help: "The height at the edge where it starts.", usual: 0 },
  { name: "to", type: "number", help: "The height at the edge where it ends.", usual: 1 },
  {
    name: "towards",
    type: "choice",
    help: "The way that it runs.",
    choices: ["as dragged", ...Object.keys(WAYS)],
    usual: "as dragged",
  },
];

/**
 * @param {Editor} editor
 * @param {Box[]} boxes
 * @param {(surface: Surface) => Surface} change
 */
function paint(editor, boxes, change) {
  const floor = floorOf(editor.map);
  /** @type {Set<number>} */
  const tiles = new Set();
  for (const { left, top, right, bottom } of boxes) {
    for (let j = top; j < bottom; j++)
      for (let i = left; i < right; i++) tiles.add(j * floor.width + i);
  }
  editor.commit(floor.paint(editor.map, tiles, change), []);
}

/**
 * @param {Item} changes
 * @returns {(surface: Surface) => Surface}
 */
const setting = (changes) => (surface) => ({
  ...surface,
  fields: { ...surface.fields, ...changes },
});

/**
 * A stroke or, with Shift, a rectangle.
 * @param {Editor} editor
 * @param {() => number} side
 * @param {(boxes: Box[]) => void} done
 * @returns {import("./tool.js").Gesture}
 */
function brush(editor, side, done) {
  /** @type {Point[]} */
  const trail = [];
  const dabs = (/** @type {Point[]} */ points) => {
    const boxes = points.flatMap((at) => tilesUnder(editor, [at], side()) ?? []);
    return [...new Map(boxes.map((box) => [Object.values(box).join(), box])).values()];
  };
  /** @type {import("./tool.js").Gesture} */
  const stroke = {
    cancel: () => trail.splice(0).length > 0,
    press: ({ at }) => trail.push(at),
    drag({ at }) {
      const from = trail.at(-1) ?? at;
      const steps = Math.ceil(2 * distance(from, at));
      for (let n = 1; n <= steps; n++)
        trail.push(from.map((part, axis) => part + ((at[axis] - part) * n) / steps));
    },
    release: () => done(dabs(trail.splice(0))),
    draw(plan, pointer) {
      for (const box of dabs(trail)) plan.area(box);
      plan.paint({ fill: `${ACCENT}55` });
      sketchTiles(plan, pointer && dabs([pointer.at])[0]);
    },
  };
  const rectangle = tileRectangle(editor, (box) => done([box]));
  let chosen = stroke;
  return {
    ...oneOf(() => chosen, [stroke, rectangle]),
    press: (pointer) => (chosen = pointer.shift ? rectangle : stroke).press(pointer),
    release(pointer) {
      chosen.release?.(pointer);
      chosen = stroke;
    },
  };
}

/**
 * @param {Editor} editor
 * @param {{name: string, key: string, icon: string, does: string}} face
 * @param {Item} start The fields of a tile that it asks for, and their first values.
 * @param {(value: Item) => (surface: Surface) => Surface} change
 */
function brushTool(editor, { does, ...face }, start, change) {
  const subject = settingsSubject(editor, start);
  const fields = editor.fieldsOf("tiles").filter(({ name }) => name in start);
  const side = () => Number(subject.value.brush ?? 1);
  return {
    ...face,
    ...brush(editor, side, (boxes) => paint(editor, boxes, change(subject.value))),
    subject,
    hint: `Drag to ${does}. Shift drags a rectangle.`,
    settings: () => [form(editor, [...fields, BRUSH], subject)],
  };
}

/**
 * @param {Editor} editor
 * @returns {Tool}
 */
function modifierTool(editor) {
  const { subject, ...tool } = brushTool(
    editor,
    {
      name: "Modifier",
      key: "M",
      icon: "M8 2c3 4 4.5 5.5 4.5 8a4.5 4 0 0 1-9 0c0-2.5 1.5-4 4.5-8z",
      does: "paint a modifier and a path's cost",
    },
    { modifier: namesIn(editor.map, "modifiers")[0], cost: undefined },
    ({ modifier, cost }) => setting({ modifier, cost }),
  );
  const choose = (/** @type {string} */ modifier) =>
    subject.change((value) => ({ ...value, modifier }));
  return {
    ...tool,
    settings: () => [...tool.settings(), catalogPanel(editor, "modifiers", choose)],
  };
}

/**
 * @param {Editor} editor
 * @returns {Tool}
 */
function slopeTool(editor) {
  const subject = settingsSubject(editor, {});
  const lay = (/** @type {Box} */ box, /** @type {Point} */ [x, y]) => {
    const { from = 0, to = 1, towards } = subject.value;
    const way =
      WAYS[towards] ?? (Math.abs(x) >= Math.abs(y) ? [x < 0 ? -1 : 1, 0] : [0, Math.sign(y)]);
    const run = way[0] ? box.right - box.left : box.bottom - box.top;
    const slope = from === to ? undefined : way.map((part) => tidy((part * (to - from)) / run));
    const changes = { kind: undefined, height: tidy((from + to) / 2), slope };
    paint(editor, [box], (surface) => ({ ...setting(changes)(surface), centre: centreOf(box) }));
  };
  return {
    name: "Slope",
    key: "R",
    icon: "M2 13h12V4z",
    hint: "Drag a rectangle from where the ramp starts to where it ends.",
    settings: () => [form(editor, SLOPE, subject)],
    ...tileRectangle(editor, lay),
  };
}

/**
 * @param {Editor} editor
 * @returns {Tool[]}
 */
export function paintTools(editor) {
  return [
    brushTool(
      editor,
      {
        name: "Height",
        key: "H",
        icon: "M2 13V9.5h4V6h4V3h4v10z",
        does: "level the floor at a height",
      },
      { height: 1 },
      ({ height }) => setting({ kind: undefined, height, slope: undefined }),
    ),
    slopeTool(editor),
    brushTool(
      editor,
      {
        name: "Blocked",
        key: "B",
        icon: "M3 3h10v10H3zM3 13L13 3M3 8l5-5M8 13l5-5",
        does: "make tiles blocked, void or floor again",
      },
      { kind: "blocked" },
      ({ kind }) => setting({ kind }),
    ),
    modifierTool(editor),
    brushTool(
      editor,
      {
        name: "Erase",
        key: "E",
        icon: "M6 13l-4-4 7-6.5 5 5L8 13zM5 6.5l5 5M8 13h6",
        does: "bring back plain ground",
      },
      {},
      () => (surface) => ({ ...surface, fields: {} }),
    ),
  ];
}
