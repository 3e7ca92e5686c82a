// What to tell a player whose order was refused, in the order of the protocol's `reason`.

const REFUSALS = [
  ["cooldown", "That weapon is not ready yet."],
  ["no_path", "There is no way there."],
  ["blocked", "The way is blocked."],
  ["no_weapon", "This unit does not carry that weapon."],
  ["dead", "This unit is dead."],
  ["airborne", "It cannot jump in the air."],
  ["no_door", "No door is within reach."],
  ["door_blocked", "Something is standing in the doorway."],
  ["too_many_shots", "The match has too many shots in flight."],
  ["too_many_bodies", "The match has no room for another unit."],
  ["round_over", "The round is over."],
  ["not_started", "The match has not started yet."],
  ["not_your_turn", "It is not this unit's turn."],
  ["no_move_points", "That is too far for its movement points."],
  ["no_action_points", "It has too few action points."],
  ["too_many_orders", "Too many orders are waiting."],
  ["real_time_only", "That cannot be done in turn-based play."],
  ["turns_only", "That can only be done in turn-based play."],
];

/** In real time these come of holding a key down, and need no telling. */
const ROUTINE = ["cooldown", "dead", "airborne", "round_over"];

/** @type {(reason: number, inTurns: boolean) => string | undefined} */
export function refusalText(reason, inTurns) {
  const [name, text] = REFUSALS[reason] ?? ["", "That order was refused."];
  return inTurns || !ROUTINE.includes(name) ? text : undefined;
}
