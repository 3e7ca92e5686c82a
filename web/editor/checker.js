// Sends each state of the map to be checked, and asks for previews of it.

import { ask, BackendError, coalesced, reasonOf } from "./backend.js";
import { findingOf } from "./model/findings.js";

const STALE_DRAFT = 409;
/** A run of quick edits is checked once. */
const PAUSE_MS = 120;

export class Checker {
  #editor;
  #draft = 0;
  #timer = 0;
  #send = coalesced(() => this.#check());

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    editor.on("map", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(this.#send, PAUSE_MS);
    });
  }

  async #check() {
    const editor = this.#editor;
    const { map } = editor;
    if (map === editor.checked) return;
    try {
      /** @type {{draft: number, findings: import("./model/findings.js").Report[]}} */
      const { draft, findings } = await ask("draft", editor.text());
      this.#draft = draft;
      editor.findings = findings.map((report) => findingOf(map, report));
      editor.checked = map;
    } catch (error) {
      editor.findings = [
        findingOf(map, { fault: false, message: `not checked: ${reasonOf(error)}` }),
      ];
      editor.checked = undefined;
    }
    editor.announce("status");
  }

  /**
   * @param {string} kind "shot", "sight" or "path".
   * @param {object} question
   * @returns {Promise<any>} The answer, or a `refusal`.
   */
  async preview(kind, question, retry = true) {
    await this.#send();
    try {
      return await ask(kind, JSON.stringify({ ...question, draft: this.#draft }));
    } catch (error) {
      const isStale = error instanceof BackendError && error.status === STALE_DRAFT;
      if (!isStale || !retry) return { refusal: reasonOf(error) };
      this.#editor.checked = undefined;
      return this.preview(kind, question, false);
    }
  }
}
