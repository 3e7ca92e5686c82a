// The strip at the foot of the screen: the player's units, weapons and what can be done.

import { ONE } from "../shared/content.js";
import { Panel, element } from "../shared/dom.js";

/** @import {Squad} from "./squad.js" */

export class Loadout {
  #waiting = new Panel("waiting", "Waiting");
  #units = new Panel("units row", "Your units");
  #weapons = new Panel("weapons row", "Weapons");
  #actions = new Panel("actions row", "Actions");
  node = element(
    "div",
    { class: "loadout panel" },
    this.#waiting.node,
    this.#units.node,
    this.#weapons.node,
    this.#actions.node,
  );

  /**
   * @param {Squad} squad
   * @param {(code: string) => void} press Does what a key does.
   */
  constructor(squad, press) {
    this.squad = squad;
    this.press = press;
    this.rules = squad.session.content.rules;
  }

  update() {
    const { squad, rules } = this;
    const view = squad.session.newest;
    const { unit, units, weapons, weapon } = squad;
    const living = units.some(({ row }) => row.hp);
    this.#waiting.show(!living, () => ["You have no unit in play. Waiting to spawn…"]);
    const cards = units.map(({ id, row, type }) => {
      const points = view?.points.get(id);
      return {
        ...points,
        place: row.place,
        hp: row.hp,
        type: row.type,
        most: type.hp,
        own: id === unit?.id,
      };
    });
    this.#units.show(living && cards, (cards) => cards.map((card) => this.#buildUnit(card)));
    this.#weapons.show(living && weapons.length > 0 && { weapons, weapon }, () =>
      weapons.map((each, slot) => this.#buildWeapon(each, slot)),
    );
    // Cooldowns change every tick, and a button that is built again under the pointer loses its click.
    const own = unit && view?.own.get(unit.id);
    this.#weapons.node.querySelectorAll("button").forEach((button, slot) => {
      const whole = (rules.weapons[weapons[slot]].cooldown * rules.tick_rate) / 1e6;
      button.style.setProperty("--left", String(own && whole ? own[`cooldown${slot}`] / whole : 0));
    });
    const turn = living &&
      rules.turns && { yours: units.some(({ id }) => view?.points.get(id)?.active) };
    this.#actions.show(turn, ({ yours }) => [
      this.#buildAction("Door", "E", "KeyE", yours),
      this.#buildAction("Overwatch", "O", "KeyO", yours),
      this.#buildAction("End turn", "Enter", "Enter", yours),
    ]);
  }

  /** @param {{place: number, hp: number, type: number, most: number, own: boolean, move?: number, action?: number, active?: number, overwatch?: number}} card */
  #buildUnit({ place, hp, type, most, own, move, action = 0, active, overwatch = -1 }) {
    const onclick = () => {
      const unit = this.squad.units.find(({ row }) => row.place === place);
      if (unit) this.squad.select(unit);
    };
    const tiles = move !== undefined && `move ${Math.floor((10 * move) / ONE) / 10}`;
    const points = overwatch >= 0 ? "on overwatch" : tiles && `${tiles} · actions ${action}`;
    return element(
      "button",
      { "aria-pressed": String(own), class: (!hp || active === 0) && "idle", onclick },
      element(
        "span",
        { class: "row" },
        element("span", { class: "name grow" }, this.rules.units[type].name),
        element("b", {}, hp || "dead"),
      ),
      element("meter", {
        value: hp,
        max: most,
        low: 0.25 * most,
        high: 0.55 * most,
        optimum: most,
      }),
      points && element("small", {}, points),
    );
  }

  /** @type {(weapon: number, slot: number) => HTMLElement} */
  #buildWeapon(weapon, slot) {
    const { name, action_points: cost } = this.rules.weapons[weapon];
    return element(
      "button",
      {
        "aria-pressed": String(weapon === this.squad.weapon),
        onclick: () => this.squad.pickWeapon(slot),
      },
      slot < 9 && element("kbd", {}, slot + 1),
      element("span", { class: "name" }, name),
      this.rules.turns && element("small", { class: "muted" }, `costs ${cost}`),
    );
  }

  /** @type {(label: string, key: string, code: string, enabled: boolean) => HTMLElement} */
  #buildAction(label, key, code, enabled) {
    return element(
      "button",
      { disabled: !enabled, class: code === "Enter" && "primary", onclick: () => this.press(code) },
      element("kbd", {}, key),
      label,
    );
  }
}
