// The colours of the canvas, and what teams are called.

const TEAMS = [
  ["Blue", "#4da3ff"],
  ["Red", "#ff655c"],
  ["Green", "#4fd483"],
  ["Gold", "#f2c744"],
  ["Violet", "#b887ff"],
  ["Teal", "#38d1d6"],
  ["Pink", "#ff85c8"],
  ["Lime", "#b4d64a"],
];

export const INK = "#0e1218";
export const PAPER = "#f4f7fb";
export const ACCENT = "#ffc14d";
export const GOOD = "#5fd68a";
export const BAD = "#ff7268";

/** @param {number} team */
export function teamColour(team) {
  return team >= 0 ? TEAMS[team % TEAMS.length][1] : "#e4dfd0";
}

/** @param {number} team */
export function teamName(team) {
  return TEAMS[team]?.[0] ?? `Team ${team}`;
}

/**
 * A colour between two that are written as #rrggbb.
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function mix(from, to, share) {
  const [a, b] = [from, to].map((colour) => parseInt(colour.slice(1), 16));
  let mixed = 1;
  for (const shift of [16, 8, 0]) {
    const [start, end] = [(a >> shift) & 255, (b >> shift) & 255];
    mixed = (mixed << 8) | Math.round(start + (end - start) * share);
  }
  return `#${mixed.toString(16).slice(1)}`;
}

/**
 * Lighter for an amount up to 1, and darker for one down to -1.
 * @param {string} colour
 * @param {number} amount
 */
export function shade(colour, amount) {
  return mix(colour, amount > 0 ? PAPER : INK, Math.min(1, Math.abs(amount)));
}
