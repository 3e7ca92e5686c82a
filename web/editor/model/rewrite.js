// Writes an edited map over the text that it was read from. Whatever did not change keeps its
// spelling, its place, its spacing and its comments.

import { isItem, isSame, originOf, own } from "./values.js";

/**
 * @typedef {import("./layout.js").JsonText} JsonText
 * @typedef {import("./layout.js").Entry} Entry
 * @typedef {{was: number, key: string, value: any}} Part `was` is an old entry's index, or -1.
 * @typedef {{source: JsonText, indent: string, depth: number}} Place Where a value is written.
 */

/**
 * @param {JsonText} source
 * @param {import("./values.js").Item} map
 */
export function rewrite(source, map) {
  const { text, start } = source;
  if (map === source.value) return text;
  const { entries, close } = source.layoutAt(start);
  const indent = text.slice(entries[0]?.from, entries[0]?.start).match(/[\r\n]([ \t]*)$/)?.[1];
  const body = merge({ source, indent: indent ?? "", depth: 0 }, start, source.value, map);
  return text.slice(0, start) + body + text.slice(close + 1);
}

/**
 * @param {any} value
 * @returns {string}
 */
function inline(value) {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  return isItem(value) ? `{${linesOf(value).join(", ")}}` : JSON.stringify(value);
}

/** @param {object} container */
function linesOf(container) {
  if (Array.isArray(container)) return container.map(inline);
  return Object.entries(container).map(([key, value]) => `${inline(key)}: ${inline(value)}`);
}

/**
 * As the importers write: each entry of a map's lists on a line of its own.
 * @param {Place} place
 * @param {any} value
 */
