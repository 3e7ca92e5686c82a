// A button for each usual kind of wall. Together they are also the map's legend.

import { element } from "../../shared/dom.js";
import { PRESETS, presetOf, withPreset } from "../model/presets.js";
import { lookOf } from "../view/looks.js";
import { group } from "./form.js";

/** @param {import("../editor.js").Editor} editor */
export function traitNames(editor) {
  return editor.fieldsOf("materials").map(({ name }) => name);
}

/**
 * @param {import("../editor.js").Editor} editor
 * @param {import("./form.js").Subject} subject
 */
export function presetPicker(editor, subject) {
  const traits = traitNames(editor);
  const buttons = PRESETS.map((preset) => {
    const { stroke, width, dash } = lookOf({}, preset.fields);
    const style = `border-top: ${width}px ${dash ? "dashed" : "solid"} ${stroke}`;
    const onclick = () => subject.change((wall) => withPreset(wall, preset, traits));
    const node = element("button", { onclick }, element("i", { style }), preset.name);
    const refresh = () => {
      const fits = subject.items().every((wall) => presetOf(editor.map, wall, traits) === preset);
      node.setAttribute("aria-pressed", String(fits));
    };
    return { node, refresh };
  });
  return group("presets", buttons);
}
