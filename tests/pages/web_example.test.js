// The client that docs/web.md shows, as it is written there.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { ROOT, openPage, start, until } from "./harness.js";

test("the manual's browser client joins and walks", async (t) => {
  const [, source] = fs.readFileSync(`${ROOT}/docs/web.md`, "utf8").match(/```js\n(.*?)```/s);
  const server = start(t, "parapet-server", "--port", 0, "--web", "127.0.0.1:0");
  const [url, address] = await server.waitFor(/http:\/\/(\S+)\//);
  const page = await openPage(t, `${url}viewer/`);
  await page.evaluate(`(async () => {
    const { applyDelta } = await import("../shared/deltas.js");
    ${source.replace("127.0.0.1:7778", address)}
    socket.addEventListener("message", ({ data }) => {
      if (data[0] !== "[") return;
      const { view } = applyDelta(null, JSON.parse(data), { rules: JSON.parse(content)[1] });
      window.step ||= [...view.own.values()][0]?.dx;
    });
  })()`);
  assert((await until(() => page.evaluate(() => window.step))) > 0);
  await server.waitFor(/"Ada" \(team \d\) joined/);
});
