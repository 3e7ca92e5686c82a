// The dialog that lists a server's matches, starts a new one, or takes a token.

import { Panel, element } from "../shared/dom.js";
import { dialog } from "./dialog.js";
import { listMatches } from "./server.js";

/** @import {Request} from "./connection.js" */
/** @import {Directory, Listing} from "./server.js" */

const REFRESH_MS = 2000;

export class MatchBrowser {
  #list = new Panel("column", "Matches");
  #refresh = 0;

  /** @param {(request: Request) => void} enter */
  constructor(enter) {
    this.enter = enter;
    this.byName = this.#form(
      "Start or join a match by name",
      "Play",
      { maxlength: 63 },
      (match) => ({ match: match || "default" }),
    );
    this.byToken = this.#form(
      "Token",
      "Enter",
      { spellcheck: "false", required: true },
      (token) => ({
        match: "",
        token,
      }),
    );
    this.node = dialog("Matches", this.#list.node, this.byName, this.byToken);
    this.node.addEventListener("close", () => clearInterval(this.#refresh));
  }

  /** @param {Directory} [known] */
  open(known) {
    const update = async () => this.#show(await listMatches());
    if (known) this.#show(known);
    else update();
    clearInterval(this.#refresh);
    this.#refresh = setInterval(update, REFRESH_MS);
    this.node.showModal();
  }

  /** @param {Directory | undefined} directory */
  #show(directory) {
    this.byName.hidden = directory?.tokens !== false;
    this.byToken.hidden = !directory?.tokens;
    this.#list.show({ directory }, () => {
      if (!directory)
        return [element("p", { class: "bad" }, `Nothing answers at ${location.host}.`)];
      if (directory.tokens)
        return [element("p", {}, "This server lets in only those who have a token.")];
      if (!directory.matches.length)
        return [element("p", { class: "muted" }, "No match is running.")];
      const heads = ["Match", "Map", "Players", "Watching", ""].map((head) =>
        element("th", {}, head),
      );
      const rows = directory.matches.map((match) => this.#row(match));
      return [element("table", {}, element("tr", {}, ...heads), ...rows)];
    });
  }

  /** @param {Listing} listing */
  #row({ name: match, map, players, max_players: most, spectators }) {
    const cells = [
      element("b", { class: "name" }, match),
      element("span", { class: "name" }, map),
      `${players} of ${most}`,
      spectators,
      element(
        "span",
        { class: "row" },
        element("button", { onclick: () => this.#choose({ match, spectate: true }) }, "Watch"),
        element("button", { class: "primary", onclick: () => this.#choose({ match }) }, "Play"),
      ),
    ];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  }

  /** @type {(label: string, verb: string, attributes: Record<string, string | number | boolean>, requestOf: (text: string) => Request) => HTMLElement} */
  #form(label, verb, attributes, requestOf) {
    const field = element("input", {
      class: "grow",

      placeholder: label,
      "aria-label": label,
      ...attributes,
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#choose(requestOf(field.value.trim()));
    };
    return element(
      "form",
      { class: "row", hidden: true, onsubmit },
      field,
      element("button", {}, verb),
    );
  }

  /** @param {Request} request */
  #choose(request) {
    this.node.close();
    this.enter(request);
  }
}
