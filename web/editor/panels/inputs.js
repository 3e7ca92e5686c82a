// A control for each type of field, and values as they are typed.

import { element, fill } from "../../shared/dom.js";
import { isNumbers, isSame, namesIn } from "../model/values.js";

/**
 * @typedef {import("../backend.js").Field} Field
 *
 * @typedef {object} State
 * @property {unknown} value Undefined where it is left out.
 * @property {unknown} inherited What holds if it is left out, where that is known.
 * @property {boolean} mixed Several entries differ.
 *
 * @typedef {object} Control
 * @property {HTMLInputElement | HTMLSelectElement} node
 * @property {(state: State) => void} show
 * @property {(state: State) => unknown} read Throws, saying what to give, if it makes no sense.
 */

const NONE = "none";
const MOST_POINTS_SPELT = 500;

/**
 * @param {unknown} value
 * @returns {string}
 */
function spelt(value) {
  if (value === null) return NONE;
  if (Array.isArray(value)) return value.map(spelt).join(Array.isArray(value[0]) ? ";  " : ", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

/** @param {string} text */
function numbersIn(text) {
  const words = text
    .replaceAll("−", "-")
    .split(/[\s,[\]]+/)
    .filter(Boolean);
  return words.map((word) => (/^[-+.\de]+$/i.test(word) ? Number(word) : NaN));
}

/** @param {Field} field */
function wanted({ type, arity, shape, whole, min, max, nullable }) {
  if (type === "points") return "give points as x, y;  x, y";
  const range = min === undefined ? "" : ` from ${min} to ${max}`;
  const noun = whole ? "whole number" : "number";
  if (arity) return `give ${shape}, in ${noun}s${range}`;
  return `give a ${noun}${range}${whole ? "" : ", with a point for decimals"}${nullable ? ", or none" : ""}`;
}

/**
 * @param {Field} field
 * @param {string} typed
 */
function parsed(field, typed) {
  const text = field.type === "text" ? typed : typed.trim();
  if (text === "" && field.required) throw new Error("this cannot be left empty");
  if (text === "" || field.type === "text") return text || undefined;
  if (field.nullable && [NONE, "null"].includes(text.toLowerCase())) return null;
  const { min = -Infinity, max = Infinity, whole, arity } = field;
  const fits = (/** @type {number} */ n) => n >= min && n <= max && (!whole || Number.isInteger(n));
  const rows = text
    .split(";")
    .filter((row) => row.trim())
    .map(numbersIn);
  const enough = field.type === "points" ? rows.length > 1 : rows.length === 1;
  if (!enough || !rows.every((row) => isNumbers(row, arity ?? 1) && row.every(fits))) {
    throw new Error(wanted(field));
  }
  if (field.type === "points") return rows;
  return arity ? rows[0] : rows[0][0];
}

/**
 * @param {Field} field
 * @returns {Control}
 */
function textControl(field) {
  const node = element("input", { type: "text", spellcheck: "false", autocomplete: "off" });
  return {
    node,
    read: () => parsed(field, node.value),
    show({ value, inherited, mixed }) {
      node.disabled = Array.isArray(value) && value.length > MOST_POINTS_SPELT;
      node.value = Array.isArray(value) && node.disabled ? `${value.length} points` : spelt(value);
      node.placeholder = mixed ? "mixed" : (field.derived ?? spelt(inherited));
    },
  };
}

/** @returns {Control} */
function boolControl() {
  const node = element("input", { type: "checkbox" });
  return {
    node,
    read: ({ inherited }) => (node.checked === inherited ? undefined : node.checked),
    show({ value, inherited, mixed }) {
      node.checked = (value ?? inherited) === true;
      node.indeterminate = mixed;
    },
  };
}

/**
 * @param {Field} field
 * @param {() => string[]} choices
 * @returns {Control}
 */
function choiceControl(field, choices) {
  const node = element("select");
  /** @type {unknown[]} */
  let values = [];
  let shown = "";
  return {
    node,
    read: () => values[node.selectedIndex],
    show({ value, inherited, mixed }) {
      const others = choices().filter((choice) => choice !== inherited);
      values = [...new Set([undefined, ...others, value])];
      const labels = values.map((each) =>
        each === undefined ? (field.derived ?? spelt(inherited)) : spelt(each),
      );
      // Filling a list that is open would close it.
      if (!isSame(shown, labels.join("\n")))
        fill(node, ...labels.map((label) => element("option", {}, label)));
      shown = labels.join("\n");
      const index = mixed ? -1 : values.indexOf(value);
      if (node.selectedIndex !== index) node.selectedIndex = index;
    },
  };
}

/**
 * @param {import("../editor.js").Editor} editor
 * @param {Field} field
 */
export function controlFor(editor, field) {
  const { type, choices, catalog } = field;
  if (type === "bool") return boolControl();
  if (choices) return choiceControl(field, () => choices);
  return catalog ? choiceControl(field, () => namesIn(editor.map, catalog)) : textControl(field);
}
