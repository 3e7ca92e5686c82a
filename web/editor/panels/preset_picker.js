// A button for each usual kind of wall. Together they are also the map's legend.

import { element } from "../../shared/dom.js";
import { namer } from "../model/edits.js";
import { PRESETS, idFor, isNamedForPreset, presetOf, withPreset } from "../model/presets.js";
import { edited, listOf, own } from "../model/values.js";
import { lookOf } from "../view/looks.js";
import { group } from "./form.js";

/** @import {Item} from "../model/values.js" */

/** @param {import("../editor.js").Editor} editor */
export function traitNames(editor) {
  return editor.fieldsOf("materials").map(({ name }) => name);
}

/**
 * A piece of "stone" that is made a door becomes "door", which is how events and scripts name it.
 * @param {Item} map
 * @param {import("../model/presets.js").Preset} preset
 * @param {string[]} traits
 */
function presetChange(map, preset, traits) {
  const name = namer(listOf(map, "walls").map((wall) => own(wall, "id")));
  return (/** @type {Item} */ wall) => {
    const made = withPreset(wall, preset, traits);
    const follows = isNamedForPreset(map, wall, traits) && presetOf(map, wall, traits) !== preset;
    return follows ? edited(made, { id: name(idFor(preset.name)) }) : made;
  };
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
    const onclick = () => subject.change(presetChange(editor.map, preset, traits));
    const node = element("button", { onclick }, element("i", { style }), preset.name);
    const refresh = () => {
      const fits = subject.items().every((wall) => presetOf(editor.map, wall, traits) === preset);
      node.setAttribute("aria-pressed", String(fits));
    };
    return { node, refresh };
  });
  return group("presets", buttons);
}
