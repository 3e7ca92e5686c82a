// One session on the screen: the stage and HUD, and the keyboard and pointer that work them.

import { Panel, element, isTyping } from "../shared/dom.js";
import { Hud } from "../shared/hud.js";
import { Action, directionOf } from "./action.js";
import { Loadout } from "./loadout.js";
import { refusalText } from "./refusals.js";
import { Squad } from "./squad.js";
import { Tactics } from "./tactics.js";

/** @import {Stage} from "../shared/stage.js" */
/** @import {Session} from "./session.js" */

/** CSS pixels to a tile, at least, for a player. */
const PLAYING_SCALE = 34;
const PAN_PIXELS_PER_MS = 0.8;

export class Screen {
  /** @type {Set<string>} The keys that are down. */
  #keys = new Set();
  #closing = new AbortController();
  #toast = element("p", { class: "toast", role: "status" });
  /** What the server says of the whole visit, such as that the picture is held back. */
  #notice = new Panel("banner notice", "Notice");
  #drawnMs = 0;

  /**
   * @param {Element} parent
   * @param {Stage} stage
   * @param {Session} session
   */
  constructor(parent, stage, session) {
    this.stage = stage;
    this.session = session;
    this.hud = new Hud(parent, session.content);
    this.hud.node.append(this.#toast);
    this.hud.top.append(this.#notice.node);
    this.inTurns = Boolean(session.content.rules.turns);
    if (session.welcome.player >= 0) {
      this.squad = new Squad(session, stage);
      this.controls = this.inTurns ? new Tactics(this.squad) : new Action(this.squad);
      this.loadout = new Loadout(this.squad, (code) => this.#press(code));
      this.hud.node.append(this.loadout.node);
      if (this.controls instanceof Tactics) this.hud.node.append(this.controls.lobby.node);
    }
    stage.selected = 0;
    stage.highlight([]);
    stage.overlays = [(_ctx, _camera, frame) => this.controls?.draw(frame)];
    stage.canvas.classList.toggle("aiming", this.controls instanceof Action);
    this.#listenToSession();
    this.#listenToPointer();
    this.#listenToKeys();
  }

  close() {
    this.#closing.abort();
    this.hud.close();
  }

  /** @param {number} nowMs */
  draw(nowMs) {
    const moment = this.session.moment(nowMs);
    if (!moment) return;
    if (!(this.controls instanceof Action)) this.#pan(Math.min(100, nowMs - this.#drawnMs));
    this.#drawnMs = nowMs;
    this.stage.draw(moment);
    this.hud.update(moment);
    this.#trackUnit();
    this.controls?.update(this.#keys);
    this.loadout?.update();
  }

  /** @param {number} elapsedMs */
  #pan(elapsedMs) {
    const [x, y] = directionOf(this.#keys);
    if (x || y)
      this.stage.pan(x * PAN_PIXELS_PER_MS * elapsedMs, y * PAN_PIXELS_PER_MS * elapsedMs);
  }

  /** The camera goes to the player's unit whenever that is a new body, as after a respawn. */
  #trackUnit() {
    const { stage } = this;
    const unit = this.squad?.unit;
    if (!unit) return;
    if (!stage.selected) stage.zoom(Math.max(1, PLAYING_SCALE / stage.camera.scale));
    const walking = !this.inTurns && directionOf(this.#keys).some(Boolean);
    if (unit.id !== stage.selected || walking) stage.follow = unit.id;
    stage.selected = unit.id;
  }

  /** @param {string | undefined} text */
  #say(text) {
    if (!text) return;
    this.#toast.textContent = text;
    for (const animation of this.#toast.getAnimations()) animation.cancel();
    this.#toast.animate({ opacity: [1, 1, 0], offset: [0, 0.85, 1] }, 2000 + 50 * text.length);
  }

  #listenToSession() {
    const { session, controls } = this;
    session.onevent = ({ kind, unit, reason }) => {
      const own = kind === "refused" && this.squad?.owns(this.stage.figures.get(unit));
      if (own) this.#say(refusalText(reason, this.inTurns));
    };
    session.onmessage = (message) => {
      if (message.type === "notice" && message.code === "dropped") this.#say(message.text);
      else if (message.type === "notice") this.#notice.show(message.text, (text) => [text]);
      else if (controls instanceof Tactics) controls.adviser.take(message);
    };
  }

  #listenToPointer() {
    const { stage, squad, controls } = this;
    stage.pans = (event) =>
      !(controls instanceof Action) || event.button === 1 || event.pointerType === "touch";
    stage.onclick = (at, event) => {
      if (controls) controls.click(at, event);
      else stage.follow = stage.bodyAt(at.x, at.y)?.id ?? 0;
    };
    if (!squad) return;
    const { canvas } = stage;
    const options = { signal: this.#closing.signal };
    const atOf = (/** @type {MouseEvent} */ event) => ({ x: event.offsetX, y: event.offsetY });
    canvas.addEventListener("pointermove", (event) => (squad.pointer = atOf(event)), options);
    canvas.addEventListener("pointerleave", () => (squad.pointer = undefined), options);
    if (!(controls instanceof Action)) return;
    // Mouse events, since a second button makes no pointer event. A finger must not mimic them.
    canvas.addEventListener(
      "pointerdown",
      (event) => event.pointerType === "touch" && event.preventDefault(),
      options,
    );
    canvas.addEventListener("mousedown", (event) => controls.press(atOf(event), event), options);
    addEventListener("mouseup", (event) => event.button === 0 && controls.release(), options);
  }

  #listenToKeys() {
    const options = { signal: this.#closing.signal };
    const down = (/** @type {KeyboardEvent} */ event) => {
      const shortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (shortcut || isTyping(event) || document.querySelector("dialog[open]")) return;
      // While a control has the focus, the keys that work controls are left to it.
      const forControls = ["Tab", "Enter", "Space"].includes(event.code);
      if (forControls && (event.target !== document.body || event.shiftKey || !this.squad)) return;
      if (forControls || event.code.startsWith("Arrow")) event.preventDefault();
      this.#keys.add(event.code);
      if (!event.repeat) this.#press(event.code);
      this.#obeyKeys();
    };
    const up = (/** @type {KeyboardEvent} */ event) => {
      this.#keys.delete(event.code);
      this.#obeyKeys();
    };
    const letGo = () => {
      this.#keys.clear();
      if (this.controls instanceof Action) this.controls.release();
      this.#obeyKeys();
    };
    addEventListener("keydown", down, options);
    addEventListener("keyup", up, options);
    addEventListener("blur", letGo, options);
  }

  /** At once, since a hidden tab draws no frame, and a unit would walk on for ever. */
  #obeyKeys() {
    if (this.controls instanceof Action) this.controls.update(this.#keys);
  }

  /** @param {string} code */
  #press(code) {
    const { stage, squad, hud } = this;
    if (code === "Equal" || code === "NumpadAdd") stage.zoom(1.25);
    else if (code === "Minus" || code === "NumpadSubtract") stage.zoom(0.8);
    else if (code === "KeyM") stage.fit();
    else if (code === "KeyP") hud.showsPlayers = !hud.showsPlayers;
    else if (code === "KeyC") stage.follow = stage.selected;
    else if (code === "KeyE") squad?.order({ use: [] });
    else if (code === "KeyQ") squad?.pickNextWeapon();
    else if (code === "Tab") squad?.selectNext();
    else if (/^Digit[1-9]$/.test(code)) squad?.pickWeapon(Number(code[5]) - 1);
    else this.controls?.key(code);
  }
}
