// A row for each field of a table, which edits that field of one entry or of many.

import { element } from "../../shared/dom.js";
import { reasonOf } from "../backend.js";
import { edited, isSame, materialOf, own } from "../model/values.js";
import { controlFor } from "./inputs.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../backend.js").Field} Field
 * @typedef {import("../model/values.js").Item} Item
 * @typedef {import("../model/findings.js").Finding} Finding
 *
 * @typedef {object} Part Of a panel. It is refreshed in place, so that focus and typing survive.
 * @property {HTMLElement} node
 * @property {() => void} [refresh]
 *
 * @typedef {object} Subject What a form edits.
 * @property {() => Item[]} items
 * @property {(change: (item: Item) => Item) => void} change
 * @property {(name: string) => Finding[]} [findings] About a field.
 */

/**
 * A tool's own settings, which are no part of the map.
 * @param {Editor} editor
 * @param {Item} start
 * @returns {Subject & {value: Item}}
 */
export function settingsSubject(editor, start, onchange = () => {}) {
  const subject = {
    value: start,
    items: () => [subject.value],
    change(/** @type {(item: Item) => Item} */ change) {
      subject.value = change(subject.value);
      onchange();
      editor.announce("status");
    },
  };
  return subject;
}

/**
 * @param {Editor} editor
 * @param {Field} field
 * @param {Item[]} items
 * @returns {import("./inputs.js").State}
 */
function stateOf({ map }, { name, usual }, items) {
  const inheritedBy = (/** @type {Item} */ item) => {
    const given = item.material ? own(materialOf(map, item), name) : undefined;
    return given === undefined ? usual : given;
  };
  const [value, inherited] = [own(items[0], name), items[0] && inheritedBy(items[0])];
  const mixed = items.some(
    (item) =>
      !isSame(own(item, name), value) ||
      (value === undefined && !isSame(inheritedBy(item), inherited)),
  );
  return { value: mixed ? undefined : value, inherited, mixed };
}

/**
 * @param {HTMLElement} note
 * @param {HTMLElement} control
 * @param {{fault: boolean, text: string}[]} messages
 */
function showMessages(note, control, messages) {
  const fault = messages.some((message) => message.fault);
  note.textContent = messages.map(({ text }) => text).join("\n");
  note.className = `note ${fault ? "bad" : "warning"}`;
  control.setAttribute("aria-invalid", String(fault));
}

/**
 * @param {Editor} editor
 * @param {Field} field
 * @param {Subject} subject
 * @returns {Required<Part>}
 */
function row(editor, field, subject) {
  const { name, help } = field;
  const control = controlFor(editor, field);
  const note = element("p");
  const state = () => stateOf(editor, field, subject.items());
  let typing = false;
  /** @type {unknown[] | undefined} What a typed value was refused for. A late check must not hide why. */
  let refusedFor;
  const set = (/** @type {unknown} */ value) => {
    typing = false;
    refusedFor = undefined;
    subject.change((item) =>
      isSame(own(item, name), value) ? item : edited(item, { [name]: value }),
    );
    refresh();
  };
  const reset = element(
    "button",
    {
      class: "reset",
      title: "Leave it out",
      "aria-label": `Reset ${name}`,
      tabindex: -1,
      onclick: () => set(undefined),
    },
    "×",
  );
  const refresh = () => {
    if (typing || (refusedFor && isSame(refusedFor, subject.items()))) return;
    refusedFor = undefined;
    const now = state();
    control.show(now);
    reset.hidden = Boolean(field.required) || (now.value === undefined && !now.mixed);
    node.classList.toggle("given", now.value !== undefined);
    showMessages(note, control.node, subject.findings?.(name) ?? []);
  };
  control.node.name = name;
  control.node.addEventListener("input", () => (typing = true));
  control.node.addEventListener("blur", () => (typing = false));
  control.node.addEventListener("change", () => {
    try {
      set(control.read(state()));
    } catch (error) {
      refusedFor = subject.items();
      showMessages(note, control.node, [{ fault: true, text: reasonOf(error) }]);
    }
  });
  const caption = element("span", {}, name.replaceAll("_", " "));
  const label = element("label", { title: help }, caption, control.node);
  const node = element(
    "div",
    { class: `field ${field.arity ? "tuple" : field.type}` },
    label,
    reset,
    note,
  );
  return { node, refresh };
}

/**
 * @param {string} kind A class for the whole.
 * @param {Part[]} parts
 * @returns {Required<Part>}
 */
export function group(kind, parts) {
  const node = element("div", { class: kind }, ...parts.map((part) => part.node));
  return { node, refresh: () => parts.forEach((part) => part.refresh?.()) };
}

/**
 * @param {Editor} editor
 * @param {Field[]} fields
 * @param {Subject} subject
 */
export function form(editor, fields, subject) {
  return group(
    "form",
    fields.map((field) => row(editor, field, subject)),
  );
}

/**
 * A part that is made again whenever what it depends on changes.
 * @param {() => unknown[]} depends
 * @param {() => Part[]} make
 * @returns {Required<Part>}
 */
export function remade(depends, make) {
  const node = element("div");
  /** @type {{made: Required<Part>, from: unknown[]} | undefined} */
  let last;
  const refresh = () => {
    const from = depends();
    if (from.length !== last?.from.length || from.some((each, n) => each !== last?.from[n])) {
      last = { made: group("column", make()), from };
      node.replaceChildren(last.made.node);
    }
    last.made.refresh();
  };
  return { node, refresh };
}