function spell({ source, indent, depth }, value) {
  const isList = depth === 1 && value instanceof Object && isItem(Object.values(value)[0]);
  if (!isList || !indent) return inline(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const line = source.newline + indent;
  return open + linesOf(value).map((text) => line + indent + text) + line + close;
}

/**
 * @param {Entry[]} entries
 * @param {import("./values.js").Item} old
 * @param {import("./values.js").Item} value
 * @returns {Part[]}
 */
function matchMembers(entries, old, value) {
  const added = new Set(Object.keys(value).filter((key) => own(old, key) === undefined));
  const kept = entries.flatMap(({ key }, was) => {
    if (own(value, key) !== undefined) return [{ was, key, value: value[key] }];
    const renamed = isItem(old[key]) && [...added].find((to) => originOf(value[to]) === old[key]);
    if (typeof renamed !== "string") return [];
    added.delete(renamed);
    return [{ was, key: renamed, value: value[renamed] }];
  });
  return [...kept, ...[...added].map((key) => ({ was: -1, key, value: value[key] }))];
}

/**
 * Entries are known by their origin. Numbers and points are known by their position, if need be.
 * @param {any[]} old
 * @param {any[]} values
 * @returns {Part[]}
 */
function matchItems(old, values) {
  const aligned = old.length === values.length;
  let first = 0;
  while (first < old.length && old[first] === values[first]) first++;
  const unclaimed = new Map(old.slice(first).map((value, n) => [value, first + n]));
  return values.map((value, n) => {
    if (n < first || (aligned && !isItem(value) && !isItem(old[n])))
      return { was: n, key: "", value };
    const was = unclaimed.get(originOf(value)) ?? -1;
    unclaimed.delete(originOf(value));
    return { was, key: "", value };
  });
}

/**
 * @param {Place} place
 * @param {Entry} entry
 * @param {any} old
 * @param {any} value
 * @returns {string}
 */
function valueText(place, entry, old, value) {
  const { source } = place;
  const written = source.text.slice(entry.valueStart, entry.valueEnd);
  if (old === value) return written;
  const alike = isItem(old) ? isItem(value) : Array.isArray(old) && Array.isArray(value);
  if (!alike) return spell(place, value);
  if (/^.\s*.$/.test(written)) return isSame(old, value) ? written : spell(place, value);
  return merge(place, entry.valueStart, old, value);
}

/** Joins pieces of text, none of which may end up in the comment before it. */
class Output {
  text = "";
  #inComment = false;

  /** @param {string} newline */
  constructor(newline) {
    this.newline = newline;
  }

  /** @param {string} piece */
  add(piece) {
    if (!piece) return;
    this.text += this.#inComment && !/^[\r\n]/.test(piece) ? this.newline + piece : piece;
    this.#inComment = false;
  }

  /** @param {string} piece Only spaces and comments. */
  addRemark(piece) {
    this.add(piece);
    if (piece) this.#inComment = /\/\/[^\r\n]*$/.test(piece);
  }
}

/**
 * The spacing before a first entry and before any other, as the old ones had it.
 * @param {JsonText} source
 * @param {Entry[]} entries
 */
function spacingOf({ text, newline }, entries) {
  const [first, last] = [entries.at(0), entries.at(-1)].map((entry) => {
    const [, breaks, spaces] = text.slice(entry?.from, entry?.start ?? 0).match(SPACING) ?? [];
    return (breaks ? newline : "") + spaces;
  });
  return { first, other: last || (entries.length > 1 ? "" : " ") };
}

const SPACING = /([\r\n]?)([ \t]*)$/;

/**
 * How many items from the nth on are unchanged and followed as they were, and so can be copied at
 * once. In a long list that is nearly all.
 * @param {Part[]} parts
 * @param {number} n
 * @param {any[]} old
 */
function untouchedRun(parts, n, old) {
  let end = n;
  while (parts[end].value === old[parts[end].was] && parts[end + 1]?.was === parts[end].was + 1)
    end++;
  return end - n;
}

/**
 * An object or an array, of which the old one is written at `start`.
 * @param {Place} place
 * @param {number} start
 * @param {any} old
 * @param {any} value
 */
function merge(place, start, old, value) {
  const { text, newline } = place.source;
  const { bodyStart, entries, close } = place.source.layoutAt(start);
  const keyed = isItem(old);
  const parts = keyed ? matchMembers(entries, old, value) : matchItems(old, value);
  const inner = { ...place, depth: place.depth + 1 };
  const spacing = spacingOf(place.source, entries);
  const trails = (entries.at(-1)?.comma ?? -1) >= 0;
  const output = new Output(newline);
  const passDropped = remarkKeeper(text, entries, parts, output);

  output.add(text[start]);
  output.addRemark(text.slice(start + 1, bodyStart));
  for (let n = 0; n < parts.length; n++) {
    const part = parts[n];
    const entry = entries[part.was];
    const comma = trails || n < parts.length - 1 ? "," : "";
    const usual = n === 0 ? spacing.first : spacing.other;
    passDropped(part.was);
    if (!entry) {
      output.add(usual + (keyed ? `${inline(part.key)}: ` : "") + spell(inner, part.value) + comma);
      continue;
    }
    const lead = text.slice(entry.from, entry.start);
    output.add((n === 0) !== (part.was === 0) && /^ *$/.test(lead) ? usual : lead);
    const run = keyed ? 0 : untouchedRun(parts, n, old);
    if (run > 0) {
      output.add(text.slice(entry.start, entries[part.was + run].from));
      n += run - 1;
      continue;
    }
    output.add(part.key === entry.key ? text.slice(entry.start, entry.keyEnd) : inline(part.key));
    output.add(text.slice(entry.keyEnd, entry.valueStart));
    output.add(valueText(inner, entry, old[keyed ? entry.key : part.was], part.value));
    output.add(text.slice(entry.valueEnd, Math.max(entry.comma, 0)) + comma);
    output.addRemark(text.slice(Math.max(entry.valueEnd, entry.comma + 1), entry.to));
  }
  passDropped(entries.length);
  const end = text.slice(entries.at(-1)?.to ?? bodyStart, close + 1);
  output.add(output.text.length === 1 && end.trim().length === 1 ? end.trim() : end);
  return output.text;
}

/**
 * A comment above a deleted entry may be the heading of those after it, so it stays.
 * @param {string} text
 * @param {Entry[]} entries
 * @param {Part[]} parts
 * @param {Output} output
 * @returns {(index: number) => void} Writes those that came before an old entry.
 */
function remarkKeeper(text, entries, parts, output) {
  const kept = new Uint8Array(entries.length);
  for (const { was } of parts) if (was >= 0) kept[was] = 1;
  let next = 0;
  return (index) => {
    for (; next < index; next++) {
      if (!kept[next])
        output.addRemark(text.slice(entries[next].from, entries[next].start).trimEnd());
    }
  };
}
