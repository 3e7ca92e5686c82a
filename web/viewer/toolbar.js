// The bar along the top: which match, whose view, and joining or leaving.

import { Panel, element } from "../shared/dom.js";
import { teamName } from "../shared/palette.js";

/** @import {Stage} from "../shared/stage.js" */
/** @import {Connection, Request} from "./connection.js" */
/**
 * @typedef {object} Commands
 * @property {(request: Request) => void} enter
 * @property {() => void} showMatches
 * @property {() => void} showHelp
 */

export class Toolbar {
  #place = new Panel("row grow place", "Match");
  #roofs = new Panel("row", "Storeys");
  #role = new Panel("row", "Your part");

  /**
   * @param {string} name What the player was last called.
   * @param {Commands} commands
   */
  constructor(name, commands) {
    this.commands = commands;
    this.name = element("input", {
      value: name,
      size: 10,
      maxlength: 63,
      placeholder: "Your name",
      "aria-label": "Your name",
    });
    this.node = element(
      "header",
      { class: "bar" },
      element("span", { class: "brand" }, "Parapet"),
      element("button", { onclick: commands.showMatches }, "Matches"),
      this.#place.node,
      this.#roofs.node,
      this.#role.node,
      element("button", { onclick: commands.showHelp }, "Help"),
    );
  }

  /** @type {(connection: Connection | undefined, stage: Stage | undefined) => void} */
  update(connection, stage) {
    const { match = "", spectate, team = -1, token } = connection?.request ?? {};
    const content = connection?.session?.content;
    const map = content?.map.name ?? "";
    this.#place.show({ match, map }, () => [
      element("b", { class: "name" }, map || match),
      map && element("span", { class: "name muted" }, match),
    ]);
    const terrain = stage?.scenery.terrain;
    const storeyed = terrain && terrain.stacks.size > 0.05 * terrain.floors.length;
    this.#roofs.show(storeyed && [match, terrain.low, terrain.high], () =>
      stage ? this.#buildRoofs(stage) : [],
    );
    // A token settles the match, the team and the part.
    const role = connection &&
      !token && { match, spectate, team, teams: content?.rules.teams ?? 0 };
    this.#role.show(role, (role) =>
      role.spectate ? this.#buildWatching(role) : this.#buildPlaying(role),
    );
  }

  /** @param {Stage} stage */
  #buildRoofs(stage) {
    const { low, high } = stage.scenery.terrain;
    const [min, max] = [Math.floor(low), Math.ceil(high)];
    const oninput = () => (stage.ceiling = slider.valueAsNumber);
    const slider = element("input", { type: "range", min, max, step: 0.5, value: max, oninput });
    return [element("label", { class: "row muted" }, "Show up to", slider)];
  }

  /** @param {{match: string, team: number, teams: number}} role */
  #buildWatching({ match, team, teams }) {
    const options = Array.from({ length: teams + 1 }, (_, n) =>
      element(
        "option",
        { value: n - 1, selected: n - 1 === team },
        n ? `See as ${teamName(n - 1)}` : "See everything",
      ),
    );
    const onchange = () => this.commands.enter({ match, spectate: true, team: Number(view.value) });
    const view = element("select", { "aria-label": "View", onchange }, ...options);
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.commands.enter({ match, team });
    };
    const join = element(
      "button",
      { class: "primary" },
      team < 0 ? "Join" : `Join ${teamName(team)}`,
    );
    return [view, element("form", { class: "row", onsubmit }, this.name, join)];
  }

  /** @param {{match: string}} role */
  #buildPlaying({ match }) {
    const onclick = () => this.commands.enter({ match, spectate: true });
    return [element("button", { onclick }, "Leave and watch")];
  }
}
