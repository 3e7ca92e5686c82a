// The column beside the stage: the latest shots, or the explanation of one.

import { Panel, element } from "../shared/dom.js";
import { nameTag } from "../shared/hud.js";
import { firedIn } from "./shot_log.js";

/** @import {Playhead} from "./playhead.js" */
/** @import {Shot, ShotLog} from "./shot_log.js" */

const LISTED = 30;
const RUN_UP_SECONDS = 0.5;
const SLOW_MOTION = 0.25;

/** @param {Shot} shot */
function verdictOf({ hits }) {
  return element("span", { class: `verdict ${hits ? "good" : "muted"}` }, hits ? "Hit" : "Miss");
}

export class ShotPanel {
  /** @type {ShotLog | null} Until it has loaded. */
  log = null;
  /** @type {Shot | null} */
  chosen = null;
  /** @type {Shot | null} The one whose line is under the pointer. */
  pointed = null;
  #panel = new Panel("shots", "Shots");

  /** @param {Playhead} head */
  constructor(head) {
    this.head = head;
    this.node = this.#panel.node;
  }

  /** @param {Shot | null} shot */
  choose(shot) {
    [this.chosen, this.pointed] = [shot, null];
    if (shot) this.head.pause();
  }

  update() {
    const { log, chosen } = this;
    if (!log) return this.#panel.show("loading", () => this.#list([], "Reading the shots…"));
    if (chosen) return this.#panel.show({ chosen: chosen.number }, () => this.#explain(chosen));
    const shots = log.before(this.head.tick, LISTED);
    const hint = shots.length ? "Click one, here or on the map." : "None so far.";
    this.#panel.show({ newest: shots[0]?.number }, () => this.#list(shots, hint));
  }

  /** @param {Shot} shot */
  #weaponOf(shot) {
    return element("span", { class: "name muted" }, this.log?.rules.weapons[shot.weapon].name);
  }

  /** @type {(shots: Shot[], hint: string) => Node[]} */
  #list(shots, hint) {
    const lines = shots.map((shot) =>
      element(
        "button",
        {
          class: "shot",
          "data-shot": shot.number,
          // The list must hold still until the click is over.
          onpointerdown: () => this.head.pause(),
          onclick: () => this.choose(shot),
          onpointerenter: () => (this.pointed = shot),
          onpointerleave: () => (this.pointed = null),
        },
        element("small", { class: "muted" }, this.head.format(firedIn(shot))),
        nameTag({ name: shot.by, team: shot.team }),
        this.#weaponOf(shot),
        verdictOf(shot),
      ),
    );
    return [
      element("h3", {}, "Latest shots"),
      element("p", { class: "muted" }, hint),
      element("div", { class: "lines" }, ...lines),
    ];
  }

  /** @param {Shot} shot */
  #watch(shot) {
    this.head.seek(firedIn(shot) - RUN_UP_SECONDS * this.head.rate);
    Object.assign(this.head, { speed: SLOW_MOTION, playing: true });
  }

  /** @param {Shot} shot */
  #explain(shot) {
    // The steps of a story are indented, between its opening and its outcome.
    const sentences = shot.story
      .trimEnd()
      .split("\n")
      .map((line) => element("p", { class: line.startsWith(" ") && "step" }, line.trim()));
    const by = nameTag({ name: shot.by, team: shot.team });
    return [
      element("h2", { class: "row" }, by, this.#weaponOf(shot), verdictOf(shot)),
      element("article", { class: "story", "aria-label": "Explanation" }, ...sentences),
      element(
        "div",
        { class: "row" },
        element("button", { class: "grow", onclick: () => this.#watch(shot) }, "Watch it slowly"),
        element("button", { title: "Escape", onclick: () => this.choose(null) }, "All shots"),
      ),
    ];
  }
}
