// The fields of the map itself, its backdrop, and its materials and modifiers.

import { element } from "../../shared/dom.js";
import { backdropSize } from "../backdrop.js";
import { edited, isItem } from "../model/values.js";
import { catalogPanel } from "./catalog.js";
import { form, remade } from "./form.js";
import { strayFields } from "./stray_fields.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("./form.js").Subject} Subject
 */

/** They tie a map to the level that it was imported from, and few maps need them. */
const FRAME_FIELDS = ["origin", "tile_size", "up"];

/** @param {Editor} editor */
function imageParts(editor) {
  const change = (/** @type {import("../model/values.js").Item} */ changes) =>
    editor.commit(edited(editor.map, changes));
  /** @type {Subject} */
  const subject = {
    items: () => [editor.map.image],
    change: (edit) => change({ image: edit(editor.map.image) }),
    findings: (name) =>
      editor.findings.filter(({ list, field }) => list === "image" && field === name),
  };
  const fit = () => {
    const size = backdropSize(editor)?.map((side) => Math.max(1, Math.ceil(side - 0.01)));
    if (size) change({ size });
  };
  const opacity = element("input", {
    type: "range",
    max: 1,
    step: 0.05,
    value: editor.options.backdrop,
  });
  opacity.addEventListener("input", () => {
    editor.options.backdrop = opacity.valueAsNumber;
    editor.announce("look");
  });
  const buttons = [
    element("button", { class: "grow", onclick: fit }, "Fit the map to it"),
    element("button", { onclick: () => change({ image: undefined }) }, "Remove"),
  ];
  return [
    { node: element("h3", {}, "Image") },
    form(editor, editor.fieldsOf("image"), subject),
    {
      node: element(
        "div",
        { class: "field" },
        element("label", {}, element("span", {}, "opacity"), opacity),
      ),
    },
    { node: element("div", { class: "row" }, ...buttons) },
  ];
}

/**
 * @param {Editor} editor
 * @returns {import("./form.js").Part[]}
 */
export function mapPanel(editor) {
  /** @type {Subject} */
  const subject = {
    items: () => [editor.map],
    change: (change) => editor.commit(change(editor.map)),
    findings: (name) => editor.findings.filter(({ list }) => list === name),
  };
  const plain = editor.about.fields.filter(({ fields }) => !fields);
  const frame = form(
    editor,
    plain.filter(({ name }) => FRAME_FIELDS.includes(name)),
    subject,
  );
  const summary = element("summary", {}, "The level's coordinates");
  const hasImage = () => isItem(editor.map.image);
  return [
    { node: element("h2", {}, "Map") },
    strayFields(editor.about.fields, subject, ["parapet", "$schema"]),
    form(
      editor,
      plain.filter(({ name }) => !FRAME_FIELDS.includes(name)),
      subject,
    ),
    remade(
      () => [hasImage()],
      () => (hasImage() ? imageParts(editor) : []),
    ),
    ...editor.about.fields
      .filter(({ keyed }) => keyed)
      .map(({ name }) => catalogPanel(editor, name)),
    { ...frame, node: element("details", {}, summary, frame.node) },
  ];
}
