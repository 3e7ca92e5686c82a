// The live viewer: joins its parts, and draws a frame whenever the browser wants one.

import { Panel, element } from "../shared/dom.js";
import { Stage } from "../shared/stage.js";
import { Connection } from "./connection.js";
import { controlNode, helpDialog, hintsFor } from "./help.js";
import { MatchBrowser } from "./match_browser.js";
import { askedFor, remember, rememberedName } from "./memory.js";
import { Screen } from "./screen.js";
import { listMatches } from "./server.js";
import { Toolbar } from "./toolbar.js";

/** @import {Request, Status} from "./connection.js" */
/** @import {Session} from "./session.js" */

/** What is on the page now. Tests and the browser's console can import it. */
export const viewer = {
  /** @type {Connection | undefined} */
  connection: undefined,
  /** @type {Screen | undefined} */
  screen: undefined,
};

const matches = new MatchBrowser(enter);
const help = helpDialog();
const toolbar = new Toolbar(rememberedName(), {
  enter,
  showMatches: () => matches.open(),
  showHelp: () => help.showModal(),
});
const trouble = new Panel("trouble panel column", "Connection");
const hints = new Panel("hints keys row grow", "Controls");
const network = new Panel("network row muted", "Network");
const arena = element("main", {}, trouble.node);
trouble.node.role = "alert";
document.body.prepend(
  toolbar.node,
  arena,
  element("footer", { class: "bar" }, hints.node, network.node),
);

/** A name is at most 63 bytes, and a cut must not split a character. @param {string} name */
function shorten(name) {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(63));
  return name.slice(0, read);
}

/** @param {Request} wish */
function enter(wish) {
  const request = {
    ...wish,
    match: shorten(wish.match),
    name: shorten(wish.name ?? toolbar.name.value.trim()),
  };
  viewer.connection?.close();
  viewer.connection = new Connection(request, show);
  remember(request);
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @param {Session} session */
function show(session) {
  const { screen, connection } = viewer;
  if (connection) remember(connection.request);
  // The same map keeps its stage, and with it the camera.
  const kept = screen?.session.content === session.content;
  screen?.close();
  if (!kept) screen?.stage.close();
  const stage = kept ? screen.stage : new Stage(arena, session.content);
  // Ids of bodies mean nothing in another view.
  stage.follow = 0;
  viewer.screen = new Screen(arena, stage, session);
  document.title = `${session.content.map.name || session.welcome.match} · Parapet`;
}

/** @param {Status} status */
function buildTrouble({ state, title, detail }) {
  const again = () => viewer.connection && enter(viewer.connection.request);
  const buttons = [
    element("button", { class: "primary", onclick: again }, "Try again"),
    element("button", { onclick: () => matches.open() }, "Other matches"),
  ];
  return [
    element("h2", { class: state === "ended" && "bad" }, title),
    detail && element("p", {}, detail),
    state === "ended" && element("div", { class: "row" }, ...buttons),
  ];
}

/** @param {Connection} connection */
function figuresOf({ meter, session }) {
  const rate = (/** @type {number} */ bytes) => `${(bytes / 1000).toFixed(1)} kB/s`;
  const mismatches = session?.receiver.mismatches;
  return [
    `round trip ${Number.isNaN(meter.roundTripMs) ? "–" : Math.round(meter.roundTripMs)} ms`,
    `↓ ${rate(meter.receivedPerSecond)}`,
    `↑ ${rate(meter.sentPerSecond)}`,
    ...(mismatches ? [`${mismatches} failed checks`] : []),
  ];
}

function drawFrame() {
  requestAnimationFrame(drawFrame);
  const { connection, screen } = viewer;
  const live = connection?.status.state === "live";
  toolbar.update(connection, screen?.stage);
  trouble.show(!live && connection?.status, buildTrouble);
  network.show(live && figuresOf(connection), (texts) =>
    texts.map((text) => element("span", {}, text)),
  );
  hints.show(hintsFor(screen), (list) => list.map(controlNode));
  arena.classList.toggle("stale", !live);
  screen?.draw(performance.now());
}

/** A newcomer is shown the match if there is just one, and otherwise the list. */
async function begin() {
  const request = askedFor();
  if (request) return enter(request);
  const directory = await listMatches();
  if (directory?.matches.length === 1) enter({ match: directory.matches[0].name, spectate: true });
  else matches.open(directory);
}

// A button that was clicked must not take the space bar or Enter from the game.
addEventListener(
  "click",
  ({ target, detail }) => detail && target instanceof Element && target.closest("button")?.blur(),
  { capture: true },
);
addEventListener("hashchange", begin);
drawFrame();
begin();
