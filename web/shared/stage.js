// A canvas that shows a moment of a match, and can be panned, zoomed and pointed at.

import { Backdrop, LEAST_DETAILED_SCALE } from "./backdrop.js";
import { Camera } from "./camera.js";
import { drawInDepth } from "./depth.js";
import { element } from "./dom.js";
import { drawEffects } from "./effects.js";
import { crownOf, drawDot, drawGhost, spriteOf } from "./figures.js";
import { watchGestures } from "./gestures.js";
import { SKIRT } from "./ground.js";
import { figuresOf, recentEvents } from "./moment.js";
import { clamp } from "./numbers.js";
import { ACCENT, PAPER } from "./palette.js";
import { Pen } from "./pen.js";
import { Scenery } from "./scenery.js";
import { drawAttacks } from "./shots.js";
import { drawMarkers, drawRegionNames, drawWallGauges } from "./signs.js";
import { drawTags } from "./tags.js";
import { topOf } from "./terrain.js";
import { WALL_HEIGHT } from "./wall_pieces.js";

/** @import {Content, Rules} from "./content.js" */
/** @import {Decal} from "./ground.js" */
/** @import {Figure, Moment} from "./moment.js" */
/** @import {Row} from "./tables.js" */
/**
 * @typedef {object} Frame What is drawn over the scenery has this to go by.
 * @property {CanvasRenderingContext2D} ctx In CSS pixels.
 * @property {Camera} camera
 * @property {Scenery} scenery
 * @property {Rules} rules
 * @property {Moment} moment
 * @property {Map<number, Figure>} figures
 */

const FLASH_SECONDS = 0.15;

export class Stage {
  /** The body that the camera stays on, or 0. Panning lets go of it. */
  follow = 0;
  /** The body that has a bright ring, or 0. Roofs over it are taken away. */
  selected = 0;
  /** Platforms above this height are not drawn. */
  ceiling = Infinity;
  /** @type {((ctx: CanvasRenderingContext2D, camera: Camera, frame: Frame) => void)[]} */
  overlays = [];
  /** @type {(at: {x: number, y: number}, event: PointerEvent) => void} */
  onclick = () => {};
  /** Whether dragging with a pointer pans. @type {(event: PointerEvent) => boolean} */
  pans = () => true;
  /** @type {Map<number, Figure>} As last drawn. */
  figures = new Map();
  /** Whether drawing the same moment again would change nothing. */
  settled = false;
  /** The whole map is kept in view until the camera is moved. */
  #fitted = true;
  #drawnAt = 0;

  /**
   * @param {Element} parent
   * @param {Content} content
   */
  constructor(parent, { map, rules }) {
    this.rules = rules;
    this.scenery = new Scenery(map);
    const { low, high } = this.scenery.terrain;
    const top = -Math.max(high, low + WALL_HEIGHT);
    const bounds = { left: 0, top, right: map.width, bottom: map.height - low + SKIRT };
    this.camera = new Camera(bounds);
    this.backdrop = new Backdrop(this.scenery, bounds);
    this.canvas = element("canvas", { class: "stage", role: "img", "aria-label": "The match" });
    this.ctx = /** @type {CanvasRenderingContext2D} */ (
      this.canvas.getContext("2d", { alpha: false })
    );
    parent.prepend(this.canvas);
    this.#measure();
    watchGestures(this.canvas, this.camera, {
      pans: (event) => this.pans(event),
      clicked: (at, event) => this.onclick(at, event),
      moved: (panned) => {
        this.#fitted = false;
        if (panned) this.follow = 0;
      },
    });
  }

  close() {
    this.canvas.remove();
  }

  /** Shows the whole map. */
  fit() {
    this.follow = 0;
    this.#fitted = true;
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#fitted = false;
    this.camera.zoom(factor);
  }

  /** By CSS pixels. @type {(x: number, y: number) => void} */
  pan(x, y) {
    const { camera } = this;
    this.follow = 0;
    this.#fitted = false;
    camera.lookAt(camera.x + x / camera.scale, camera.y + y / camera.scale);
  }

  /** Paints on the ground, in place of what was last given. @param {Decal[]} decals */
  highlight(decals) {
    this.scenery.highlight(decals);
    this.backdrop.invalidate();
  }

  /**
   * The ground at a point of the screen.
   * @param {number} x
   * @param {number} y
   */
  pick(x, y) {
    const at = this.camera.toWorld(x, y);
    return this.scenery.terrain.pick(at.x, at.y, this.scenery.cut);
  }

  /**
   * The living body at a point of the screen.
   * @param {number} x
   * @param {number} y
   */
  bodyAt(x, y) {
    const at = this.camera.toWorld(x, y);
    const slack = 5 / this.camera.scale;
    let found;
    let least = slack;
    for (const figure of this.figures.values()) {
      const feet = figure.y - figure.z;
      const onAxis = clamp(at.y, Math.min(feet, feet - crownOf(figure) + figure.radius), feet);
      const distance = Math.hypot(at.x - figure.x, at.y - onAxis) - figure.radius;
      if (figure.row.hp && distance < least) [found, least] = [figure, distance];
    }
    return found;
  }

