// Real Chromium and the real executables, each ended with the test that asked for it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BIN = path.resolve(ROOT, process.env.PARAPET_BIN ?? "build/bin");
const PATIENCE_MS = 60_000;
const ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(PARAPET|AGONES)_/.test(name)),
);

let browser;
after(async () => (await browser)?.close());

function findChromium() {
  const found =
    process.env.CHROMIUM ??
    process.env.PATH.split(path.delimiter)
      .flatMap((folder) =>
        ["chromium", "chromium-browser", "google-chrome"].map((name) => path.join(folder, name)),
      )
      .find(fs.existsSync);
  assert(found, "there is no chromium on PATH; install it, or name one in CHROMIUM");
  return found;
}

// One hook for a test, since Node skips the rest when one fails. Steps run last first.
const endings = new WeakMap();
function atEnd(t, step) {
  if (!endings.has(t)) {
    endings.set(t, []);
    t.after(async () => {
      const failures = [];
      for (const each of endings.get(t).reverse()) await each().catch((why) => failures.push(why));
      if (failures.length) throw failures[0];
    });
  }
  endings.get(t).push(step);
}

/**
 * A Playwright page at `url`, in a profile of its own; `options` are those of a browser context.
 * An uncaught error in the page fails the test, as does breaking its content security policy.
 */
export async function openPage(t, url, options = {}) {
  browser ??= chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const context = await (
    await browser
  ).newContext({ viewport: { width: 1280, height: 720 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? String(error)));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) errors.push(message.text());
  });
  atEnd(t, async () => {
    await context.close();
    assert.deepEqual(errors, [], "the page had errors");
  });
  if (url) await page.goto(url);
  return page;
}

/** Saves build/pages/NAME.png, for people to look at. */
export function screenshot(page, name) {
  return page.screenshot({ path: path.join(ROOT, "build/pages", `${name}.png`) });
}

/** The first truthy result of `find`. */
export async function until(find, what = String(find)) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(25)) {
    const found = await find();
    if (found) return found;
  }
  assert.fail(`never happened: ${typeof what === "function" ? what() : what}`);
}

/** An empty folder. */
export function temporaryFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "parapet-pages-"));
  atEnd(t, async () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs `parapet` to its end, and gives its standard output. It throws unless the status is 0. */
export function parapet(...args) {
  return execFileSync(path.join(BIN, "parapet"), args.map(String), {
    cwd: ROOT,
    env: ENVIRONMENT,
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: PATIENCE_MS,
  });
}

/**
 * Starts `parapet` or `parapet-server`. `output()` is both of its streams so far, and
 * `waitFor(pattern)` is the pattern's first match in them.
 */
export function start(t, program, ...args) {
  const child = spawn(path.join(BIN, program), args.map(String), { cwd: ROOT, env: ENVIRONMENT });
  const closed = once(child, "close");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => (output += text));
  }
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    const impatience = setTimeout(() => child.kill("SIGKILL"), 10_000);
    const [status] = await closed.finally(() => clearTimeout(impatience));
    return status;
  };
  atEnd(t, stop);
  const waitFor = (pattern) =>
    until(
      () => {
        const found = output.match(pattern);
        assert(found || child.exitCode === null, `${program} ended early:\n${output}`);
        return found;
      },
      () => `${pattern} in:\n${output}`,
    );
  return { stdin: child.stdin, output: () => output, waitFor, stop };
}

/** A page that can import the modules of web/ as "/shared/dom.js", with no executable. */
export async function openModules(t) {
  const page = await openPage(t);
  await page.route("http://localhost/**", (route) => {
    const { pathname } = new URL(route.request().url());
    return pathname === "/"
      ? route.fulfill({ contentType: "text/html", body: "<!doctype html>" })
      : route.fulfill({ path: path.join(ROOT, "web", pathname) });
  });
  await page.goto("http://localhost/");
  return page;
}
