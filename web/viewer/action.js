// Play in real time: held keys, the pointer and clicks become orders.

import { strokeOutlined } from "../shared/marks.js";
import { ACCENT, PAPER } from "../shared/palette.js";
import { circle } from "../shared/pen.js";
import { traceSector } from "../shared/shots.js";

/** @import {Frame} from "../shared/stage.js" */
/** @import {Order} from "./outbox.js" */
/** @import {Squad} from "./squad.js" */

/** @type {(keys: Set<string>) => [x: number, y: number]} */
export function directionOf(keys) {
  const any = (/** @type {string[]} */ ...codes) => Number(codes.some((code) => keys.has(code)));
  return [
    any("KeyD", "ArrowRight") - any("KeyA", "ArrowLeft"),
    any("KeyS", "ArrowDown") - any("KeyW", "ArrowUp"),
  ];
}

/** @type {Order} */
const AT_REST = { move: [0, 0], holdFire: [-1], holdJump: [0] };

export class Action {
  /** What the unit at `#place` was last told to keep doing. */
  #holding = { ...AT_REST };
  #place = 0;
  #firing = false;
  /** @type {Map<number, {x: number, y: number, z: number}>} Where each place was sent. */
  #goals = new Map();

  /** @param {Squad} squad */
  constructor(squad) {
    this.squad = squad;
  }

  /** @param {Set<string>} keys Those that are down. */
  update(keys) {
    const { squad } = this;
    if (!squad.unit?.row.hp) squad.selectNext();
    if (squad.place !== this.#place) {
      this.#hold(AT_REST);
      this.#holding = { ...AT_REST };
      this.#place = squad.place;
    }
    const [x, y] = directionOf(keys);
    const pace = x && y ? 91 : 128;
    this.#hold({
      move: [x * pace, y * pace],
      holdFire: [this.#firing ? squad.weapon : -1],
      holdJump: [Number(keys.has("Space"))],
      ...(squad.pointer && squad.aimAt(squad.pointer)),
    });
  }

  /** Orders what differs from that which already holds. @param {Order} wanted */
  #hold(wanted) {
    const held = /** @type {Record<string, number[]>} */ (this.#holding);
    const changes = Object.entries(wanted).filter(
      ([part, values]) => `${values}` !== `${held[part]}`,
    );
    if (changes.length) this.squad.session.order(this.#place, Object.fromEntries(changes));
    Object.assign(held, wanted);
  }

  /** @param {string} code */
  key(code) {
    if (code === "Space") this.squad.order({ jump: [] });
  }

  /** @type {(at: {x: number, y: number}, event: MouseEvent) => void} */
  press(at, event) {
    if (event.button === 2) this.#walk(at, event.shiftKey);
    if (event.button !== 0 || this.#selectAt(at)) return;
    this.#fire(at);
    this.#firing = true;
  }

  release() {
    this.#firing = false;
  }

  /** A finger has no buttons: it attacks a body, and walks to anything else. @type {(at: {x: number, y: number}, event: PointerEvent) => void} */
  click(at, event) {
    if (event.pointerType !== "touch" || this.#selectAt(at)) return;
    if (this.squad.stage.bodyAt(at.x, at.y) || !this.squad.unit?.type.speed) this.#fire(at);
    else this.#walk(at, false);
  }

  /** @param {{x: number, y: number}} at */
  #selectAt({ x, y }) {
    const body = this.squad.stage.bodyAt(x, y);
    if (!this.squad.owns(body) || body.row.place === this.squad.place) return false;
    this.squad.select(body);
    return true;
  }

  /** @param {{x: number, y: number}} at */
  #fire(at) {
    const { squad } = this;
    if (squad.weapon >= 0) squad.order({ ...squad.aimAt(at), fire: [squad.weapon] });
  }

  /** @type {(at: {x: number, y: number}, everyone: boolean) => void} */
  #walk(at, everyone) {
    const { squad } = this;
    const order = squad.walkTo(at);
    const ground = squad.stage.pick(at.x, at.y);
    if (!order || !ground) return;
    const goal = { x: Math.floor(ground.x) + 0.5, y: Math.floor(ground.y) + 0.5, z: ground.z };
    const living = squad.units.filter(({ row }) => row.hp).map(({ row }) => row.place);
    for (const place of everyone ? living : [squad.place]) {
      squad.session.order(place, order);
      this.#goals.set(place, goal);
    }
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { ctx, camera, moment, rules } = frame;
    for (const { place, routed } of moment.view.own.values()) {
      const goal = routed && this.#goals.get(place);
      if (!goal) continue;
      const { x, y } = camera.toScreen(goal.x, goal.y, goal.z);
      circle(ctx, x, y, 0.25 * camera.scale);
      strokeOutlined(ctx, ACCENT, 2, 4);
    }
    const { unit, weapon } = this.squad;
    if (!unit?.row.hp || rules.weapons[weapon]?.kind !== "sector") return;
    const feet = camera.toScreen(unit.x, unit.y, unit.z);
    const aim = ((this.#holding.aim?.[0] ?? NaN) * Math.PI) / 32768;
    traceSector(frame, rules.weapons[weapon], feet.x, feet.y, Number.isNaN(aim) ? unit.aim : aim);
    ctx.setLineDash([4, 4]);
    ctx.lineWidth = 1;
    ctx.strokeStyle = `${PAPER}70`;
    ctx.stroke();
  }
}