  /** @param {Moment} moment */
  draw(moment) {
    const { ctx, camera, scenery, rules } = this;
    const figures = (this.figures = figuresOf(moment, rules));
    this.#measure();
    const gliding = this.#moveCamera();
    this.#noteWalls(moment.view.walls);
    this.#noteRoof();
    const shown = [...figures.values()].filter((figure) =>
      camera.shows(
        camera.toScreen(figure.x, figure.y, figure.z),
        figure.height + 2 * figure.radius + 1,
      ),
    );
    const detailed = camera.scale >= 1.5 * LEAST_DETAILED_SCALE;

    ctx.setTransform(1, 0, 0, 1, -camera.left, -camera.top);
    this.backdrop.draw(ctx, camera);
    this.settled = !gliding && !this.backdrop.behind;
    this.canvas.ariaBusy = String(!this.settled);
    if (detailed) this.#drawBodies(shown, moment);

    ctx.setTransform(camera.density, 0, 0, camera.density, 0, 0);
    const frame = { ctx, camera, scenery, rules, moment, figures };
    const living = shown.filter((figure) => figure.row.hp);
    for (const figure of living) {
      if (!detailed) drawDot(ctx, camera, figure, this.#ringOf(figure, moment));
      else if (this.#isHidden(figure)) drawGhost(ctx, camera, figure);
    }
    if (detailed) drawRegionNames(frame);
    drawAttacks(frame);
    drawEffects(frame);
    if (detailed) drawWallGauges(frame);
    if (detailed) drawTags(frame, living);
    drawMarkers(frame);
    for (const overlay of this.overlays) {
      ctx.save();
      overlay(ctx, camera, frame);
      ctx.restore();
    }
  }

  #measure() {
    const { canvas, camera } = this;
    camera.density = devicePixelRatio;
    camera.width = Math.max(1, canvas.clientWidth);
    camera.height = Math.max(1, canvas.clientHeight);
    const [width, height] = [camera.width, camera.height].map((n) =>
      Math.round(n * camera.density),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (this.#fitted) camera.fit();
  }

  /** Returns whether it has further to go. */
  #moveCamera() {
    const { camera } = this;
    const now = performance.now();
    const share = 1 - Math.exp((this.#drawnAt - now) / 120);
    this.#drawnAt = now;
    const figure = this.figures.get(this.follow);
    if (!figure) return false;
    this.#fitted = false;
    const { left, top, right, bottom } = camera.bounds;
    // It stops a little past the map's edge, so that the screen stays full.
    /** @type {(at: number, least: number, most: number, screen: number) => number} */
    const held = (at, least, most, screen) => {
      const half = Math.min((screen / 2 - 90) / camera.scale, (most - least) / 2);
      return clamp(at, least + half, most - half);
    };
    const x = held(figure.x, left, right, camera.width);
    const y = held(figure.y - figure.z - figure.height / 2, top, bottom, camera.height);
    camera.lookAt(camera.x + (x - camera.x) * share, camera.y + (y - camera.y) * share);
    return Math.hypot(x - camera.x, y - camera.y) * camera.pixels > 0.1;
  }

  /** @param {Map<number, Row>} states */
  #noteWalls(states) {
    const { scenery } = this;
    for (const wall of new Set([...states.keys(), ...scenery.wallStates.keys()])) {
      const [now, before] = [states.get(wall), scenery.wallStates.get(wall)];
      const same = now?.open === before?.open && now?.strength === before?.strength;
      if (!same && scenery.map.walls[wall]) this.backdrop.invalidate(scenery.pictureOfWall(wall));
    }
    scenery.wallStates = states;
  }

  #noteRoof() {
    const figure = this.figures.get(this.selected || this.follow);
    const { terrain } = this.scenery;
    let cut = this.ceiling;
    if (figure) {
      const { x, y, z } = figure;
      const roof = terrain.slab(Math.floor(x), Math.floor(y), terrain.layerAt(x, y, z) + 1);
      if (roof) cut = Math.min(cut, topOf(roof, Math.floor(x) + 0.5, Math.floor(y) + 0.5) - 0.5);
    }
    if (cut !== this.scenery.cut) this.backdrop.invalidate();
    this.scenery.cut = cut;
  }

  /** @type {(figure: Figure, moment: Moment) => string | undefined} */
  #ringOf({ id, row }, moment) {
    if (id === this.selected || id === this.follow) return ACCENT;
    return row.player >= 0 && row.player === moment.player ? `${PAPER}90` : undefined;
  }

  /** @param {Figure} figure */
  #isHidden({ x, y, z, height }) {
    return [0.2, 0.8].some((share) => this.scenery.hides({ x, y, z: z + share * height }));
  }

  /** @type {(figures: Figure[], moment: Moment) => void} */
  #drawBodies(figures, moment) {
    const { ctx, camera, scenery } = this;
    const flashes = new Map();
    for (const [event, age] of recentEvents(moment, this.rules, FLASH_SECONDS)) {
      if (event.kind === "hit") flashes.set(event.target, 1 - age / FLASH_SECONDS);
    }
    const sprites = figures.map((figure) => {
      const marks = { ring: this.#ringOf(figure, moment), flash: flashes.get(figure.id) ?? 0 };
      return spriteOf(figure, scenery.terrain, marks);
    });
    drawInDepth(new Pen(ctx, camera.pixels), scenery, sprites);
  }
}
