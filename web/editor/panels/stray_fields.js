// The fields of an entry that the format lacks.

import { element } from "../../shared/dom.js";
import { edited } from "../model/values.js";
import { remade } from "./form.js";

/**
 * Offers to remove them, since no row could mend them.
 * @param {import("../backend.js").Field[]} known
 * @param {import("./form.js").Subject} subject
 */
export function strayFields(known, subject, allowed = /** @type {string[]} */ ([])) {
  const names = [...allowed, ...known.map(({ name }) => name)];
  const strays = () =>
    Object.keys(subject.items()[0] ?? {}).filter((name) => !names.includes(name));
  const offer = (/** @type {string} */ name) => {
    const onclick = () => subject.change((item) => edited(item, { [name]: undefined }));
    return {
      node: element(
        "button",
        { onclick },
        "Remove the field ",
        element("span", { class: "name" }, name),
      ),
    };
  };
  return remade(strays, () => strays().map(offer));
}
