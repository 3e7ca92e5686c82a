// The strip along the bottom: play, step, the slider with its marks, and the speed.

import { element } from "../shared/dom.js";
import { teamColour } from "../shared/palette.js";
import { SPEEDS } from "./playhead.js";

/** @import {Playhead} from "./playhead.js" */
/** @typedef {{kind: "death" | "round_end", tick: number, team: number}} Mark */

/** Marks nearer than this share of the slider would be one line on the screen. */
const MARK_PLACES = 600;

/** @type {(icon: string, label: string, key: string, onclick: () => void) => HTMLButtonElement} */
function iconButton(icon, label, key, onclick) {
  const title = `${label} (${key})`;
  return element("button", { class: `icon ${icon}`, "aria-label": label, title, onclick });
}

/** @type {(node: Element, text: string) => void} */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export class Timeline {
  #now = element("b");
  #tick = element("small", { class: "muted" });
  /** Whether to play on when the slider is let go. */
  #resumes = false;

  /**
   * @param {Playhead} head
   * @param {Mark[]} marks
   */
  constructor(head, marks) {
    this.head = head;
    this.play = iconButton("primary", "Pause", "Space", () => head.toggle());
    this.slider = this.#makeSlider();
    this.speed = element(
      "select",
      { "aria-label": "Speed", title: "Speed (↑ ↓)", onchange: () => this.#takeSpeed() },
      ...SPEEDS.map((speed) => element("option", { value: speed }, `${speed}×`)),
    );
    this.node = element(
      "footer",
      { class: "bar timeline" },
      iconButton("back", "Step back", ",", () => head.step(-1)),
      this.play,
      iconButton("forward", "Step forward", ".", () => head.step(1)),
      element("div", { class: "time", role: "timer" }, this.#now, this.#tick),
      element("div", { class: "rail grow" }, this.#makeMarks(marks), this.slider),
      element("span", { class: "muted length" }, head.format(head.last)),
      this.speed,
    );
  }

  update() {
    const { head, play, slider } = this;
    const [tick, action] = [Math.floor(head.tick), head.playing ? "Pause" : "Play"];
    setText(this.#now, head.format(tick));
    setText(this.#tick, `tick ${tick}`);
    slider.valueAsNumber = tick;
    slider.ariaValueText = head.format(tick);
    slider.style.setProperty("--played", this.#shareOf(tick));
    if (play.ariaLabel !== action) [play.ariaLabel, play.title] = [action, `${action} (Space)`];
    if (this.speed.value !== String(head.speed)) this.speed.value = String(head.speed);
  }

  #takeSpeed() {
    this.head.speed = Number(this.speed.value);
    // Or it would keep the keys to itself.
    this.speed.blur();
  }

  /** @param {number} tick */
  #shareOf(tick) {
    const { first, last } = this.head;
    return `${(100 * (tick - first)) / Math.max(1, last - first)}%`;
  }

  #makeSlider() {
    const { head } = this;
    const letGo = () => {
      head.playing ||= this.#resumes;
      this.#resumes = false;
    };
    return element("input", {
      type: "range",
      min: head.first,
      max: head.last,
      "aria-label": "Timeline",
      oninput: (event) => head.seek(event.target.valueAsNumber),
      onpointerdown: () => {
        this.#resumes = head.playing;
        head.pause();
      },
      onpointerup: letGo,
      onpointercancel: letGo,
    });
  }

  /** @param {Mark[]} marks */
  #makeMarks(marks) {
    const grain = Math.max(1, (this.head.last - this.head.first) / MARK_PLACES);
    const apart = new Map(marks.map((mark) => [mark.kind + Math.floor(mark.tick / grain), mark]));
    const lines = [...apart.values()].map(({ kind, tick, team }) =>
      element("i", {
        class: kind,
        style: `left: ${this.#shareOf(tick)}; color: ${teamColour(team)}`,
      }),
    );
    return element("div", { class: "marks" }, ...lines);
  }
}
