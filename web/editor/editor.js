// What every part of the page works on: the map, its history, the selection and the view's options.

import { rewrite } from "./model/rewrite.js";

/**
 * @typedef {import("./model/values.js").Item} Item
 * @typedef {import("./model/edits.js").Ref} Ref
 * @typedef {import("./model/layout.js").JsonText} JsonText
 * @typedef {{source: JsonText, map: Item, selection: Ref[]}} Step
 * @typedef {{text: string, actions?: Record<string, () => unknown>}} Notice
 * @typedef {"map" | "look" | "status"} Change What must be shown again; each implies those after it.
 */

const MOST_STEPS = 500;
const CHANGES = ["map", "look", "status"];

export class Editor {
  /** @type {Step[]} */
  #past = [];
  /** @type {Step[]} */
  #future = [];
  /** @type {{change: Change, listener: () => void}[]} */
  #listeners = [];
  /** @type {{map: Item, text: string} | undefined} */
  #written;

  /** @type {import("./model/findings.js").Finding[]} */
  findings = [];
  /**
   * The map that `findings` are of.
   * @type {Item | undefined}
   */
  checked;
  /**
   * By topic.
   * @type {Map<string, Notice>}
   */
  notices = new Map();
  /** @type {ImageBitmap | undefined} */
  backdrop;
  options = { grid: true, step: 0.5, ends: true, backdrop: 0.8, below: Infinity };

  /**
   * @param {import("./backend.js").About} about
   * @param {JsonText} source
   */
  constructor(about, source) {
    this.about = about;
    /** @type {Step} */
    this.step = { source, map: source.value, selection: [] };
  }

  get map() {
    return this.step.map;
  }

  get selection() {
    return this.step.selection;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** The file as saving would write it. */
  text() {
    const { source, map } = this.step;
    if (this.#written?.map !== map) this.#written = { map, text: rewrite(source, map) };
    return this.#written.text;
  }

  /** @param {string} list One of the map's fields. */
  fieldsOf(list) {
    return this.about.fields.find((field) => field.name === list)?.fields ?? [];
  }

  /**
   * @param {Change} change
   * @param {() => void} listener
   */
  on(change, listener) {
    this.#listeners.push({ change, listener });
  }

  /** @param {Change} happened */
  announce(happened) {
    for (const { change, listener } of this.#listeners) {
      if (CHANGES.indexOf(change) >= CHANGES.indexOf(happened)) listener();
    }
  }

  /**
   * Makes one step for undo.
   * @param {Item} map
   */
  commit(map, selection = this.selection, source = this.step.source) {
    if (map === this.map) return;
    this.#past = [...this.#past.slice(1 - MOST_STEPS), this.step];
    this.#future = [];
    this.step = { source, map, selection };
    this.announce("map");
  }

  /** @param {Ref[]} selection */
  select(selection) {
    this.step = { ...this.step, selection };
    this.announce("status");
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #travel(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push(this.step);
    this.step = step;
    this.announce("map");
  }

  /**
   * @param {string} topic
   * @param {Notice} [notice] Without one, the topic's notice is withdrawn.
   */
  tell(topic, notice) {
    if (notice) this.notices.set(topic, notice);
    else if (!this.notices.delete(topic)) return;
    this.announce("status");
  }
}
