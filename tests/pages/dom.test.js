import assert from "node:assert/strict";
import { test } from "node:test";
import { openModules } from "./harness.js";

test("strings stay text in an element and in its attributes", async (t) => {
  const page = await openModules(t);
  const hostile = `"><img src=x onerror=alert(1)>`;
  const made = await page.evaluate(async (text) => {
    const { element } = await import("/shared/dom.js");
    const p = element("p", { title: text, hidden: false }, text, null, false, 0);
    return [p.textContent, p.title, p.hidden, p.childElementCount];
  }, hostile);
  assert.deepEqual(made, [`${hostile}0`, hostile, false, 0]);
});
