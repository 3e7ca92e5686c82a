// The usual kinds of wall, as the fields that make them.

import { edited, isSame, materialOf, own } from "./values.js";

/**
 * @typedef {import("./values.js").Item} Item
 * @typedef {{name: string, fields: Item}} Preset
 */

/** @type {Preset[]} */
export const PRESETS = [
  { name: "stone", fields: { surface: "rough" } },
  { name: "steel", fields: { surface: "smooth" } },
  { name: "wood", fields: { strength: 10 } },
  { name: "picket fence", fields: { cover: 50, see_through: true } },
  { name: "low wall", fields: { top: 0.7 } },
  { name: "window", fields: { see_through: true } },
  { name: "door", fields: { strength: 20, door: true } },
  { name: "smoke", fields: { shoot_through: true, walk_through: true, filled: true } },
  { name: "force field", fields: { see_through: true, walk_through: true } },
];

const HEIGHTS = ["bottom", "top"];

/**
 * @param {Item} wall
 * @param {string[]} traits Those to compare.
 */
function matching(wall, traits) {
  return PRESETS.find(({ fields }) =>
    traits.every((name) => isSame(own(wall, name), own(fields, name))),
  );
}

/**
 * A wall or a material with the preset's properties, and no others. Heights that it was given stay,
 * so that a wall keeps to its storey, unless the preset has its own.
 * @param {Item} wall
 * @param {Preset} preset
 * @param {string[]} traits The fields that a material has.
 */
export function withPreset(wall, preset, traits) {
  const keepsHeights = !("top" in preset.fields) && !matching(wall, HEIGHTS);
  const stays = (/** @type {string} */ name) =>
    keepsHeights && HEIGHTS.includes(name) && wall[name] !== null;
  const cleared = ["material", ...traits]
    .filter((name) => !stays(name))
    .map((name) => [name, undefined]);
  return edited(wall, { ...Object.fromEntries(cleared), ...preset.fields });
}

/**
 * @param {Item} map
 * @param {Item} wall
 * @param {string[]} traits
 */
export function presetOf(map, wall, traits) {
  const all = { ...materialOf(map, wall), ...wall };
  const others = traits.filter((name) => !HEIGHTS.includes(name));
  return (
    matching(all, traits) ??
    (others.some((name) => name in all) ? matching(all, others) : undefined)
  );
}

/** @param {string} kind A preset's name, or a material's. */
export function idFor(kind) {
  return kind.replaceAll(" ", "-");
}

/**
 * Whether its id is the one that it was given for its preset, and may follow a new one. A door's
 * may not, since a script may use it.
 * @param {Item} map
 * @param {Item} wall
 * @param {string[]} traits
 */
export function isNamedForPreset(map, wall, traits) {
  const preset = presetOf(map, wall, traits);
  if (!preset || preset.fields.door || typeof wall.id !== "string") return false;
  return wall.id.replace(/-\d+$/, "") === idFor(preset.name);
}
