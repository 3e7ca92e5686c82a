// The player's units: which one takes orders, with which weapon, and where the pointer aims it.

import { ONE } from "../shared/content.js";
import { mod } from "../shared/numbers.js";

/** @import {Figure} from "../shared/moment.js" */
/** @import {Stage} from "../shared/stage.js" */
/** @import {Order} from "./outbox.js" */
/** @import {Session} from "./session.js" */

export class Squad {
  place = 0;
  /** @type {{x: number, y: number} | undefined} The pointer, while it is over the stage. */
  pointer;
  /** @type {Map<number, number>} The weapon that was picked for each place. */
  #picked = new Map();

  /**
   * @param {Session} session
   * @param {Stage} stage
   */
  constructor(session, stage) {
    this.session = session;
    this.stage = stage;
  }

  /** In order of place, the dead too. */
  get units() {
    const { player } = this.session.welcome;
    const own = [...this.stage.figures.values()].filter(({ row }) => row.player === player);
    own.sort((a, b) => a.row.place - b.row.place || b.row.hp - a.row.hp);
    return own.filter(({ row }, n) => row.place !== own[n - 1]?.row.place);
  }

  /** @returns {Figure | undefined} */
  get unit() {
    return this.units.find(({ row }) => row.place === this.place);
  }

  get weapons() {
    const { unit } = this;
    return unit ? this.session.weaponsOf(unit.row) : [];
  }

  /** An index in the rules, or -1. */
  get weapon() {
    const { weapons } = this;
    return weapons.find((each) => each === this.#picked.get(this.place)) ?? weapons[0] ?? -1;
  }

  /** @param {number} slot */
  pickWeapon(slot) {
    if (slot < this.weapons.length) this.#picked.set(this.place, this.weapons[slot]);
  }

  pickNextWeapon() {
    this.pickWeapon((this.weapons.indexOf(this.weapon) + 1) % this.weapons.length);
  }

  /** @param {Figure} unit */
  select(unit) {
    this.place = unit.row.place;
    this.stage.follow = unit.id;
  }

  /** Goes on to the next living unit that suits. @param {(unit: Figure) => unknown} suits */
  selectNext(suits = () => true) {
    const able = this.units.filter((unit) => unit.row.hp && suits(unit));
    const next = able.find(({ row }) => row.place > this.place) ?? able[0];
    if (next) this.select(next);
  }

  /** @param {Figure | undefined} figure @returns {figure is Figure & {own: true}} */
  owns(figure) {
    return figure?.row.player === this.session.welcome.player;
  }

  /** @param {Order} order */
  order(order) {
    this.session.order(this.place, order);
  }

  /** The order to walk to a point of the screen. @type {(at: {x: number, y: number}) => Order | undefined} */
  walkTo({ x, y }) {
    const ground = this.stage.pick(x, y);
    if (!ground) return;
    return {
      goto: [Math.floor(ground.x), Math.floor(ground.y)],
      gotoHeight: [Math.round(ground.z * ONE)],
    };
  }

  /**
   * The order to aim at a point of the screen: at the body there, or else so that a level shot is
   * drawn through that point.
   * @type {(at: {x: number, y: number}) => Order}
   */
  aimAt({ x, y }) {
    const { unit } = this;
    if (!unit) return {};
    const weapon = this.session.content.rules.weapons[this.weapon];
    const muzzle = (weapon?.muzzle?.[2] ?? weapon?.ends?.[2] ?? 0) / ONE;
    const body = weapon?.kind === "sector" ? undefined : this.stage.bodyAt(x, y);
    const target =
      body && body !== unit
        ? { x: body.x, y: body.y, z: body.z + Math.min(muzzle, 0.7 * body.height) }
        : this.stage.camera.toWorld(x, y, unit.z + muzzle);
    const [dx, dy, dz] = [target.x - unit.x, target.y - unit.y, target.z - unit.z - muzzle];
    const turns = (/** @type {number} */ radians) => Math.round((radians * ONE) / (2 * Math.PI));
    return {
      aim: [mod(turns(Math.atan2(dy, dx)), ONE)],
      pitch: [turns(Math.atan2(dz, Math.hypot(dx, dy))) || 0],
    };
  }
}
