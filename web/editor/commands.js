// Every command and its keys. One table drives the keyboard, the buttons and the list of shortcuts.

import { element, isTyping, keyOf } from "../shared/dom.js";
import {
  deleteSelection,
  duplicateSelection,
  nudgeSelection,
  selectAll,
} from "./tools/selection.js";

/**
 * @typedef {object} Command
 * @property {string} does
 * @property {string[]} keys Such as "Ctrl+Z".
 * @property {(key?: string) => unknown} run
 *
 * @typedef {object} Parts
 * @property {import("./editor.js").Editor} editor
 * @property {import("./view/board.js").Board} board
 * @property {import("./disk.js").Disk} disk
 * @property {{leave: () => void, select: () => void}} tools Back out by a step, or to selecting.
 * @property {() => void} help
 */

/** @type {Record<string, number[]>} */
const ARROWS = { "←": [-1, 0], "→": [1, 0], "↑": [0, -1], "↓": [0, 1] };
/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };
/** A control that has the focus takes these itself. */
const CONTROL_KEYS = ["Enter", " "];
const GESTURES = [
  ["Zoom at the pointer", "Wheel"],
  ["Pan", "Space+drag", "Right drag"],
  ["Do not snap", "Alt"],
  ["Add to the selection; paint a rectangle", "Shift"],
];

/**
 * @param {Parts} parts
 * @returns {Record<string, Command>}
 */
export function makeCommands({ editor, board, disk, tools, help }) {
  const toggle = (/** @type {"grid" | "ends"} */ option) => () => {
    editor.options[option] = !editor.options[option];
    editor.announce("look");
  };
  const save = () => {
    // Whatever is half typed or half drawn belongs in the file.
    board.node.focus();
    board.tool?.finish?.();
    return disk.save();
  };
  const all = () => {
    tools.select();
    selectAll(editor);
  };
  const steady = (/** @type {() => void} */ edit) => () =>
    board.tool?.back?.() || board.cancel() || edit();
  return {
    save: { does: "Save", keys: ["Ctrl+S"], run: save },
    undo: { does: "Undo", keys: ["Ctrl+Z"], run: steady(() => editor.undo()) },
    redo: {
      does: "Redo",
      keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
      run: () => board.cancel() || editor.redo(),
    },
    remove: {
      does: "Delete, or take back a corner",
      keys: ["Delete", "Backspace"],
      run: steady(() => deleteSelection(editor)),
    },
    duplicate: {
      does: "Duplicate",
      keys: ["Ctrl+D"],
      run: () => board.cancel() || duplicateSelection(editor),
    },
    all: { does: "Select all", keys: ["Ctrl+A"], run: all },
    nudge: {
      does: "Move by a step of the grid",
      keys: Object.keys(ARROWS),
      run: (key = "") => nudgeSelection(editor, ARROWS[key]),
    },
    finish: { does: "End a polyline", keys: ["Enter"], run: () => board.tool?.finish?.() },
    leave: {
      does: "Cancel, deselect or clear previews",
      keys: ["Esc"],
      run: () => board.cancel() || tools.leave(),
    },
    grid: { does: "Snap to the grid", keys: ["G"], run: toggle("grid") },
    ends: { does: "Snap to the ends and corners of walls", keys: ["N"], run: toggle("ends") },
    zoomIn: { does: "Zoom in", keys: ["+", "="], run: () => board.zoom(Math.SQRT2) },
    zoomOut: { does: "Zoom out", keys: ["-"], run: () => board.zoom(Math.SQRT1_2) },
    fit: { does: "Show the whole map", keys: ["0"], run: () => board.fit() },
    help: { does: "Show the shortcuts", keys: ["?"], run: help },
  };
}

/** @param {KeyboardEvent} event */
function chordOf(event) {
  const [key, { ctrlKey, metaKey, shiftKey }] = [keyOf(event), event];
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${name}` : name;
}

/**
 * @param {Command[]} commands
 * @param {import("./view/board.js").Board} board
 */
export function listenForKeys(commands, board) {
  addEventListener("keydown", (event) => {
    if (!event.key || event.altKey || document.querySelector("dialog[open]")) return;
    const chord = chordOf(event);
    const onControl =
      event.target instanceof Element && event.target.matches("button, input, summary");
    // A list that was just chosen from has no text to undo.
    const isGlobal =
      chord === "Ctrl+S" ||
      (event.target instanceof HTMLSelectElement && chord.startsWith("Ctrl+"));
    if (isTyping(event) && ["Enter", "Esc"].includes(chord))
      return void setTimeout(() => board.node.focus());
    if ((isTyping(event) && !isGlobal) || (onControl && CONTROL_KEYS.includes(chord))) return;
    if (
      chord in ARROWS &&
      event.target instanceof HTMLInputElement &&
      event.target.type === "range"
    )
      return;
    const command = commands.find(({ keys }) => keys.includes(chord));
    if (command || chord === " ") event.preventDefault();
    board.panning ||= chord === " ";
    command?.run(chord);
    board.redraw();
  });
  for (const type of ["keyup", "blur"]) {
    addEventListener(type, (event) => {
      if (!(event instanceof KeyboardEvent) || event.key === " ") board.panning = false;
      board.redraw();
    });
  }
  returnFocus(board);
}

/**
 * Once the mouse has worked a button or a list, keys are meant for the board again.
 * @param {import("./view/board.js").Board} board
 */
function returnFocus(board) {
  let byMouse = false;
  addEventListener("pointerdown", () => (byMouse = true));
  addEventListener("keydown", () => (byMouse = false));
  for (const [type, controls] of Object.entries({ click: "button", change: "select" })) {
    addEventListener(type, ({ target }) => {
      if (byMouse && target instanceof Element && target.closest(controls)) board.node.focus();
    });
  }
}

/** @param {Record<string, Command[]>} columns */
export function shortcutsDialog(columns) {
  const line = (/** @type {string[]} */ [does, ...keys]) =>
    element(
      "div",
      { class: "row" },
      element("span", { class: "grow" }, does),
      ...keys.map((key) => element("kbd", {}, key)),
    );
  const lists = Object.entries(columns).map(([title, commands]) => ({
    title,
    lines: commands.map(({ does, keys }) => [does, ...keys]),
  }));
  lists[0].lines.push(...GESTURES);
  const dialog = element(
    "dialog",
    { class: "panel", "aria-label": "Shortcuts", onclick: () => dialog.close() },
    ...lists.map(({ title, lines }) =>
      element("section", {}, element("h3", {}, title), ...lines.map(line)),
    ),
  );
  return dialog;
}
