// The drawing surface: it pans and zooms, and hands the pointer to the present tool.

import { element } from "../../shared/dom.js";
import { sizeOf } from "../model/floor.js";
import { centreOf } from "../model/outlines.js";
import { drawGround } from "./ground.js";
import { drawFindings } from "./marks.js";
import { Plan } from "./plan.js";
import { drawThings } from "./things.js";

/** @typedef {import("./picking.js").Pointer} Pointer */

const REACH_PIXELS = 7;
const MARGIN_PIXELS = 28;
const [LEAST_SCALE, MOST_SCALE] = [0.2, 2000];
/** A crowded picture is only stretched while the view moves, and drawn again after this pause. */
const SETTLE_MS = 150;

export class Board {
  #editor;
  #ground = new Plan(element("canvas"));
  #light = new Plan(element("canvas"));
  #things = new Plan(element("canvas"));
  #overlay = new Plan(element("canvas"));
  #frame = 0;
  #settling = 0;
  #stale = true;
  #crowded = false;
  /**
   * The map's point that is being dragged.
   * @type {number[] | undefined}
   */
  #grip;

  /** @type {import("./plan.js").Lens} */
  lens = { x: 0, y: 0, scale: 20 };
  /** @type {Pointer | undefined} */
  pointer;
  /** @type {import("../tools/tool.js").Tool | undefined} */
  tool;
  /**
   * Each draws over the walls, under them, or both.
   * @type {((over: Plan, under: Plan) => void)[]}
   */
  layers = [];
  /** While set, the left button pans. */
  panning = false;
  /** The left button is down, for the tool. */
  pressed = false;
  onframe = () => {};

  /**
   * @param {import("../editor.js").Editor} editor
   * @param {HTMLElement} node
   */
  constructor(editor, node) {
    this.#editor = editor;
    this.node = node;
    node.append(
      ...[this.#ground, this.#light, this.#things, this.#overlay].map(({ canvas }) => canvas),
    );
    editor.on("look", () => this.#redrawAll());
    editor.on("status", () => this.redraw());
    new ResizeObserver(() => this.#redrawAll()).observe(node);
    node.addEventListener("pointerdown", (event) => this.#press(event));
    node.addEventListener("pointermove", (event) => this.#move(event));
    node.addEventListener("pointerup", (event) => this.#release(event));
    node.addEventListener("pointercancel", () => this.cancel());
    node.addEventListener("pointerleave", () => this.#leave());
    node.addEventListener("dblclick", (event) => this.tool?.doubleClick?.(this.#read(event)));
    node.addEventListener("contextmenu", (event) => event.preventDefault());
    node.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** Gives up whatever is half done, and says whether anything was. */
  cancel() {
    this.pressed = false;
    this.#grip = undefined;
    this.redraw();
    return this.tool?.cancel?.() ?? false;
  }

  fit() {
    const [right, bottom] = sizeOf(this.#editor.map);
    const { clientWidth, clientHeight } = this.node;
    const room = [clientWidth, clientHeight].map((side) => Math.max(side - 2 * MARGIN_PIXELS, 50));
    this.centre(
      centreOf({ left: 0, top: 0, right, bottom }),
      Math.min(room[0] / right, room[1] / bottom),
    );
  }

  /** @param {number[]} at */
  centre(at, scale = this.lens.scale) {
    this.#pin(at, this.#middle, scale);
  }

  /** @param {number} factor */
  zoom(factor, pixel = this.#middle) {
    this.#pin(this.#pointAt(pixel), pixel, this.lens.scale * factor);
  }

  redraw() {
    if (!this.#frame) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  get #middle() {
    return [this.node.clientWidth / 2, this.node.clientHeight / 2];
  }

  /**
   * Puts a point of the map at a pixel.
   * @param {number[]} at
   * @param {number[]} pixel
   * @param {number} wanted
   */
  #pin([x, y], [left, top], wanted) {
    const scale = Math.max(LEAST_SCALE, Math.min(wanted, MOST_SCALE));
    this.lens = { x: x - left / scale, y: y - top / scale, scale };
    this.node.dataset.lens = JSON.stringify(this.lens);
    clearTimeout(this.#settling);
    if (this.#crowded) this.#settling = setTimeout(() => this.#redrawAll(), SETTLE_MS);
    else this.#stale = true;
    this.redraw();
  }

  /** @param {number[]} pixel */
  #pointAt([left, top]) {
    return [this.lens.x + left / this.lens.scale, this.lens.y + top / this.lens.scale];
  }

  /** @param {MouseEvent} event */
  #pixelOf({ clientX, clientY }) {
    const { left, top } = this.node.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pointer}
   */
  #read(event) {
    const [at, reach] = [this.#pointAt(this.#pixelOf(event)), REACH_PIXELS / this.lens.scale];
    this.redraw();
    return (this.pointer = { at, reach, shift: event.shiftKey, free: event.altKey });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!event.isPrimary) return;
    // A field that is being typed in must take effect before the selection changes.
    this.node.focus();
    this.node.setPointerCapture(event.pointerId);
    const pointer = this.#read(event);
    this.pressed = event.button === 0 && !this.panning;
    if (this.pressed) this.tool?.press(pointer);
    else this.#grip = pointer.at;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.isPrimary) return;
    if (this.#grip) this.#pin(this.#grip, this.#pixelOf(event), this.lens.scale);
    const pointer = this.#read(event);
    if (this.pressed) this.tool?.drag?.(pointer);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!event.isPrimary) return;
    const { pressed } = this;
    this.pressed = false;
    this.#grip = undefined;
    if (pressed) this.tool?.release?.(this.#read(event));
  }

  #leave() {
    this.pointer = undefined;
    this.redraw();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as a small turn with Ctrl held.
    const turn = Math.max(-150, Math.min(pixels * (event.ctrlKey ? 5 : 1), 150));
    this.zoom(2 ** (-turn / 400), this.#pixelOf(event));
    this.#read(event);
  }

  #redrawAll() {
    this.#stale = true;
    this.redraw();
  }

  #draw() {
    this.#frame = 0;
    const [kept, overlay, { lens }] = [[this.#ground, this.#things], this.#overlay, this];
    for (const plan of [this.#light, overlay, ...(this.#stale ? kept : [])]) {
      plan.begin(lens, this.node.clientWidth, this.node.clientHeight);
    }
    if (this.#stale) {
      this.#stale = false;
      drawGround(this.#ground, this.#editor);
      this.#crowded = drawThings(this.#things, this.#editor);
    }
    for (const { canvas, lens: old } of kept) {
      const [left, top] = overlay.pixel([old.x, old.y]);
      canvas.style.transform = `translate(${left}px, ${top}px) scale(${lens.scale / old.scale})`;
    }
    for (const layer of this.layers) layer(overlay, this.#light);
    this.tool?.draw?.(overlay, this.#grip ? undefined : this.pointer);
    drawFindings(overlay, this.#editor, this.pointer);
    this.node.style.cursor =
      this.#grip || this.panning ? "grab" : (this.tool?.cursor ?? "crosshair");
    this.onframe();
  }
}
