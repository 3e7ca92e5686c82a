// Keeps the editor and its file in step: opening, saving, and changes made by other programs.

import { element } from "../shared/dom.js";
import { ask, BackendError, reasonOf } from "./backend.js";
import { JsonText } from "./model/layout.js";
import { isItem } from "./model/values.js";

const WATCH_MS = 2000;

/** @param {import("./backend.js").About} about */
function newMapText({ format, stem }) {
  const name = JSON.stringify(stem);
  return `{\n  "parapet": ${format},\n  "name": ${name},\n  "size": [32, 24]\n}\n`;
}

/**
 * Throws if the file is no longer JSON.
 * @param {import("./backend.js").About} about
 */
export async function readFile(about) {
  /** @type {{text: string, version: string}} */
  const { text, version } = await ask("map");
  const isNew = text.trim() === "";
  const source = new JsonText(isNew ? newMapText(about) : text);
  if (!isItem(source.value)) throw new Error("it holds no map");
  return { source, version, isNew };
}

export class Disk {
  #editor;
  #version;
  /** The map that was last read or written. */
  #settled;
  #queue = Promise.resolve();
  /** The last version of another program's that was dealt with. */
  #noticed = "";

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {{version: string, isNew: boolean}} file
   */
  constructor(editor, { version, isNew }) {
    this.#editor = editor;
    this.#version = version;
    this.#settled = editor.map;
    this.isNew = isNew;
    addEventListener("beforeunload", (event) => this.isDirty && event.preventDefault());
    addEventListener("focus", () => this.#inTurn(() => this.#look()));
    this.#watch();
  }

  get isDirty() {
    return this.#editor.map !== this.#settled;
  }

  save() {
    return this.#inTurn(() => this.#write(this.#version));
  }

  /**
   * A look at the file must not overtake a save, and take it for a stranger's.
   * @param {() => Promise<void>} job
   */
  #inTurn(job) {
    return (this.#queue = this.#queue.then(job, job));
  }

  #watch() {
    const look = () => this.#inTurn(() => this.#look()).finally(() => this.#watch());
    setTimeout(() => (document.hidden ? this.#watch() : look()), WATCH_MS);
  }

  /** @param {string} expected */
  async #write(expected) {
    const { map } = this.#editor;
    try {
      const { saved, version } = await ask(`save?version=${expected}`, this.#editor.text());
      if (saved) this.#settle(map, version);
      else this.#offerChoice(version, "Not saved: another program has changed the file.");
    } catch (error) {
      this.#offerCopy("file", `Not saved: ${reasonOf(error)}.`);
    }
  }

  /**
   * @param {import("./model/values.js").Item} map
   * @param {string} version
   */
  #settle(map, version) {
    this.#settled = map;
    this.#version = version;
    this.#noticed = "";
    this.isNew = false;
    this.#editor.notices.delete("file");
    this.#editor.announce("status");
  }

  async #look() {
    try {
      const { version } = await ask("version");
      this.#editor.tell("link");
      if (version === this.#version || version === this.#noticed) return;
      this.#noticed = version;
      if (this.isDirty) this.#offerChoice(version, "Another program has changed the file.");
      else await this.#reload(false);
    } catch (error) {
      const stopped = error instanceof BackendError && [0, 403].includes(error.status);
      if (this.#editor.notices.has("link")) return;
      this.#offerCopy(
        "link",
        stopped ? "parapet map edit has stopped, so this page cannot save." : `${reasonOf(error)}.`,
      );
    }
  }

  /**
   * It is a step like any other, so undo brings back what was here.
   * @param {boolean} asked
   */
  async #reload(asked) {
    try {
      const { source, version, isNew } = await readFile(this.#editor.about);
      if (isNew) throw new Error("it is gone, or empty");
      if (this.isDirty && !asked) return this.#offerChoice(version, "The file has changed.");
      this.#editor.commit(source.value, [], source);
      this.#settle(source.value, version);
    } catch (error) {
      // This page now holds the only copy.
      this.#settled = {};
      this.#offerChoice(this.#noticed, `The file changed, and cannot be read: ${reasonOf(error)}.`);
    }
  }

  /**
   * @param {string} version What is on disk.
   * @param {string} text
   */
  #offerChoice(version, text) {
    this.#noticed = version;
    const actions = {
      "Load the file": () => this.#inTurn(() => this.#reload(true)),
      "Overwrite it": () => this.#inTurn(() => this.#write(version)),
      "Download mine": () => this.#download(),
    };
    this.#editor.tell("file", { text, actions });
  }

  /**
   * @param {string} topic
   * @param {string} text
   */
  #offerCopy(topic, text) {
    this.#editor.tell(topic, { text, actions: { "Download a copy": () => this.#download() } });
  }

  #download() {
    const href = URL.createObjectURL(new Blob([this.#editor.text()], { type: "application/json" }));
    element("a", { href, download: `${this.#editor.about.stem}.json` }).click();
  }
}
