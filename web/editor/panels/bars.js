// The strips above and below the board: the file's state, notices, and the view's options.

import { element, fill } from "../../shared/dom.js";
import { uploadBackdrop } from "../backdrop.js";
import { itemAt } from "../model/edits.js";
import { floorOf } from "../model/floor.js";
import { PLACED_LISTS } from "../model/outlines.js";
import { listOf } from "../model/values.js";
import { isCutAway } from "../view/picking.js";
import { remade } from "./form.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../commands.js").Command} Command
 */

/**
 * @param {Command} command
 * @param {string} label
 */
function commandButton({ does, keys, run }, label, kind = "") {
  return element(
    "button",
    { class: kind, title: `${does} (${keys[0]})`, onclick: () => run() },
    label,
  );
}

/** @param {Editor} editor */
function imageChooser(editor) {
  const input = element("input", { type: "file", accept: "image/*", hidden: true });
  const take = (/** @type {FileList | null | undefined} */ files) =>
    files?.[0] && uploadBackdrop(editor, files[0]);
  input.addEventListener("change", () => {
    take(input.files);
    input.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files);
  });
  const title = "Draw over a bitmap. You can also drop one on the page.";
  return [input, element("button", { title, onclick: () => input.click() }, "Image…")];
}

/**
 * @param {HTMLElement} parent
 * @param {Editor} editor
 * @param {import("../disk.js").Disk} disk
 * @param {Record<string, Command>} commands
 */
export function mountHeader(parent, editor, disk, commands) {
  const { path } = editor.about;
  const file = path.slice(path.lastIndexOf("/") + 1);
  const state = element("output", { id: "state", class: "grow" });
  const [undo, redo] = [commandButton(commands.undo, "Undo"), commandButton(commands.redo, "Redo")];
  fill(
    parent,
    element("span", { class: "brand" }, "Parapet"),
    element("strong", { class: "name", title: path }, file),
    state,
    undo,
    redo,
    ...imageChooser(editor),
    commandButton(commands.help, "Shortcuts"),
    commandButton(commands.save, "Save", "primary"),
  );
  editor.on("status", () => {
    const faulty = editor.findings.some(({ fault }) => fault);
    const settled = disk.isNew ? "New file" : faulty ? "Saved, with faults" : "Saved";
    state.textContent = disk.isDirty ? "Unsaved changes" : settled;
    state.className = `grow ${disk.isDirty ? "warning" : "muted"}`;
    document.title = `${disk.isDirty ? "• " : ""}${file} · Parapet`;
    undo.disabled = !editor.canUndo;
    redo.disabled = !editor.canRedo;
  });
}

/**
 * @param {HTMLElement} parent
 * @param {Editor} editor
 */
export function mountNotices(parent, editor) {
  const show = (
    /** @type {[string, import("../editor.js").Notice]} */ [topic, { text, actions = {} }],
  ) => ({
    node: element(
      "div",
      { class: "panel row", role: "alert" },
      element("bdi", { class: "grow" }, text),
      ...Object.entries(actions).map(([label, onclick]) => element("button", { onclick }, label)),
      element("button", { "aria-label": "Dismiss", onclick: () => editor.tell(topic) }, "×"),
    ),
  });
  const list = remade(
    () => [...editor.notices.values()],
    () => [...editor.notices].map(show),
  );
  parent.append(list.node);
  editor.on("status", list.refresh);
}

/** @param {Editor} editor */
function stepChooser(editor) {
  const steps = [1, 2, 4, 8, 16].map((parts) =>
    element(
      "option",
      { value: 1 / parts, selected: 1 / parts === editor.options.step },
      parts > 1 ? `1/${parts}` : "1",
    ),
  );
  const step = element("select", { "aria-label": "The grid's step" }, ...steps);
  step.addEventListener("change", () => {
    editor.options.step = +step.value;
    editor.announce("look");
  });
  return step;
}

/** @param {Editor} editor */
function cutAway(editor) {
  const below = element("input", { type: "number", step: "any", placeholder: "no cut" });
  below.addEventListener("input", () => {
    editor.options.below = below.value ? below.valueAsNumber : Infinity;
    // What cannot be seen must not be moved or deleted.
    editor.select(editor.selection.filter((ref) => !isCutAway(editor, itemAt(editor.map, ref))));
    editor.announce("look");
  });
  const tally = element("span", { id: "cut", class: "warning" });
  editor.on("look", () => {
    const items = below.value ? PLACED_LISTS.flatMap((list) => listOf(editor.map, list)) : [];
    const hidden = items.filter((item) => isCutAway(editor, item)).length;
    tally.textContent = hidden ? `${hidden} hidden` : "";
  });
  const title = "Hides whatever begins at this height or above.";
  return element("label", { class: "row muted", title }, "Below", below, tally);
}

/**
 * @param {HTMLElement} parent
 * @param {Editor} editor
 * @param {import("../view/board.js").Board} board
 * @param {Record<string, Command>} commands
 */
export function mountFooter(parent, editor, board, commands) {
  const hint = element("span", { id: "hint", class: "grow muted" });
  const place = element("output", { id: "place", class: "muted" });
  const [grid, ends] = [commandButton(commands.grid, "Grid"), commandButton(commands.ends, "Ends")];
  const zoom = [
    commandButton(commands.zoomOut, "−"),
    commandButton(commands.zoomIn, "+"),
    commandButton(commands.fit, "Fit"),
  ];
  fill(
    parent,
    hint,
    place,
    element("span", { class: "muted" }, "Snap"),
    ends,
    grid,
    stepChooser(editor),
    cutAway(editor),
    ...zoom,
  );
  editor.on("status", () => {
    hint.textContent = hint.title = board.tool?.hint ?? "";
    grid.setAttribute("aria-pressed", String(editor.options.grid));
    ends.setAttribute("aria-pressed", String(editor.options.ends));
  });
  board.onframe = () => {
    const [x, y] = board.pointer?.at ?? [];
    const floor = floorOf(editor.map);
    const z = floor.heightOf(floor.patchAt(Math.floor(x), Math.floor(y)), x, y);
    place.textContent = board.pointer ? `${x.toFixed(2)}, ${y.toFixed(2)}, z ${+z.toFixed(2)}` : "";
  };
}
