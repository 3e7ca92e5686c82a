// The checker's messages. A click on one goes to its place.

import { element, fill } from "../../shared/dom.js";
import { changeEach, reshaped } from "../model/edits.js";
import { listOf } from "../model/values.js";
import { counted } from "../words.js";
import { unfolded } from "./catalog.js";
import { remade } from "./form.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../model/findings.js").Finding} Finding
 */

/**
 * The entry may have moved in its list, or changed, since it was checked.
 * @param {Editor} editor
 * @param {Finding} finding
 */
function refsOf({ map }, { list, item }) {
  const index = listOf(map, list).indexOf(item);
  return index < 0 ? [] : [{ list, index }];
}

/**
 * @param {Editor} editor
 * @param {Finding} finding
 * @param {(at: number[] | undefined) => void} reveal
 */
function entry(editor, finding, reveal) {
  const { fault, place, text, list, key, cure } = finding;
  const visit = () => {
    if (typeof key === "string") unfolded.set(list, key);
    reveal(finding.at);
    editor.select(refsOf(editor, finding));
  };
  const mend = (/** @type {{point: number, to: number[]}} */ { point, to }) =>
    editor.commit(
      changeEach(editor.map, refsOf(editor, finding), (wall) => reshaped(list, wall, point, to)),
    );
  const node = element(
    "div",
    { class: `finding ${fault ? "is-fault" : "is-warning"}` },
    element(
      "button",
      { onclick: visit },
      element("code", {}, place),
      " ",
      element("bdi", {}, text),
    ),
    cure && element("button", { class: "cure", onclick: () => mend(cure) }, "Close the gap"),
  );
  return { node };
}

/** @param {Editor} editor */
function verdict({ findings, checked, map }) {
  const faults = findings.filter(({ fault }) => fault).length;
  const warnings = findings.length - faults;
  if (findings.length === 0)
    return checked === map ? ["good", "No faults"] : ["muted", "Checking…"];
  const counts = [faults && counted(faults, "fault"), warnings && counted(warnings, "warning")];
  return [faults ? "bad" : "warning", counts.filter(Boolean).join(", ")];
}

/**
 * @param {Editor} editor
 * @param {HTMLElement} parent
 * @param {(at: number[] | undefined) => void} reveal
 */
export function mountFindings(editor, parent, reveal) {
  const status = element("output", { id: "verdict" });
  const list = remade(
    () => [editor.findings],
    () => editor.findings.map((finding) => entry(editor, finding, reveal)),
  );
  fill(
    parent,
    element("div", { class: "row" }, element("h3", { class: "grow" }, "Checker"), status),
    list.node,
  );
  editor.on("status", () => {
    [status.className, status.textContent] = verdict(editor);
    parent.setAttribute("aria-busy", String(editor.checked !== editor.map));
    list.refresh();
  });
}
