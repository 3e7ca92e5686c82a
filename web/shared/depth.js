// Puts moving things into a picture of still scenery.

import { areaOf, overlap, unionOf } from "./boxes.js";
import { rectangleOf } from "./pen.js";

/** @import {Box} from "./content.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Scenery, Sprite} from "./scenery.js" */

/** Beyond this many patches, the rest of the sprites stay in front of what should hide them. */
const MOST_PATCHES = 64;

/**
 * Most sprites are simply drawn on top. Round those that something may hide, a patch of the scenery
 * is painted again, now with the sprites in their places in its order.
 * @type {(pen: Pen, scenery: Scenery, sprites: Sprite[]) => void}
 */
export function drawInDepth(pen, scenery, sprites) {
  const { ctx, pixels } = pen;
  /** @type {Box[]} */
  const patches = [];
  sprites.sort((a, b) => a.row - b.row || a.layer - b.layer || a.depth - b.depth);
  for (const sprite of sprites) {
    const { box } = sprite;
    if (patches.length === MOST_PATCHES || !scenery.mayCover(sprite)) {
      sprite.draw(pen);
      continue;
    }
    const near = patches.findIndex(
      (patch) => areaOf(unionOf(patch, box)) < areaOf(patch) + areaOf(box),
    );
    if (near < 0) patches.push(box);
    else patches[near] = unionOf(patches[near], box);
  }
  ctx.lineCap = "butt";
  ctx.lineJoin = "miter";
  for (const patch of patches) {
    const within = sprites.filter(({ box }) => overlap(patch, box));
    ctx.save();
    ctx.beginPath();
    ctx.rect(...rectangleOf(patch, pixels));
    ctx.clip();
    scenery.paint(pen, patch, within);
    ctx.restore();
  }
}
