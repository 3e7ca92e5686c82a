// What the game mode has published.

/** What a team has been told by `state` messages. Its own entries shadow everyone's. */
export class Bulletin {
  #everyone = new Map();
  #own = new Map();
  /** It is replaced and never changed, so frames share it. @type {Map<string, any>} */
  entries = new Map();

  /** @param {number} team */
  constructor(team) {
    this.team = team;
  }

  /** @param {{key: string, team?: number, value?: string}} message */
  take({ key, team = -1, value }) {
    if (team >= 0 && team !== this.team) return;
    const entries = team < 0 ? this.#everyone : this.#own;
    if (value) entries.set(key, JSON.parse(value));
    else entries.delete(key);
    this.entries = new Map([...this.#everyone, ...this.#own]);
  }
}
