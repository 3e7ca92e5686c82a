// Gets into a match and stays there: the handshake, and coming back when the link breaks.

import { readContent } from "../shared/content.js";
import { Meter } from "./meter.js";
import { diagnose, playAddress } from "./server.js";
import { Session } from "./session.js";

/** @import {Content} from "../shared/content.js" */
/** @import {Welcome} from "./session.js" */
/**
 * @typedef {object} Request What to say in the hello.
 * @property {string} match
 * @property {boolean} [spectate]
 * @property {number} [team]
 * @property {string} [name]
 * @property {string} [token]
 * @property {string} [map]
 * @property {string} [rules]
 * @property {string} [resume_key]
 */
/** @typedef {{state: "connecting" | "live" | "retrying" | "ended", title: string, detail: string}} Status */

const SILENCE_MS = 10_000;
const PATIENCE_MS = 60_000;
const MOST_REDIRECTS = 4;

/** After these, trying again may help. */
const PASSING = ["timeout", "shutdown"];

/** @type {Map<string, string>} */
const TITLES = new Map([
  ["full", "There is no room"],
  ["denied", "Not let in"],
  ["kicked", "Removed from the match"],
  ["ended", "The match has ended"],
  ["replaced", "Playing from somewhere else now"],
  ["draining", "The server starts no new matches"],
  ["version", "This page is out of date; reload it"],
]);

/** @type {{hash: string, content: Content} | undefined} That of the last match. */
let cached;

export class Connection {
  /** @type {Session | undefined} The last one stays, to be looked at, while the link is down. */
  session;
  /** @type {Status} */
  status = { state: "connecting", title: "Connecting…", detail: "" };
  meter = new Meter();
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {((message: any, nowMs: number) => void) | undefined} */
  #take;
  #heardMs = 0;
  #troubleMs = 0;
  #attempts = 0;
  #redirects = 0;
  #retry = 0;
  /** A spectator's first view may be held back for long. */
  #delayed = false;

  /**
   * @param {Request} request
   * @param {(session: Session) => void} onsession
   */
  constructor(request, onsession) {
    this.request = { ...request };
    this.onsession = onsession;
    this.clock = setInterval(() => this.#poll(performance.now()), 25);
    this.#open(request.match);
  }

  /** Leaves for good, and so frees the player's place. */
  close() {
    this.#send({ type: "goodbye", code: "left", reason: "" });
    this.#end("Left", "");
  }

  /** @param {string} match Picks the shard. */
  #open(match) {
    const socket = (this.#socket = new WebSocket(playAddress(match)));
    let opened = false;
    this.#heardMs = performance.now();
    this.#take = undefined;
    const held = cached;
    socket.onopen = () => {
      opened = true;
      this.#send({
        type: "hello",
        version: 1,
        send_rate: 60,
        content_hash: held?.hash,
        ...this.request,
      });
    };
    socket.onmessage = ({ data }) => {
      this.#heardMs = performance.now();
      this.meter.received += data.length;
      const message = JSON.parse(data);
      if (message.type === "welcome") this.#welcome({ player: -1, team: -1, ...message }, held);
      else if (message.type === "goodbye") this.#goodbye(message);
      else if (message.type === "redirect") this.#redirect(message.match);
      else this.#take?.(message, this.#heardMs);
      if (message.type === "notice" && message.code === "delay") this.#delayed = true;
    };
    socket.onclose = async () => {
      const why = opened ? "The connection broke." : await diagnose();
      if (this.#socket === socket) this.#tryAgain(why);
    };
  }

  /** @param {unknown} message */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    const text = JSON.stringify(message);
    this.meter.sent += text.length;
    this.#socket.send(text);
  }

  /** @type {(welcome: Welcome, held: typeof cached) => void} */
  #welcome(welcome, held) {
    Object.assign(this.request, { match: welcome.match, resume_key: welcome.resume_key });
    if (held?.hash === welcome.content_hash) return this.#start(welcome, held.content);
    let text = "";
    /** @type {any[]} */
    const early = [];
    this.#take = (message, nowMs) => {
      if (message.type !== "content") return void early.push(message);
      text += message.data;
      const detail = `Loading the map: ${Math.floor((100 * text.length) / welcome.content_size)}%`;
      this.status = { ...this.status, detail };
      if (text.length < welcome.content_size) return;
      cached = { hash: welcome.content_hash, content: readContent(JSON.parse(text)) };
      this.#start(welcome, cached.content);
      for (const each of early) this.#take?.(each, nowMs);
    };
  }

  /** @type {(welcome: Welcome, content: Content) => void} */
  #start(welcome, content) {
    const session = new Session(welcome, content, (message) => this.#send(message), this.meter);
    // The server forgets it with each connection.
    if (this.session?.ready) session.setReady(true);
    this.session = session;
    this.#take = (message, nowMs) => session.take(message, nowMs);
    this.#attempts = this.#redirects = 0;
    this.status = { state: "live", title: "", detail: "" };
    this.onsession(session);
    // Setting up a large map is no silence of the server's.
    this.#heardMs = performance.now();
  }

  /** @param {{code: string, reason?: string}} message */
  #goodbye({ code, reason = "" }) {
    const sentence = reason.charAt(0).toUpperCase() + reason.slice(1);
    if (code === "denied" && this.request.resume_key) {
      // The place is gone, as after a restart, but a new one may be free.
      delete this.request.resume_key;
      this.#drop();
      this.#open(this.request.match);
    } else if (PASSING.includes(code)) {
      this.#tryAgain(sentence);
    } else {
      this.#end(TITLES.get(code) ?? "The server ended the connection", sentence);
    }
  }

  /** @param {string} match */
  #redirect(match) {
    this.#drop();
    if (++this.#redirects <= MOST_REDIRECTS) this.#open(match);
    else
      this.#end(
        "Cannot reach the match",
        "The server keeps redirecting. A proxy must pass on the query of the address.",
      );
  }

  /** @param {number} nowMs */
  #poll(nowMs) {
    this.meter.update(nowMs);
    if (this.status.state === "live") this.session?.poll(nowMs);
    const waiting = this.#delayed && !this.session?.newest;
    if (this.#socket && !waiting && nowMs - this.#heardMs > SILENCE_MS) {
      this.#tryAgain(`The server has said nothing for ${SILENCE_MS / 1000} seconds.`);
    }
  }

  /** @param {string} detail */
  #tryAgain(detail) {
    this.#drop();
    if (!this.#attempts++) this.#troubleMs = performance.now();
    if (performance.now() - this.#troubleMs > PATIENCE_MS)
      return this.#end("Cannot connect", detail);
    this.status = {
      state: "retrying",
      title: this.session ? "Reconnecting…" : "Cannot connect yet",
      detail,
    };
    // Spread out, so that everyone does not come back to a restarted server at once.
    const waitMs = Math.min(125 * 2 ** this.#attempts, 3000) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(this.request.match), waitMs);
  }

  /** @type {(title: string, detail: string) => void} */
  #end(title, detail) {
    this.#drop();
    clearInterval(this.clock);
    clearTimeout(this.#retry);
    this.status = { state: "ended", title, detail };
  }

  #drop() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }
}
