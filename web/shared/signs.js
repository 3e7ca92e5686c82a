// Words and gauges that stand in the scene: regions' names, a mode's markers and walls' strength.

import { boxOf } from "./boxes.js";
import { crownOf } from "./figures.js";
import { drawGauge, drawLabel, strokeOutlined } from "./marks.js";
import { clamp } from "./numbers.js";
import { ACCENT, shade, teamColour } from "./palette.js";
import { stands } from "./wall_looks.js";
import { WALL_HEIGHT } from "./wall_pieces.js";

/** @import {Point, Region} from "./content.js" */
/** @import {Frame} from "./stage.js" */

/** @type {(frame: Frame, x: number, y: number, z?: number) => Point} */
function onGround({ scenery }, x, y, z = -Infinity) {
  return { x, y, z: scenery.terrain.groundAt(x, y, z) ?? scenery.terrain.low };
}

/** @type {(frame: Frame, region: Region) => Point} */
function middleOf(frame, region) {
  const { left, top, right, bottom } = boxOf(region.points);
  return onGround(frame, (left + right) / 2, (top + bottom) / 2, region.bottom);
}

/** @param {Frame} frame */
export function drawRegionNames(frame) {
  const { ctx, camera, scenery } = frame;
  for (const region of scenery.map.regions) {
    const { x, z } = middleOf(frame, region);
    const at = camera.toScreen(x, boxOf(region.points).bottom, z);
    if (!camera.shows(at, 2)) continue;
    ctx.globalAlpha = 0.8;
    drawLabel(ctx, region.name, at.x, at.y - 5, shade(teamColour(region.team), 0.3), 10);
  }
  ctx.globalAlpha = 1;
}

/** @param {Frame} frame */
export function drawWallGauges(frame) {
  const { ctx, camera, scenery, moment } = frame;
  for (const [index, state] of moment.view.walls) {
    const wall = scenery.map.walls[index];
    if (!wall || state.strength >= wall.strength || !stands(wall, state)) continue;
    const { left, top, right, bottom } = boxOf(wall.circle?.slice(0, 2) ?? wall.points);
    const { x, y, z } = onGround(frame, (left + right) / 2, (top + bottom) / 2, wall.bottom);
    const at = camera.toScreen(x, y, Math.min(wall.top, z + WALL_HEIGHT));
    if (camera.shows(at, 1))
      drawGauge(ctx, at.x, at.y - 2, 24, state.strength / wall.strength, "#e8c9a0");
  }
}

/**
 * Where a marker is. A script wrote it, so it may be anything.
 * @type {(frame: Frame, marker: any) => Point | undefined}
 */
function placeOfMarker(frame, { at, region, player, place = 0 }) {
  if (Array.isArray(at) && Number.isFinite(at[0]) && Number.isFinite(at[1])) {
    return onGround(frame, at[0], at[1], Number.isFinite(at[2]) ? at[2] : undefined);
  }
  const named = frame.scenery.map.regions.find(({ name }) => name === region);
  if (named) return middleOf(frame, named);
  for (const figure of frame.figures.values()) {
    if (figure.row.player !== player || figure.row.place !== place) continue;
    return { x: figure.x, y: figure.y, z: figure.z + crownOf(figure) + 26 / frame.camera.scale };
  }
}

/** A pennant for each. One that is off the screen waits at its edge. @param {Frame} frame */
export function drawMarkers(frame) {
  const { ctx, camera, moment } = frame;
  const markers = moment.published.get("markers");
  for (const marker of Array.isArray(markers) ? markers : []) {
    const place = marker && placeOfMarker(frame, marker);
    if (!place) continue;
    const size = clamp(camera.scale, 20, 40);
    const at = camera.toScreen(place.x, place.y, place.z);
    const x = clamp(at.x, 36, camera.width - 36);
    const y = clamp(at.y, 1.3 * size + 24, camera.height - 12);
    const colour = Number.isInteger(marker.team) ? teamColour(marker.team) : ACCENT;
    ctx.globalAlpha = x === at.x && y === at.y ? 1 : 0.6;
    ctx.beginPath();
    ctx.moveTo(x, y);
    ctx.lineTo(x, y - 1.3 * size);
    ctx.lineTo(x + 0.8 * size, y - size);
    ctx.lineTo(x, y - 0.7 * size);
    strokeOutlined(ctx, shade(colour, 0.5), 2, 5);
    ctx.fillStyle = colour;
    ctx.fill();
    drawLabel(ctx, String(marker.label ?? ""), x, y - 1.3 * size - 6, shade(colour, 0.5));
  }
  ctx.globalAlpha = 1;
}
