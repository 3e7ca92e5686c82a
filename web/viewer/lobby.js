// Who is ready, before a turn-based match starts.

import { Panel, element } from "../shared/dom.js";
import { nameTag } from "../shared/hud.js";
import { playerName } from "../shared/moment.js";
import { PHASE } from "../shared/tables.js";

/** @import {Session} from "./session.js" */

export class Lobby {
  #panel = new Panel("lobby panel column", "Lobby");
  node = this.#panel.node;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {number} player */
  #isReady(player) {
    return Boolean(this.session.newest?.lobby.get(player)?.ready);
  }

  toggle() {
    this.session.setReady(!this.#isReady(this.session.welcome.player));
  }

  update() {
    const view = this.session.newest;
    const players =
      view?.turn.get(0)?.phase === PHASE.lobby &&
      [...view.players].map(([player, { team }]) => {
        return { name: playerName(view, player), team, ready: this.#isReady(player) };
      });
    this.#panel.show(players, (players) => this.#build(players));
  }

  /** @param {{name: string, team: number, ready: boolean}[]} players */
  #build(players) {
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
    const { welcome, content } = this.session;
    const lacking = (content.rules.turns?.min_players ?? 0) - players.length;
    const hint =
      lacking > 0 ? `It needs ${lacking} more to join.` : "It starts when everyone is ready.";
    const ready = this.#isReady(welcome.player);
    return [
      element("h2", {}, "Lobby"),
      ...rows,
      element("p", { class: "muted" }, hint),
      element(
        "button",
        { class: !ready && "primary", onclick: () => this.toggle() },
        ready ? "Not ready" : "Ready",
      ),
    ];
  }
}
