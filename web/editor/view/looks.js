// The colour and the dashes by which each kind of wall is known.

import { materialOf } from "../model/values.js";

/** @typedef {{stroke: string, width: number, dash?: number[], fill?: string}} Look */

/** @type {Record<string, Look>} */
const LOOKS = {
  smoke: { stroke: "#b4aed6", width: 1.5, dash: [3, 4], fill: "#b4aed644" },
  field: { stroke: "#d88bff", width: 3, dash: [9, 4] },
  bars: { stroke: "#7ed08a", width: 3, dash: [2, 6] },
  cover: { stroke: "#7ed08a", width: 4, dash: [4, 3] },
  window: { stroke: "#55c8f5", width: 4 },
  mirror: { stroke: "#9db4ff", width: 4 },
  breakable: { stroke: "#c39a68", width: 4 },
  low: { stroke: "#9aa6b8", width: 2.5 },
  solid: { stroke: "#eef1f5", width: 4 },
  door: { stroke: "#ff8f3d", width: 6 },
  openDoor: { stroke: "#ff8f3d", width: 4, dash: [3, 4] },
};

/**
 * @param {import("../model/values.js").Item} map
 * @param {import("../model/values.js").Item} wall
 */
export function lookOf(map, wall) {
  const traits = wall.material ? { ...materialOf(map, wall), ...wall } : wall;
  if (traits.door) return traits.open ? LOOKS.openDoor : LOOKS.door;
  if (traits.walk_through) return traits.filled ? LOOKS.smoke : LOOKS.field;
  if (traits.shoot_through) return LOOKS.bars;
  if (traits.cover < 100) return LOOKS.cover;
  if (traits.see_through) return LOOKS.window;
  if (traits.surface && /^smooth$/i.test(traits.surface)) return LOOKS.mirror;
  if (traits.strength) return LOOKS.breakable;
  return Number.isFinite(traits.top) || Number.isFinite(traits.bottom) ? LOOKS.low : LOOKS.solid;
}
