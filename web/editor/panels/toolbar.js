// The tools, each with its key.

import { element, fill } from "../../shared/dom.js";

/** @typedef {import("../tools/tool.js").Tool} Tool */

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} outline */
function icon(outline) {
  const [svg, path] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  svg.setAttribute("viewBox", "0 0 16 16");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
}

/**
 * @param {HTMLElement} parent
 * @param {Record<string, Tool[]>} groups
 * @param {(tool: Tool) => void} choose
 * @returns {(present: Tool | undefined) => void} Shows which is in use.
 */
export function mountToolbar(parent, groups, choose) {
  /** @type {Map<Tool, HTMLElement>} */
  const buttons = new Map();
  const button = (/** @type {Tool} */ tool) => {
    const { name, key, hint } = tool;
    const attributes = {
      title: hint,
      "aria-label": name,
      "aria-keyshortcuts": key,
      onclick: () => choose(tool),
    };
    const node = element(
      "button",
      attributes,
      icon(tool.icon),
      element("span", { class: "grow" }, name),
      element("kbd", {}, key),
    );
    buttons.set(tool, node);
    return node;
  };
  fill(
    parent,
    ...Object.entries(groups).flatMap(([title, tools]) => [
      title && element("h3", {}, title),
      ...tools.map(button),
    ]),
  );
  return (present) =>
    buttons.forEach((node, tool) => node.setAttribute("aria-pressed", String(tool === present)));
}
