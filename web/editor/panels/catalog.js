// A map's materials or its modifiers: adding, renaming, editing and deleting them.

import { element } from "../../shared/dom.js";
import { namer, renamed } from "../model/edits.js";
import { edited, isItem, namesIn, own } from "../model/values.js";
import { form, group, remade } from "./form.js";
import { presetPicker } from "./preset_picker.js";
import { strayFields } from "./stray_fields.js";

/** @typedef {import("../editor.js").Editor} Editor */

/**
 * @param {Editor} editor
 * @param {string} catalog
 * @param {import("../model/values.js").Item} changes
 */
function changeCatalog(editor, catalog, changes) {
  const { map } = editor;
  editor.commit(
    edited(map, { [catalog]: edited(isItem(map[catalog]) ? map[catalog] : {}, changes) }),
  );
}

/**
 * @param {Editor} editor
 * @param {string} catalog
 * @param {string} name
 * @param {(name: string) => void} choose
 */
function nameRow(editor, catalog, name, choose) {
  const input = element("input", {
    class: "grow",
    value: name,
    "aria-label": `Name in ${catalog}`,
  });
  input.addEventListener("change", () => {
    const others = namesIn(editor.map, catalog).filter((each) => each !== name);
    const to = namer(others)(input.value.trim() || name);
    input.value = to;
    if (to === name) return;
    editor.commit(renamed(editor.map, editor.about.fields, catalog, name, to));
    choose(to);
  });
  const onclick = () => changeCatalog(editor, catalog, { [name]: undefined });
  return {
    node: element("div", { class: "row" }, input, element("button", { onclick }, "Delete")),
  };
}

/**
 * @param {Editor} editor
 * @param {string} catalog
 * @param {string} name
 */
function entryForm(editor, catalog, name) {
  const entry = () => (isItem(own(editor.map[catalog], name)) ? editor.map[catalog][name] : {});
  /** @type {import("./form.js").Subject} */
  const subject = {
    items: () => [entry()],
    change: (change) => changeCatalog(editor, catalog, { [name]: change(entry()) }),
    findings: (field) =>
      editor.findings.filter(
        (each) => each.list === catalog && each.key === name && each.field === field,
      ),
  };
  const presets = catalog === "materials" ? [presetPicker(editor, subject)] : [];
  const fields = editor.fieldsOf(catalog);
  return [strayFields(fields, subject), ...presets, form(editor, fields, subject)];
}

/**
 * The entry of each catalog that is unfolded.
 * @type {Map<string, string>}
 */
export const unfolded = new Map();

/**
 * @param {Editor} editor
 * @param {string} catalog
 * @param {(name: string) => void} [onchoose]
 */
export function catalogPanel(editor, catalog, onchoose) {
  const names = () => namesIn(editor.map, catalog);
  const choose = (/** @type {string} */ name) => {
    unfolded.set(catalog, name);
    onchoose?.(name);
    editor.announce("status");
  };
  const add = () => {
    const name = namer(names())(catalog.slice(0, -1));
    changeCatalog(editor, catalog, { [name]: {} });
    choose(name);
  };
  const fold = () => {
    unfolded.delete(catalog);
    editor.announce("status");
  };
  const make = () => {
    const open = names().find((name) => name === unfolded.get(catalog));
    const chips = names().map((name) => {
      const onclick = () => (name === open ? fold() : choose(name));
      return element(
        "button",
        { "aria-pressed": String(name === open), onclick },
        element("span", { class: "name" }, name),
      );
    });
    const adder = element("button", { onclick: add, "aria-label": `Add to ${catalog}` }, "+ Add");
    const card =
      open === undefined
        ? []
        : [nameRow(editor, catalog, open, choose), ...entryForm(editor, catalog, open)];
    return [
      { node: element("h3", {}, catalog) },
      { node: element("div", { class: "chips" }, ...chips, adder) },
      ...(card.length > 0 ? [group("card column", card)] : []),
    ];
  };
  return remade(() => [unfolded.get(catalog), ...names()], make);
}
