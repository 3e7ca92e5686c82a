// A shot, a field of view and a path. The C code works them out, again after each edit.

import { element } from "../../shared/dom.js";
import { ACCENT, BAD, GOOD, INK, PAPER } from "../../shared/palette.js";
import { coalesced } from "../backend.js";
import { sizeOf } from "../model/floor.js";
import { distance } from "../model/outlines.js";
import { form, settingsSubject } from "../panels/form.js";
import { mosaic } from "../view/plan.js";
import { counted } from "../words.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../backend.js").Field} Field
 * @typedef {import("../model/outlines.js").Point} Point
 * @typedef {import("../view/plan.js").Plan} Plan
 * @typedef {{summary: string, draw?: (over: Plan, under: Plan) => void}} Result
 *
 * @typedef {object} Kind
 * @property {string} route
 * @property {string[]} asks The settings that it has.
 * @property {(answer: any, editor: Editor) => Result} read
 */

const SHADOW = [4, 6, 12, 130];
const LIGHT = [255, 232, 160, 34];

/** @type {Record<string, string>} */
const END_COLOURS = { ricochet: ACCENT, impact: BAD, hit: BAD, cover: GOOD, expire: PAPER };

/**
 * @param {{weapon: string, legs: {from: Point, to: Point, end: string}[]}} answer
 * @returns {Result}
 */
function readShot({ weapon, legs }) {
  const ricochets = legs.filter(({ end }) => end === "ricochet").length;
  return {
    summary: `${weapon}: ${counted(ricochets, "ricochet")}`,
    draw(plan) {
      for (const { from, to } of legs) plan.line([from, to]);
      plan.paint({ stroke: "#ffe28a", width: 1.5, rim: `${INK}99` });
      for (const { to, end } of legs.filter(({ end }) => end in END_COLOURS)) {
        plan.dot(to, 4).paint({ fill: END_COLOURS[end], stroke: INK });
      }
    },
  };
}

/**
 * @param {{at: Point, cell: number, rows: string[]}} answer
 * @param {Editor} editor
 * @returns {Result}
 */
function readSight({ at: [left, top], cell, rows }, editor) {
  const image = mosaic(rows[0].length, rows.length, (i, j) =>
    rows[j][i] === "1" ? LIGHT : SHADOW,
  );
  const box = { left, top, right: left + image.width * cell, bottom: top + image.height * cell };
  const seen = rows.join("").replaceAll("0", "").length * cell * cell;
  const [right, bottom] = sizeOf(editor.map);
  const beyond = [
    { left: 0, top: 0, right, bottom: top },
    { left: 0, top: Math.min(box.bottom, bottom), right, bottom },
    { ...box, left: 0, right: left },
    { ...box, left: Math.min(box.right, right), right },
  ];
  return {
    summary: `It sees ${counted(Math.round(seen), "tile")}`,
    draw(_, plan) {
      plan.picture(image, box, { smooth: true });
      for (const part of beyond) plan.area(part);
      plan.paint({ fill: `rgb(${SHADOW.slice(0, 3).join(" ")} / ${SHADOW[3] / 255})` });
    },
  };
}

/**
 * @param {{steps: number, cost: number, points: Point[]}} answer
 * @returns {Result}
 */
function readPath({ steps, cost, points }) {
  return {
    summary: `${counted(steps, "step")}, costing ${cost}`,
    draw: (plan) => plan.line(points).paint({ stroke: GOOD, width: 3, rim: INK }),
  };
}

/**
 * @param {import("../backend.js").About} about
 * @returns {Field[]}
 */
function allSettings({ units, weapons }) {
  const storey = "It takes the storey nearest this height.";
  const fields = [
    {
      name: "unit",
      type: "choice",
      help: "A type of the rules.",
      choices: units,
      derived: "the squad's first",
    },
    {
      name: "weapon",
      type: "choice",
      help: "A bullet or a hitscan.",
      choices: weapons,
      derived: "the unit's first",
    },
    { name: "pitch", type: "number", help: "Degrees above level.", usual: 0, min: -90, max: 90 },
    {
      name: "seed",
      type: "number",
      help: "Decides spread, scatter and cover.",
      usual: 1,
      whole: true,
    },
    { name: "from_z", type: "number", help: storey, derived: "the lowest storey" },
    { name: "to_z", type: "number", help: storey, derived: "the lowest storey" },
  ];
  return fields.filter(({ choices }) => choices?.length !== 0);
}

