// Play in turns: where a unit can go and what it may hit, as the server tells, and clicks on those.

import { ONE } from "../shared/content.js";
import { tileDecal } from "../shared/decals.js";
import { PHASE } from "../shared/tables.js";
import { REACH_COLOUR, drawLimit, drawOdds, drawPath } from "./advice_marks.js";
import { Adviser } from "./adviser.js";
import { Lobby } from "./lobby.js";

/** @import {Figure} from "../shared/moment.js" */
/** @import {Frame} from "../shared/stage.js" */
/** @import {Odds, Step} from "./advice_marks.js" */
/** @import {Squad} from "./squad.js" */

export class Tactics {
  /** @type {Step[]} Where the selected unit can go. */
  reach = [];
  /** @type {Map<Figure, Odds>} For each enemy in sight, from where it is or would go. */
  odds = new Map();
  /** @type {unknown} The answer that `reach` was made from. */
  #reachAnswer;
  /** @type {Step | undefined} */
  #hovered;
  /** A unit that was clicked before the way to aim at it was known. */
  #target = 0;
  #ableIds = "";

  /** @param {Squad} squad */
  constructor(squad) {
    this.squad = squad;
    this.lobby = new Lobby(squad.session);
    this.adviser = new Adviser(squad.session.send);
  }

  /** @param {Figure | undefined} unit */
  #pointsOf(unit) {
    return unit && this.squad.session.newest?.points.get(unit.id);
  }

  update() {
    const { squad } = this;
    const view = squad.session.newest;
    if (!view) return;
    const phase = view.turn.get(0)?.phase;
    this.lobby.update();
    if (phase === PHASE.waiting) this.#keepAnAbleUnit();
    const asking = phase === PHASE.waiting && this.#pointsOf(squad.unit)?.active;
    if (asking) this.adviser.notice(view);
    this.#showReach(asking && this.adviser.answer({ type: "ask_reach", place: squad.place }));
    const { pointer, stage } = squad;
    this.#hovered = pointer && !this.#otherAt(pointer) ? this.#stepAt(pointer) : undefined;
    this.odds.clear();
    if (!asking) this.#target = 0;
    if (!asking || squad.weapon < 0) return;
    if (this.#target) this.#shoot();
    for (const figure of stage.figures.values()) {
      const hostile =
        figure.row.hp && figure.row.team >= 0 && figure.row.team !== squad.session.welcome.team;
      const odds = hostile && this.#oddsOf(figure.id, this.#hovered);
      if (odds && !odds.reason) this.odds.set(figure, odds);
    }
  }

  /** Moves on when a unit is done or a turn begins, but lets the player look at any. */
  #keepAnAbleUnit() {
    const { squad } = this;
    /** @param {Figure | undefined} unit */
    const able = (unit) => {
      const points = this.#pointsOf(unit);
      return Boolean(points?.active && (points.action > 0 || points.move >= ONE));
    };
    const ids = squad.units
      .filter(able)
      .map(({ id }) => id)
      .join();
    const changed = ids !== this.#ableIds;
    this.#ableIds = ids;
    if (changed && !able(squad.unit)) squad.selectNext(able);
    if (!squad.unit?.row.hp) squad.selectNext();
  }

  /** @param {{tiles: number[]} | undefined | false | 0} answer */
  #showReach(answer) {
    if ((answer || undefined) === this.#reachAnswer) return;
    this.#reachAnswer = answer || undefined;
    const tiles = answer ? answer.tiles : [];
    this.reach = Array.from({ length: tiles.length / 5 }, (_, n) => {
      const [i, j, z, cost, from] = tiles.slice(5 * n, 5 * n + 5);
      return { i, j, z, cost, from };
    });
    this.squad.stage.highlight(
      this.reach.slice(1).map(({ i, j, z }) => tileDecal(i, j, z / ONE, `${REACH_COLOUR}48`)),
    );
  }

  /** A body, but not the selected unit, which must not hide the tile north of it. @param {{x: number, y: number}} at */
  #otherAt({ x, y }) {
    const body = this.squad.stage.bodyAt(x, y);
    return body === this.squad.unit ? undefined : body;
  }

  /** @param {{x: number, y: number}} at */
  #stepAt({ x, y }) {
    const ground = this.squad.stage.pick(x, y);
    if (!ground) return;
    const here = this.reach.filter(
      ({ i, j }) => i === Math.floor(ground.x) && j === Math.floor(ground.y),
    );
    return here.find(({ z, from }) => from >= 0 && Math.abs(z / ONE - ground.z) < 1);
  }

  /** @type {(target: number, from?: Step) => (Odds & {reason?: string}) | undefined} */
  #oddsOf(target, from) {
    const { place, weapon } = this.squad;
    const moved = from && { moved: true, i: from.i, j: from.j, z: from.z };
    return this.adviser.answer({ type: "ask_chance", place, weapon, target, ...moved });
  }

  #shoot() {
    const odds = this.#oddsOf(this.#target);
    if (!odds) return;
    this.#target = 0;
    const { aim = 0, pitch = 0, reason } = odds;
    if (!reason) this.squad.order({ aim: [aim], pitch: [pitch], fire: [this.squad.weapon] });
  }

  /** @type {(at: {x: number, y: number}, event: PointerEvent) => void} */
  click(at, event) {
    const { squad } = this;
    // The right button reaches a tile that a body is drawn over.
    const body = event.button === 2 ? undefined : this.#otherAt(at);
    if (event.button === 1) return;
    if (squad.owns(body) && !event.shiftKey) return squad.select(body);
    const hostile = body && body.row.team !== squad.session.welcome.team;
    if (!hostile && !event.shiftKey) {
      const order = squad.walkTo(at);
      if (order) squad.order(order);
    } else if (hostile && this.reach.length) {
      this.#target = body.id;
    } else if (squad.weapon >= 0) {
      squad.order({ ...squad.aimAt(at), fire: [squad.weapon] });
    }
  }

  /** @param {string} code */
  key(code) {
    const { squad } = this;
    if (code === "KeyO" && squad.weapon >= 0) squad.order({ overwatch: [squad.weapon] });
    if (code === "Enter" && squad.session.newest?.turn.get(0)?.phase === PHASE.lobby)
      this.lobby.toggle();
    else if (code === "Enter") squad.order({ endTurn: [] });
  }

  /** @param {Frame} frame */
  draw(frame) {
    drawLimit(frame, this.reach);
    if (this.#hovered) drawPath(frame, this.reach, this.#hovered);
    const { pointer, stage } = this.squad;
    const pointed = pointer && stage.bodyAt(pointer.x, pointer.y);
    for (const [{ id }, odds] of this.odds) {
      const figure = frame.figures.get(id);
      if (figure) drawOdds(frame, figure, odds, id === pointed?.id ? this.squad.unit : undefined);
    }
  }
}
