// The replay page: the live viewer's stage under a timeline.

import { readContent } from "../shared/content.js";
import { element, fill, isTyping, keyOf } from "../shared/dom.js";
import { Hud } from "../shared/hud.js";
import { PAPER, teamColour, teamName } from "../shared/palette.js";
import { Stage } from "../shared/stage.js";
import { Playhead } from "./playhead.js";
import { ShotLog } from "./shot_log.js";
import { ShotPanel } from "./shot_panel.js";
import { Timeline } from "./timeline.js";
import { Track } from "./track.js";

/** @import {Camera} from "../shared/camera.js" */
/** @import {Mark} from "./timeline.js" */
/** @typedef {(name: string) => Promise<string>} PartReader Of those that tools/film writes. */
/**
 * @typedef {object} Match
 * @property {string} match Empty for a scenario.
 * @property {number} started Seconds since 1970, or 0.
 * @property {keyof FLAWS | "complete"} status
 * @property {number} first
 * @property {number} last
 * @property {number[]} teams
 * @property {Mark[]} marks
 * @property {[any, any]} content
 */

const ALL = -1;
const SKIP_SECONDS = 5;
/** More teams than this are chosen from a list. */
const MOST_TEAM_BUTTONS = 5;

/** All that may change a paused picture. */
const STIRRINGS = `pointerdown pointermove pointerup pointercancel pointerout wheel click keydown
  input change resize contextrestored`.split(/\s+/);

const FLAWS = {
  unfinished: "The recording stops before the match did",
  gaps: "Some ticks were not recorded",
  damaged: "The recording is damaged after this",
};

class Player {
  /** @type {Map<string, Promise<string>>} */
  #parts = new Map();
  /** @type {Track | null} */
  #track = null;
  /** Whose view was last asked for. */
  #team = ALL;
  /** @type {{x: number, y: number} | null} */
  #pointer = null;
  #views = element("div", { class: "row views", role: "group", "aria-label": "View" });
  #notice = element("p", { class: "panel notice", role: "status", hidden: true });
  #drawnAt = performance.now();
  /** Something has happened since the last frame. */
  #stirred = true;

  /**
   * @param {Match} match
   * @param {PartReader} readPart
   */
  constructor(match, readPart) {
    this.match = match;
    this.readPart = readPart;
    this.content = readContent(match.content);
    this.head = new Playhead(match.first, match.last, this.content.rules.tick_rate);
    this.timeline = new Timeline(this.head, match.marks);
    this.shots = new ShotPanel(this.head);
    const scene = element("div", { class: "scene" });
    const main = element("main", {}, scene, this.shots.node);
    fill(document.body, this.#makeHeader(), main, this.timeline.node);
    this.stage = new Stage(scene, this.content);
    this.hud = new Hud(scene, this.content);
    scene.append(this.#notice);
    this.#listen();
  }

  async run() {
    await this.#showAs(ALL);
    this.#drawnAt = performance.now();
    this.#draw();
    await this.#readShots().catch((error) => this.#tell(error.message));
  }

  async #readShots() {
    this.shots.log = new ShotLog(JSON.parse(await this.readPart("shots")), this.content.rules);
    this.#stirred = true;
  }

  /** @param {string} text Empty hides it. */
  #tell(text) {
    this.#notice.textContent = text;
    this.#notice.hidden = !text;
    this.#stirred = true;
  }

