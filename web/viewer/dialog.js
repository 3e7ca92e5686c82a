// A box over the page, with a title and a way to close it.

import { element } from "../shared/dom.js";

/** @type {(title: string, ...children: Node[]) => HTMLDialogElement} */
export function dialog(title, ...children) {
  const close = element("button", { "aria-label": "Close", onclick: () => node.close() }, "✕");
  const heading = element(
    "header",
    { class: "row" },
    element("h2", { class: "grow" }, title),
    close,
  );
  const node = element("dialog", { class: "panel", "aria-label": title }, heading, ...children);
  document.body.append(node);
  return node;
}
