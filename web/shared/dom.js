// Builds pages from nodes, so that no string is ever read as markup.

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * A new element. Strings among the children become text; `null`, `undefined` and `false` are left
 * out, as children and as attributes. An attribute such as `onclick` takes a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    // A content security policy forbids the attribute, but allows this.
    else if (name === "style") made.style.cssText = String(value);
    else made.setAttribute(name, value === true ? "" : String(value));
  }
  fill(made, ...children);
  return made;
}

/**
 * Replaces what is in `parent`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const kept = children.filter((child) => child !== null && child !== undefined && child !== false);
  parent.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Whether a key press is meant for a form's field, and so is no shortcut.
 * @param {KeyboardEvent} event
 */
export function isTyping(event) {
  return (
    event.target instanceof Element &&
    event.target.matches("select, textarea, input:not([type=checkbox], [type=range])")
  );
}

/**
 * The key's name. A letter that is not Latin gives way to what is at its place on a US keyboard.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  if (!/^\p{L}$/u.test(key) || /[a-z]/i.test(key)) return key;
  return { Comma: ",", Period: "." }[code] ?? code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? key;
}

/** A part of a page that is built again only when what it shows has changed. */
export class Panel {
  #shown = "";

  /**
   * @param {string} classes
   * @param {string} label
   */
  constructor(classes, label) {
    this.node = element("section", { class: classes, "aria-label": label, hidden: true });
  }

  /**
   * @template Data
   * @param {Data | false | null | undefined} data All that `build` goes by. Without any, it hides.
   * @param {(data: Data) => Child[]} build
   */
  show(data, build) {
    const key = data ? JSON.stringify(data) : "";
    if (key === this.#shown) return;
    this.#shown = key;
    this.node.hidden = !data;
    fill(this.node, ...(data ? build(data) : []));
  }
}