  /** @param {number} team */
  async #showAs(team) {
    const name = `track-${team === ALL || !this.match.content[1].fog ? "all" : team}`;
    this.#team = team;
    this.#fillViews();
    this.#tell("Loading…");
    if (!this.#parts.has(name)) this.#parts.set(name, this.readPart(name));
    try {
      const text = /** @type {string} */ (await this.#parts.get(name));
      if (team !== this.#team) return;
      this.#track = new Track(text, this.content, team);
      // Each view has its own ids.
      this.stage.follow = 0;
      this.#tell("");
    } catch (error) {
      this.#parts.delete(name);
      this.#team = this.#track?.team ?? ALL;
      this.#fillViews();
      this.#tell(/** @type {Error} */ (error).message);
    }
  }

  #fillViews() {
    const teams = [ALL, ...this.match.teams];
    /** @type {(team: number) => string} */
    const label = (team) => (team === ALL ? "All-seeing" : teamName(team));
    const buttons = teams.map((team) =>
      element(
        "button",
        {
          "aria-pressed": String(team === this.#team),
          style: team !== ALL && `--accent: ${teamColour(team)}`,
          onclick: () => this.#showAs(team),
        },
        label(team),
      ),
    );
    const list = element(
      "select",
      { "aria-label": "View", onchange: (event) => this.#showAs(Number(event.target.value)) },
      ...teams.map((value) =>
        element("option", { value, selected: value === this.#team }, label(value)),
      ),
    );
    fill(this.#views, ...(teams.length > MOST_TEAM_BUTTONS ? [list] : buttons));
  }

  #makeHeader() {
    const { match, started, status, content } = this.match;
    const title = content[0].name || match || "Replay";
    document.title = `${title} · Parapet replay`;
    const when = new Date(started * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    this.players = element(
      "button",
      { title: "P", onclick: () => this.#togglePlayers() },
      "Players",
    );
    return element(
      "header",
      { class: "bar" },
      element("span", { class: "brand" }, "Parapet"),
      element(
        "div",
        { class: "row grow title" },
        element("b", { class: "name" }, title),
        match !== title && match && element("span", { class: "name muted" }, match),
        started > 0 && element("span", { class: "muted" }, when),
        status !== "complete" && element("span", { class: "warning" }, FLAWS[status]),
      ),
      this.#views,
      this.players,
      element("button", { title: "M", onclick: () => this.stage.fit() }, "Whole map"),
    );
  }

  #togglePlayers() {
    this.hud.showsPlayers = !this.hud.showsPlayers;
    this.players?.setAttribute("aria-pressed", String(this.hud.showsPlayers));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { head, stage } = this;
    const teams = [ALL, ...this.match.teams];
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => head.toggle(),
      ",": () => head.step(-1),
      ".": () => head.step(1),
      ArrowLeft: () => head.skip(-SKIP_SECONDS),
      ArrowRight: () => head.skip(SKIP_SECONDS),
      ArrowUp: () => head.changeSpeed(1),
      ArrowDown: () => head.changeSpeed(-1),
      Home: () => head.seek(head.first),
      End: () => head.seek(head.last),
      Escape: () => this.shots.choose(null),
      m: () => stage.fit(),
      p: () => this.#togglePlayers(),
      v: () => this.#showAs(teams[(teams.indexOf(this.#team) + 1) % teams.length]),
    };
    const key = keyOf(event);
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** A body wins over the shots that start or end in it. @param {{x: number, y: number}} at */
  #find(at) {
    const body = this.stage.bodyAt(at.x, at.y);
    const shot = body ? null : this.shots.log?.pick(at, this.stage.camera, this.head.tick);
    return { body, shot: shot ?? null };
  }

  #listen() {
    const { stage } = this;
    for (const type of STIRRINGS) addEventListener(type, () => (this.#stirred = true), true);
    addEventListener("keydown", (event) => this.#press(event));
    stage.canvas.addEventListener("pointerleave", () => (this.#pointer = null));
    stage.canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y }) => {
      this.#pointer = { x, y };
    });
    stage.onclick = (at) => {
      const { body, shot } = this.#find(at);
      if (body) stage.follow = stage.follow === body.id ? 0 : body.id;
      else this.shots.choose(shot);
    };
    stage.overlays.push((ctx, camera) => this.#drawShots(ctx, camera));
  }

  /** @type {(ctx: CanvasRenderingContext2D, camera: Camera) => void} */
  #drawShots(ctx, camera) {
    const { log, chosen, pointed } = this.shots;
    const { tick, playing } = this.head;
    const under = this.#pointer && this.#find(this.#pointer);
    this.stage.canvas.style.cursor = under?.body || under?.shot ? "pointer" : "";
    // A team's picture holds only what the team saw.
    if (!playing && this.#team === ALL) log?.drawTrails(ctx, camera, tick);
    const hovered = playing ? null : (under?.shot ?? pointed);
    if (hovered) log?.drawPath(ctx, camera, tick, hovered, PAPER);
    if (chosen) log?.drawPath(ctx, camera, tick, chosen);
  }

  #draw() {
    const now = performance.now();
    const resting = !this.#stirred && !this.head.playing && this.stage.settled;
    this.#stirred = false;
    if (this.#track) this.head.advance((now - this.#drawnAt) / 1000);
    this.#drawnAt = now;
    requestAnimationFrame(() => this.#draw());
    if (resting) return;
    this.timeline.update();
    this.shots.update();
    if (!this.#track) return;
    const moment = this.#track.at(this.head.tick);
    this.stage.draw(moment);
    this.hud.update(moment);
  }
}

/** @param {PartReader} readPart */
export async function start(readPart) {
  let match;
  try {
    match = JSON.parse(await readPart("match"));
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    fill(document.body, element("p", { class: "panel notice bad", role: "alert" }, message));
    return;
  }
  await new Player(match, readPart).run();
}
