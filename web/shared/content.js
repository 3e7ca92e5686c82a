// The map and the rules of docs/protocol-content.md. The map is put in tiles, with its defaults
// filled in. The rules stay as they were sent, since forecasts need their exact integers.

/** One tile, degree or factor of 1 in the rules. */
export const ONE = 65536;

/**
 * @typedef {object} Weapon Only the fields of its kind are there.
 * @property {string} name
 * @property {"bullet" | "hitscan" | "slash" | "sector"} kind
 * @property {number} damage
 * @property {number} cooldown
 * @property {number} speed
 * @property {number} gravity
 * @property {number[]} muzzle
 * @property {number[]} ends
 * @property {number} depth
 * @property {number} drag
 * @property {number} lifetime
 * @property {number} spin
 * @property {number} grow
 * @property {number} inner
 * @property {number} reach
 * @property {number} angle
 * @property {number} rays
 * @property {number} action_points
 */
/**
 * @typedef {object} UnitType
 * @property {string} name
 * @property {number} radius
 * @property {number} height
 * @property {number} hp
 * @property {number} speed
 * @property {number} jump
 * @property {number} move_points
 * @property {number} action_points
 * @property {number[]} weapons
 */
/**
 * @typedef {object} Rules
 * @property {number} tick_rate
 * @property {number} gravity
 * @property {boolean} fog
 * @property {string} mode
 * @property {number} teams
 * @property {number} score_limit
 * @property {number} time_limit
 * @property {{min_players: number} | null} [turns]
 * @property {number[]} squad
 * @property {Weapon[]} weapons
 * @property {UnitType[]} units
 */
/** @typedef {{x: number, y: number, z: number}} Point In tiles. */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{name: string, speed: number, damage: number, defense: number}} Modifier */
/**
 * @typedef {object} Slab A rectangle of floor or platform. Its top is at z + x slopeX + y slopeY.
 * @property {Box} area
 * @property {"floor" | "blocked" | "void" | "platform"} kind
 * @property {number} z
 * @property {number} slopeX
 * @property {number} slopeY
 * @property {number} thickness
 * @property {Modifier | undefined} modifier
 */
/**
 * @typedef {object} Wall
 * @property {number[]} points x, y, x, y and so on; none for a circle.
 * @property {boolean} closed
 * @property {number[] | undefined} circle
 * @property {number} bottom
 * @property {number} top Like `bottom`, infinite where there is no limit.
 * @property {string} surface
 * @property {number} cover In percent.
 * @property {number} strength -1 if it is unbreakable.
 * @property {boolean} [see_through]
 * @property {boolean} [shoot_through]
 * @property {boolean} [walk_through]
 * @property {boolean} [filled]
 * @property {boolean} [door]
 * @property {boolean} [open]
 */
/**
 * @typedef {object} Region
 * @property {string} name
 * @property {number} team
 * @property {number[]} points Its outline.
 * @property {number} bottom
 * @property {number} top
 */
/** @typedef {ReturnType<typeof readMap>} GameMap */
/** @typedef {{map: GameMap, rules: Rules}} Content */

/**
 * @param {[map: any, rules: Rules]} sent
 * @returns {Content}
 */
export function readContent([map, rules]) {
  return { map: readMap(map), rules };
}

/** @type {(values: number[]) => number[]} */
const inTiles = (values) => values.map((value) => value / ONE);

/** @param {any} map */
function readMap(map) {
  /** @type {(key: string) => any[]} */
  const list = (key) => map[key] ?? [];
  const modifiers = list("modifiers").map(readModifier);
  const ground = { at: [0, 0], size: map.size, height: map.ground ?? 0 };
  return {
    name: String(map.name ?? ""),
    width: Number(map.size[0]),
    height: Number(map.size[1]),
    tiles: [ground, ...list("tiles")].map((tile) =>
      readSlab(tile, tile.kind ?? "floor", tile.height ?? ground.height, modifiers),
    ),
    platforms: list("platforms").map((slab) => readSlab(slab, "platform", slab.top, modifiers)),
    walls: list("walls").map((wall) => readWall({ ...list("materials")[wall.material], ...wall })),
    regions: list("regions").map(readRegion),
    spawns: list("spawns").map(({ team, at, z }) => ({
      team: Number(team ?? -1),
      x: at[0] / ONE,
      y: at[1] / ONE,
      z: (z ?? -Infinity) / ONE,
    })),
  };
}

/** @type {(sent: any) => Modifier} */
function readModifier({ name, speed_factor = ONE, damage_per_second = 0, defense = 0 }) {
  return { name, speed: speed_factor / ONE, damage: damage_per_second / ONE, defense };
}

/** @type {(sent: any) => Box} */
function readArea({ at: [left, top], size: [width, height] = [1, 1] }) {
  return { left, top, right: left + width, bottom: top + height };
}

/** @type {(sent: any, kind: Slab["kind"], top: number, modifiers: Modifier[]) => Slab} */
function readSlab(sent, kind, top, modifiers) {
  const area = readArea(sent);
  const [slopeX, slopeY] = inTiles(sent.slope ?? [0, 0]);
  const rise = (slopeX * (area.left + area.right) + slopeY * (area.top + area.bottom)) / 2;
  const thickness = kind === "platform" ? (top - sent.bottom) / ONE : Infinity;
  const modifier = modifiers[sent.modifier];
  return { area, kind, z: top / ONE - rise, slopeX, slopeY, thickness, modifier };
}

/** @type {(sent: any) => {bottom: number, top: number}} */
function readHeights({ bottom, top }) {
  return { bottom: (bottom ?? -Infinity) / ONE, top: (top ?? Infinity) / ONE };
}

/** @type {(sent: any) => Wall} */
function readWall(sent) {
  return {
    ...sent,
    ...readHeights(sent),
    points: inTiles(sent.points ?? []),
    circle: sent.points?.length ? undefined : inTiles(sent.circle),
    surface: sent.surface ?? "absorb",
    cover: (sent.cover ?? 10000) / 100,
    strength: sent.strength ?? -1,
  };
}

/** @type {(sent: any) => Region} */
function readRegion(sent) {
  let points = inTiles(sent.points ?? []);
  if (!points.length && sent.circle?.[2]) points = circlePoints(inTiles(sent.circle));
  if (!points.length) {
    const { left, top, right, bottom } = readArea({ at: [0, 0], ...sent });
    points = [left, top, right, top, right, bottom, left, bottom];
  }
  return { name: sent.name, team: sent.team ?? -1, points, ...readHeights(sent) };
}

/**
 * A polygon that looks like a circle.
 * @param {number[]} circle
 */
export function circlePoints([x, y, radius]) {
  const count = 4 * Math.ceil(Math.min(4 + 4 * Math.sqrt(radius), 256));
  return Array.from({ length: count }, (_, n) => (2 * Math.PI * n) / count).flatMap((angle) => [
    x + radius * Math.cos(angle),
    y + radius * Math.sin(angle),
  ]);
}
