// The fields of whatever is selected.

import { element, fill } from "../../shared/dom.js";
import { changeEach, itemAt, NAME_FIELDS } from "../model/edits.js";
import { isItem } from "../model/values.js";
import { deleteSelection } from "../tools/selection.js";
import { form } from "./form.js";
import { presetPicker } from "./preset_picker.js";
import { strayFields } from "./stray_fields.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../model/values.js").Item} Item
 * @typedef {import("./form.js").Subject} Subject
 */

/** Each way to give a shape, and the fields that belong to it. */
const SHAPES = { points: ["points", "closed"], circle: ["circle"], at: ["at", "size"] };

/**
 * An entry has one shape, and what several share is neither a shape nor a name.
 * @param {Editor} editor
 * @param {string} list
 * @param {Item[]} items
 */
function fieldsShown(editor, list, items) {
  const shapes = Object.entries(SHAPES);
  const unused = shapes.filter(([name]) => !items.some((item) => name in item));
  const hidden = unused.length < shapes.length ? unused.flatMap(([, names]) => names) : [];
  const isShown = (/** @type {string} */ name) =>
    items.length > 1
      ? ![...hidden, ...Object.keys(SHAPES), NAME_FIELDS.get(list)].includes(name)
      : !hidden.includes(name) || name in items[0];
  return editor.fieldsOf(list).filter(({ name }) => isShown(name));
}

/**
 * @param {Editor} editor
 * @param {string} list
 * @returns {import("./form.js").Part[]}
 */
function entryParts(editor, list) {
  const refs = editor.selection.filter((ref) => isItem(itemAt(editor.map, ref)));
  const items = () => refs.map((ref) => itemAt(editor.map, ref));
  const about = () =>
    editor.findings.filter(({ item }) => refs.length === 1 && item === items()[0]);
  /** @type {Subject} */
  const subject = {
    items,
    change: (change) => editor.commit(changeEach(editor.map, refs, change)),
    findings: (name) => about().filter(({ field }) => field === name),
  };
  if (refs.length === 0) return [];
  const fields = fieldsShown(editor, list, items());
  const notes = element("div", { class: "column" });
  const refresh = () => {
    const rowless = about().filter(({ field }) => !fields.some(({ name }) => name === field));
    fill(
      notes,
      ...rowless.map(({ fault, text }) =>
        element("p", { class: `note ${fault ? "bad" : "warning"}` }, text),
      ),
    );
  };
  return [
    { node: notes, refresh },
    strayFields(editor.fieldsOf(list), subject),
    ...(list === "walls" ? [presetPicker(editor, subject)] : []),
    form(editor, fields, subject),
  ];
}

/**
 * @param {Editor} editor
 * @returns {import("./form.js").Part[]}
 */
export function propertiesPanel(editor) {
  const { selection } = editor;
  const lists = [...new Set(selection.map(({ list }) => list))];
  const noun = lists.length > 1 ? "things" : lists[0] === "tiles" ? "floor patches" : lists[0];
  const title =
    selection.length > 1 ? `${selection.length} ${noun}` : noun.replace(/(?<=h)es$|s$/, "");
  const place = selection.length === 1 && `${lists[0]}[${selection[0].index}]`;
  const heading = element(
    "div",
    { class: "row" },
    element("h2", {}, title),
    element("code", { class: "muted grow" }, place),
    element("button", { onclick: () => deleteSelection(editor) }, "Delete"),
  );
  const narrow = (/** @type {string} */ list) => {
    const onclick = () => editor.select(selection.filter((ref) => ref.list === list));
    return { node: element("button", { onclick }, `Keep only the ${list}`) };
  };
  return [
    { node: heading },
    ...(lists.length > 1 ? lists.map(narrow) : entryParts(editor, lists[0])),
  ];
}
