// Play in turns: where a unit can go and what it may hit, as the server tells, and clicks on those.

import { ONE } from "../shared/content.js";
import { tileDecal } from "../shared/decals.js";
import { Panel, element } from "../shared/dom.js";
import { drawLabel, strokeOutlined } from "../shared/figures.js";
import { nameTag } from "../shared/hud.js";
import { playerName } from "../shared/moment.js";
import { ACCENT, BAD, GOOD, INK, PAPER } from "../shared/palette.js";
import { circle } from "../shared/pen.js";
import { PHASE } from "../shared/tables.js";
import { Adviser } from "./adviser.js";

/** @import {Figure} from "../shared/moment.js" */
/** @import {Frame} from "../shared/stage.js" */
/** @import {View} from "../shared/tables.js" */
/** @import {Squad} from "./squad.js" */
/** @typedef {{i: number, j: number, z: number, cost: number, from: number}} Step */
/** @typedef {{chance: number, damage: number, aim: number, pitch: number}} Odds */

const REACH_COLOUR = "#6cc0ff50";

export class Tactics {
  /** @type {Step[]} Where the selected unit can go. */
  reach = [];
  /** @type {Map<Figure, Odds>} For each enemy in sight, from where it is or would go. */
  odds = new Map();
  lobby = new Panel("lobby panel column", "Lobby");
  /** @type {unknown} The answer that `reach` was made from. */
  #reachAnswer;
  /** @type {Step | undefined} */
  #hovered;
  /** A unit that was clicked before the way to aim at it was known. */
  #target = 0;
  #ableCount = 0;

  /** @param {Squad} squad */
  constructor(squad) {
    this.squad = squad;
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
    this.lobby.show(phase === PHASE.lobby && this.#lobbyOf(view), (data) => this.#buildLobby(data));
    if (phase === PHASE.orders) this.#keepAnAbleUnit();
    const asking = phase === PHASE.orders && this.#pointsOf(squad.unit)?.active;
    if (asking) this.adviser.notice(view);
    this.#showReach(asking && this.adviser.answer({ type: "ask_reach", place: squad.place }));
    const { pointer, stage } = squad;
    this.#hovered =
      pointer && !stage.bodyAt(pointer.x, pointer.y) ? this.#stepAt(pointer) : undefined;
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
    const count = squad.units.filter(able).length;
    const changed = count !== this.#ableCount;
    this.#ableCount = count;
    if ((changed && !able(squad.unit)) || !squad.unit?.row.hp)
      squad.selectNext(count ? able : undefined);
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
      this.reach.slice(1).map(({ i, j, z }) => tileDecal(i, j, z / ONE, REACH_COLOUR)),
    );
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
    const body = squad.stage.bodyAt(at.x, at.y);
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
      this.#toggleReady();
    else if (code === "Enter") squad.order({ endTurn: [] });
  }

  #toggleReady() {
    const { newest, welcome, send } = this.squad.session;
    send({ type: "ready", ready: !newest?.lobby.get(welcome.player)?.ready });
  }

  /** @param {View} view */
  #lobbyOf(view) {
    const players = [...view.players].map(([player, { team }]) => {
      return {
        name: playerName(view, player),
        team,
        ready: Boolean(view.lobby.get(player)?.ready),
      };
    });
    const { welcome, content } = this.squad.session;
    const lacking = (content.rules.turns?.min_players ?? 0) - players.length;
    return { players, lacking, ready: Boolean(view.lobby.get(welcome.player)?.ready) };
  }

  /** @param {{players: {name: string, team: number, ready: boolean}[], lacking: number, ready: boolean}} lobby */
  #buildLobby({ players, lacking, ready }) {
    const rows = players.map((player) =>
      element(
        "p",
        { class: "row" },
        element("span", { class: "grow" }, nameTag(player)),
        element(
          "span",
          { class: player.ready ? "good" : "muted" },
          player.ready ? "✓ ready" : "not ready",
        ),
      ),
    );
    const hint =
      lacking > 0 ? `It needs ${lacking} more to join.` : "It starts when everyone is ready.";
    const onclick = () => this.#toggleReady();
    return [
      element("h2", {}, "Lobby"),
      ...rows,
      element("p", { class: "muted" }, hint),
      element("button", { class: !ready && "primary", onclick }, ready ? "Not ready" : "Ready"),
    ];
  }

  /** @param {Frame} frame */
  draw(frame) {
    if (this.#hovered) this.#drawPath(frame, this.#hovered);
    const { pointer, stage } = this.squad;
    const pointed = pointer && stage.bodyAt(pointer.x, pointer.y);
    for (const [{ id }, odds] of this.odds) {
      const figure = frame.figures.get(id);
      if (figure) this.#drawOdds(frame, figure, odds, id === pointed?.id);
    }
  }

  /** @type {(frame: Frame, goal: Step) => void} */
  #drawPath({ ctx, camera }, goal) {
    const middle = (/** @type {Step} */ { i, j, z }) => camera.toScreen(i + 0.5, j + 0.5, z / ONE);
    ctx.beginPath();
    for (let step = goal; step; step = this.reach[step.from])
      ctx.lineTo(middle(step).x, middle(step).y);
    ctx.lineCap = ctx.lineJoin = "round";
    strokeOutlined(ctx, PAPER, 2.5, 5);
    const { x, y } = middle(goal);
    circle(ctx, x, y, 11);
    ctx.fillStyle = INK;
    ctx.fill();
    strokeOutlined(ctx, PAPER, 2, 4);
    drawLabel(ctx, String(Math.round((10 * goal.cost) / ONE) / 10), x, y + 4);
  }

  /** @type {(frame: Frame, figure: Figure, odds: Odds, pointed: boolean) => void} */
  #drawOdds({ ctx, camera }, figure, { chance = 0, damage = 0 }, pointed) {
    const colour = chance >= 6000 ? GOOD : chance >= 2500 ? ACCENT : BAD;
    const { x, y } = camera.toScreen(figure.x, figure.y + figure.radius, figure.z);
    const { unit } = this.squad;
    if (pointed && unit) {
      ctx.beginPath();
      for (const end of [unit, figure]) {
        const at = camera.toScreen(end.x, end.y, end.z + 0.6 * end.height);
        ctx.lineTo(at.x, at.y);
      }
      ctx.setLineDash([6, 6]);
      strokeOutlined(ctx, colour, 2, 4);
      ctx.setLineDash([]);
      drawLabel(ctx, `${Math.round(damage / 100)} damage on average`, x, y + 38);
    }
    ctx.beginPath();
    ctx.roundRect(x - 23, y + 4, 46, 20, 10);
    ctx.fillStyle = INK;
    ctx.fill();
    strokeOutlined(ctx, colour, 1.5, 3);
    drawLabel(ctx, `${Math.round(chance / 100)}%`, x, y + 18.5, colour, 13);
  }
}
