// Where the parts of a JSON text lie, with its comments and trailing commas.

/**
 * @typedef {object} Entry A member of an object, or an item of an array.
 * @property {string} key Empty in an array.
 * @property {number} from Where its own text begins: the line break and comments before it.
 * @property {number} start Of its key or, in an array, its value.
 * @property {number} keyEnd
 * @property {number} valueStart
 * @property {number} valueEnd
 * @property {number} comma Or -1.
 * @property {number} to Past its comma, and any comment that ends its line.
 *
 * @typedef {object} Layout Of an object or an array.
 * @property {number} bodyStart Past the bracket, and any comment that ends its line.
 * @property {Entry[]} entries
 * @property {number} close Of the closing bracket.
 */

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
const COMMENTS = new RegExp(String.raw`${STRING}|//[^\r\n]*|/\*[^]*?\*/|\u00a0`, "g");
const TRAILING_COMMAS = new RegExp(String.raw`${STRING}|,(?=\s*[\]}])`, "g");
const REST_OF_LINE = /(?:[ \t]*\/\*(?:(?!\*\/).)*\*\/)*[ \t]*(?:\/\/[^\r\n]*)?(?=[\r\n])/y;

/** @param {string} found */
const blankUnlessString = (found) => (found[0] === '"' ? found : " ".repeat(found.length));

export class JsonText {
  /** @type {Map<number, Layout>} */
  #layouts = new Map();

  /**
   * Throws if it is not JSON.
   * @param {string} text
   */
  constructor(text) {
    this.text = text;
    /** The text with spaces for its comments. */
    this.bare = /[/\u00a0]/.test(text) ? text.replace(COMMENTS, blankUnlessString) : text;
    const trails = /,\s*[\]}]/.test(this.bare);
    /** @type {any} */
    this.value = JSON.parse(
      trails ? this.bare.replace(TRAILING_COMMAS, blankUnlessString) : this.bare,
    );
    this.start = this.#skipSpace(0);
    this.newline = text.match(/\r\n|\r|\n/)?.[0] ?? "\n";
  }

  /** @param {number} start Of the opening bracket. */
  layoutAt(start) {
    let layout = this.#layouts.get(start);
    if (!layout) this.#layouts.set(start, (layout = this.#scan(start)));
    return layout;
  }

  /**
   * @param {number} start
   * @returns {Layout}
   */
  #scan(start) {
    const keyed = this.bare[start] === "{";
    const bodyStart = this.#skipRestOfLine(start + 1);
    const entries = [];
    let from = bodyStart;
    while (!"]}".includes(this.bare[this.#skipSpace(from)])) {
      const entry = this.#scanEntry(from, keyed);
      entries.push(entry);
      from = entry.to;
    }
    return { bodyStart, entries, close: this.#skipSpace(from) };
  }

  /**
   * @param {number} from
   * @param {boolean} keyed
   * @returns {Entry}
   */
  #scanEntry(from, keyed) {
    const start = this.#skipSpace(from);
    const keyEnd = keyed ? this.#skipString(start) : start;
    const key = keyed ? JSON.parse(this.bare.slice(start, keyEnd)) : "";
    const valueStart = keyed ? this.#skipSpace(this.#skipSpace(keyEnd) + 1) : start;
    const valueEnd = this.#skipValue(valueStart);
    const next = this.#skipSpace(valueEnd);
    const comma = this.bare[next] === "," ? next : -1;
    const to = this.#skipRestOfLine(comma < 0 ? valueEnd : comma + 1);
    return { key, from, start, keyEnd, valueStart, valueEnd, comma, to };
  }

  /** @param {number} at */
  #skipSpace(at) {
    while (this.bare.charCodeAt(at) <= 32) at++;
    return at;
  }

  /** @param {number} at */
  #skipRestOfLine(at) {
    REST_OF_LINE.lastIndex = at;
    return REST_OF_LINE.test(this.text) ? REST_OF_LINE.lastIndex : at;
  }

  /** @param {number} at */
  #skipString(at) {
    for (at++; this.bare[at] !== '"'; at++) if (this.bare[at] === "\\") at++;
    return at + 1;
  }

  /** @param {number} at */
  #skipValue(at) {
    for (let depth = 0; ; at++) {
      const next = this.bare[at];
      if (next === '"') at = this.#skipString(at) - 1;
      else if (next === "[" || next === "{") depth++;
      else if (next === "]" || next === "}") {
        if (depth-- === 0) return at;
      } else if (depth === 0 && (next === "," || next <= " ")) return at;
    }
  }
}
