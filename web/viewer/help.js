// The dialog that lists the controls and says what the colours mean.

import { element } from "../shared/dom.js";
import { GROUND_COLOURS } from "../shared/ground.js";
import { LOOKS } from "../shared/wall_looks.js";
import { dialog } from "./dialog.js";

/** @import {Screen} from "./screen.js" */

/** Keys, and what they do. */
const CONTROLS = {
  "In real time": [
    ["W A S D", "walk"],
    ["Click", "attack"],
    ["Right-click", "walk there"],
    ["Space", "jump"],
    ["E", "door"],
    ["Shift Right-click", "send the whole squad"],
  ],
  "In turns": [
    ["Click", "walk to a tile, or attack a unit"],
    ["Shift Click", "attack a wall or a place"],
    ["Tab", "next unit"],
    ["E", "door"],
    ["O", "overwatch"],
    ["Enter", "ready, or end the turn"],
  ],
  Watching: [
    ["Drag", "pan"],
    ["Wheel", "zoom"],
    ["Click", "follow a unit"],
    ["M", "whole map"],
    ["P", "players"],
  ],
  Playing: [
    ["1–9 Q", "weapon"],
    ["Tab", "next unit"],
    ["C", "back to your unit"],
    ["Middle-drag", "pan"],
  ],
};

/** The few controls that matter most now. @param {Screen | undefined} screen */
export function hintsFor(screen) {
  if (!screen?.squad) return CONTROLS.Watching;
  if (screen.inTurns) return CONTROLS["In turns"].slice(0, 3);
  const [walk, attack, goto, jump, door] = CONTROLS["In real time"];
  const type = screen.squad.unit?.type;
  if (type?.speed === 0) return [["Mouse", "aim"], attack, ...(type.jump ? [jump] : [])];
  return [walk, attack, goto, ...(type?.jump === 0 ? [] : [jump]), door];
}

/** @param {string[]} control */
export function controlNode([keys, meaning]) {
  return element("p", {}, ...keys.split(" ").map((key) => element("kbd", {}, key)), meaning);
}

/** @type {(title: string, items: Node[]) => HTMLElement} */
const group = (title, items) =>
  element("div", { class: "keys" }, element("h3", {}, title), ...items);

/** @type {(colour: string, name: string) => HTMLElement} */
const swatch = (colour, name) =>
  element("p", {}, element("i", { style: `background: ${colour}` }), name);

export function helpDialog() {
  const { blocked, platform, slow, fast, harmful, sheltered } = GROUND_COLOURS;
  const groups = [
    ...Object.entries(CONTROLS).map(([title, list]) => group(title, list.map(controlNode))),
    group(
      "Walls",
      Object.values(LOOKS).map(({ colour, name }) => swatch(colour, name)),
    ),
    group("Ground", [
      swatch(blocked, "Blocked"),
      swatch(platform, "Platform"),
      swatch(slow, "Slow"),
      swatch(fast, "Fast"),
      swatch(harmful, "Harmful"),
      swatch(sheltered, "Sheltered"),
      element("p", { class: "muted" }, "Lighter is higher. Arrows point uphill."),
    ]),
  ];
  return dialog("Help", element("div", { class: "help" }, ...groups));
}
