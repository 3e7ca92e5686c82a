// What floats over a stage: the score, the kill feed, the mode's banner and the result.

import { Panel, element } from "./dom.js";
import { playerName, recentEvents } from "./moment.js";
import { teamColour, teamName } from "./palette.js";
import { PHASE } from "./tables.js";

/** @import {Content, Rules} from "./content.js" */
/** @import {Moment} from "./moment.js" */
/** @import {GameEvent, View} from "./tables.js" */
/** @typedef {{name: string, team: number}} Who */

const FEED_SECONDS = 7;
const FEED_LINES = 6;

/** Published keys that have a place of their own, or are for bots. */
const PLACED = ["status", "result", "markers", "goals"];

/** @type {Record<string, string>} */
const REASONS = {
  score_limit: "The score limit was reached",
  time_limit: "Time ran out",
  last_team_standing: "The last team standing",
};

/** @param {Who} who */
export function nameTag({ name, team }) {
  return element("span", { class: "name", style: `color: ${teamColour(team)}` }, name);
}

/** @param {number} seconds */
function clockText(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export class Hud {
  /** Whether the table of players is shown during a round too. */
  showsPlayers = false;
  /** Names are kept, since a killer may be out of sight or gone before its line is. */
  #lines = new WeakMap();
  #score = new Panel("score", "Score");
  #turn = new Panel("turn", "Turn");
  #banner = new Panel("banner", "Status");
  #feed = new Panel("feed", "Kills");
  #state = new Panel("state panel", "Game state");
  #standings = new Panel("standings panel", "Players");

  /**
   * @param {Element} parent
   * @param {Content} content
   */
  constructor(parent, { rules }) {
    this.rules = rules;
    /** The column under the score, for a page's own strips. */
    this.top = element(
      "div",
      { class: "hud-top" },
      this.#score.node,
      this.#turn.node,
      this.#banner.node,
    );
    this.node = element("div", { class: "hud" }, this.top);
    this.node.append(this.#feed.node, this.#state.node, this.#standings.node);
    parent.append(this.node);
  }

  close() {
    this.node.remove();
  }

  /** @param {Moment} moment */
  update(moment) {
    const { view, published } = moment;
    this.#score.show(scoreOf(view, this.rules), buildScore);
    this.#turn.show(turnOf(moment, this.rules), buildTurn);
    const status = published.get("status");
    this.#banner.show(typeof status === "string" && status, (text) => [text]);
    const lines = recentEvents(moment, this.rules, FEED_SECONDS)
      .filter(([event]) => event.kind === "death" && (event.player >= 0 || event.killer))
      .slice(-FEED_LINES)
      .map(([event]) => this.#lineOf(event, view));
    this.#feed.show(lines.length > 0 && lines, (lines) => lines.map(buildLine));
    const entries = [...published].filter(([key]) => !PLACED.includes(key)).slice(0, 12);
    this.#state.show(entries.length > 0 && entries, buildState);
    const wanted = this.showsPlayers || view.round.get(0)?.over;
    this.#standings.show(Boolean(wanted) && standingsOf(moment), buildStandings);
  }

  /** @type {(event: GameEvent, view: View) => {killer?: Who, weapon?: string, victim?: Who}} */
  #lineOf(event, view) {
    /** @type {(body: number, player?: number) => Who | undefined} */
    const who = (body, player = view.bodies.get(body)?.player ?? -1) => {
      const row = view.bodies.get(body);
      if (player >= 0)
        return { name: playerName(view, player), team: view.players.get(player)?.team ?? -1 };
      return row && { name: this.rules.units[row.type].name, team: row.team };
    };
    // A large view arrives in parts, and the players may be among the last.
    if (
      !this.#lines.has(event) ||
      (view.players.has(event.player) && this.#lines.get(event).victim.team < 0)
    ) {
      const weapon = this.rules.weapons[event.weapon]?.name;
      this.#lines.set(event, {
        killer: who(event.killer, event.killer_player),
        weapon,
        victim: who(event.unit, event.player),
      });
    }
    return this.#lines.get(event);
  }
}

/** The teams that lead, if there are too many to show. @type {(view: View, rules: Rules) => {teams: number[][], clock: string, goal: number}} */
function scoreOf(view, rules) {
  const round = view.round.get(0);
  const seconds = (round?.age_ticks ?? 0) / rules.tick_rate;
  const teams = [...view.teams].map(([team, { score }]) => [team, score]);
  teams.sort((a, b) => (teams.length > 6 ? b[1] - a[1] : 0) || a[0] - b[0]);
  const left = rules.time_limit ? rules.time_limit / 1e6 - seconds : Math.floor(seconds);
  return {
    teams: teams.slice(0, 6),
    clock: round?.over ? "End" : clockText(left),
    goal: rules.mode === "last_team_standing" ? 0 : rules.score_limit,
  };
}

/** @param {ReturnType<scoreOf>} score */
function buildScore({ teams, clock, goal }) {
  const boxes = teams.map(([team, score]) =>
    element(
      "div",
      { class: "team", style: `--team: ${teamColour(team)}` },
      element("small", {}, teamName(team)),
      element("b", {}, score),
    ),
  );
  const middle = element("div", { class: "clock" }, element("b", {}, clock));
  if (goal) middle.append(element("small", {}, `first to ${goal}`));
  boxes.splice(Math.ceil(boxes.length / 2), 0, middle);
  return boxes;
}

/** @type {(moment: Moment, rules: Rules) => {text: string, team: number, detail: string} | undefined} */
function turnOf({ view, player }, rules) {
  const turn = view.turn.get(0);
  if (!turn || turn.phase === PHASE.nobody) return;
  const timer = turn.ticks_left < 0 ? "" : clockText(turn.ticks_left / rules.tick_rate);
  if (turn.phase === PHASE.lobby) {
    return { text: "Waiting for players", team: -1, detail: timer && `starts in ${timer}` };
  }
  const yours = [...view.own.keys()].some((id) => view.points.get(id)?.active);
  const unit = view.bodies.get(turn.unit);
  let whose = turn.team < 0 ? "An unseen unit's" : `${teamName(turn.team)}'s`;
  if (player >= 0 && (yours || unit?.player === player)) whose = "Your";
  const detail = [unit && rules.units[unit.type].name, `turn ${turn.number}`, timer];
  return { text: `${whose} turn`, team: turn.team, detail: detail.filter(Boolean).join(" · ") };
}

/** @param {NonNullable<ReturnType<turnOf>>} turn */
function buildTurn({ text, team, detail }) {
  return [
    element("b", { style: `color: ${teamColour(team)}` }, text),
    element("span", { class: "muted" }, detail),
  ];
}

/** @param {{killer?: Who, weapon?: string, victim?: Who}} line */
function buildLine({ killer, weapon, victim }) {
  const fallen = nameTag(victim ?? { name: "something", team: -1 });
  if (!killer && !weapon)
    return element("p", {}, fallen, element("span", { class: "muted" }, "died"));
  const means = element("span", { class: "name muted" }, weapon ?? "");
  return element("p", {}, nameTag(killer ?? { name: "unseen", team: -1 }), means, "▸", fallen);
}

/** @param {[string, unknown][]} entries */
function buildState(entries) {
  return entries.flatMap(([key, value]) => [
    element("span", { class: "name muted" }, key),
    element("span", { class: "name" }, typeof value === "string" ? value : JSON.stringify(value)),
  ]);
}

/** @param {Moment} moment */
function standingsOf({ view, published, player: own }) {
  const round = view.round.get(0);
  const players = [...view.players].map(([player, { team, kills, deaths, bot }]) => {
    return { name: playerName(view, player), team, kills, deaths, bot, own: player === own };
  });
  players.sort((a, b) => a.team - b.team || b.kills - a.kills || a.deaths - b.deaths);
  const given = published.get("result")?.reason;
  const reason =
    typeof given !== "string" ? "" : Object.hasOwn(REASONS, given) ? REASONS[given] : given;
  return { players, result: round?.over ? { winner: round.winner, reason } : null };
}

/** @param {ReturnType<standingsOf>} standings */
function buildStandings({ players, result }) {
  const rows = players.map((player) =>
    element(
      "tr",
      { class: player.own && "own" },
      element(
        "td",
        {},
        nameTag(player),
        player.bot > 0 && element("small", { class: "muted" }, " bot"),
      ),
      element("td", {}, player.kills),
      element("td", {}, player.deaths),
    ),
  );
  const heads = ["Player", "Kills", "Deaths"].map((head) => element("th", {}, head));
  const verdict = result && (result.winner < 0 ? "A draw" : `${teamName(result.winner)} wins`);
  return [
    result && element("h1", { style: `color: ${teamColour(result.winner)}` }, verdict),
    result?.reason && element("p", { class: "muted" }, result.reason),
    element("table", {}, element("tr", {}, ...heads), ...rows),
  ];
}