class Preview {
  /** @type {Point[]} */
  #ends = [];
  /** @type {Result | undefined} */
  #result;
  /** The end that is being dragged. */
  #held = 1;

  /**
   * @param {Editor} editor
   * @param {import("../checker.js").Checker} checker
   * @param {Kind} kind
   */
  constructor(editor, checker, kind) {
    this.editor = editor;
    this.checker = checker;
    this.kind = kind;
    this.update = coalesced(() => this.#ask());
    this.subject = settingsSubject(editor, {}, this.update);
    editor.on("map", this.update);
  }

  async #ask() {
    const [from, to] = this.#ends;
    if (!from) return;
    const answer = await this.checker.preview(this.kind.route, {
      seed: 1,
      ...this.subject.value,
      from,
      to,
    });
    if (this.#ends.length === 0) return;
    this.#result = answer.refusal
      ? { summary: answer.refusal }
      : this.kind.read(answer, this.editor);
    this.editor.announce("status");
  }

  /** Says whether there was anything to clear. */
  clear() {
    const shown = this.#ends.splice(0).length > 0;
    this.#result = undefined;
    this.editor.announce("status");
    return shown;
  }

  /** @param {import("../view/picking.js").Pointer} pointer */
  press({ at, reach }) {
    const near = this.#ends.findIndex((end) => distance(end, at) < 1.5 * reach);
    if (near < 0) this.#ends = [at, at];
    this.#held = near < 0 ? 1 : near;
    this.update();
  }

  /** @param {import("../view/picking.js").Pointer} pointer */
  drag({ at }) {
    const [from, to] = this.#ends;
    if (!from) return;
    const carried = this.kind.route === "sight" ? to.map((part, n) => part + at[n] - from[n]) : to;
    this.#ends = this.#held === 0 ? [at, carried] : [from, at];
    this.update();
  }

  /**
   * @param {Plan} plan
   * @param {Plan} under
   */
  draw(plan, under) {
    const [from, to] = this.#ends;
    if (!from) return;
    this.#result?.draw?.(plan, under);
    plan.dot(to, 4).paint({ stroke: PAPER, width: 1.5, rim: INK });
    plan.dot(from, 7).paint({ fill: ACCENT, stroke: INK, width: 2 });
    if (this.#result && !this.#result.draw) plan.label(this.#result.summary, from, BAD, 22);
  }

  settings() {
    const { editor } = this;
    const fields = allSettings(editor.about).filter(({ name }) => this.kind.asks.includes(name));
    const summary = element("output", { class: "summary" });
    const clear = element("button", { onclick: () => this.clear() }, "Clear");
    const refresh = () => {
      summary.textContent = this.#result?.summary ?? "Nothing yet.";
      clear.disabled = this.#ends.length === 0;
    };
    const advice = "The unit and the weapon are the defaults. Start with --rules to try your own.";
    return [
      { node: element("div", { class: "row" }, summary, clear), refresh },
      form(editor, fields, this.subject),
      { node: element("p", { class: "muted" }, editor.about.units.length === 0 && advice) },
    ];
  }
}

/**
 * @param {Editor} editor
 * @param {import("../checker.js").Checker} checker
 * @returns {(import("./tool.js").Tool & {preview: Preview})[]}
 */
export function previewTools(editor, checker) {
  const shot = {
    name: "Shot",
    key: "1",
    icon: "M2 13l7-9 5 6M5 3h8",
    hint: "Drag from the shooter towards its aim. Either end can be dragged again.",
    kind: { route: "shot", asks: ["unit", "weapon", "pitch", "seed", "from_z"], read: readShot },
  };
  const sight = {
    name: "Sight",
    key: "2",
    icon: "M1.5 8C5 2.5 11 2.5 14.5 8C11 13.5 5 13.5 1.5 8zM6.5 8a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0",
    hint: "Click where a unit stands, or drag the way that it faces. It would see another wherever it is light.",
    kind: { route: "sight", asks: ["unit", "from_z"], read: readSight },
  };
  const path = {
    name: "Path",
    key: "3",
    icon: "M2 13h4V7h5V3h3",
    hint: "Drag from the start to the goal. Either end can be dragged again.",
    kind: { route: "path", asks: ["unit", "from_z", "to_z"], read: readPath },
  };
  return [shot, sight, path].map(({ kind, ...face }) => {
    const preview = new Preview(editor, checker, kind);
    return {
      ...face,
      preview,
      press: (pointer) => preview.press(pointer),
      drag: (pointer) => preview.drag(pointer),
      settings: () => preview.settings(),
    };
  });
}
