## The protocol's tables of fields, in the order of their bits.

const VERSION: int = 1

## In the order of a delta's sections.
const FIELDS: Dictionary = {
	"own": [
		"ago", "dx", "dy", "x", "y", "z", "rise", "airborne", "cooldown0", "cooldown1",
		"cooldown2", "cooldown3", "cooldown4", "cooldown5", "cooldown6", "cooldown7", "cooldown8",
		"cooldown9", "cooldown10", "cooldown11", "cooldown12", "cooldown13", "cooldown14",
		"cooldown15", "routed", "push_x", "push_y", "eased_ticks", "stride_node", "stride_jump",
		"player", "place",
	],
	"bodies": [
		"aim", "ago", "dx", "dy", "x", "y", "z", "rise", "airborne", "hp", "pitch", "type",
		"team", "player", "place",
	],
	"events": [
		"shot", "unit", "weapon", "phase", "rewind", "heading", "wall", "speed", "x", "y", "z",
		"target", "damage", "climb", "stopped", "heard", "killer", "player", "team", "open",
		"zone", "distance", "reason", "steps", "points", "round",
	],
	"shots": [
		"x", "y", "z", "flight", "heading", "speed", "climb", "weapon", "unit", "pitch",
	],
	"walls": ["open", "strength"],
	"players": ["kills", "deaths", "team", "bot", "name"],
	"teams": ["score"],
	"round": ["number", "over", "winner", "age_ticks"],
	"turn": ["phase", "number", "team", "unit", "ticks_left"],
	"points": ["move", "action", "active", "overwatch"],
	"lobby": ["ready"],
}

## Fields that are not here have the coding `change`.
const CODINGS: Dictionary = {
	"own": {
		"ago": "ago", "airborne": "value", "routed": "value", "stride_jump": "value",
		"player": "index", "place": "value",
	},
	"bodies": {
		"aim": "turn", "ago": "ago", "airborne": "value", "pitch": "turn", "type": "value",
		"team": "index", "player": "index", "place": "value",
	},
	"events": {
		"shot": "shot", "unit": "body", "weapon": "index", "phase": "value", "rewind": "value",
		"heading": "value", "wall": "index", "target": "body", "stopped": "value",
		"heard": "value", "killer": "body", "player": "index", "team": "index", "open": "value",
		"zone": "index", "reason": "value",
	},
	"shots": {"heading": "value", "weapon": "index", "pitch": "value"},
	"walls": {"open": "value"},
	"players": {"team": "index", "bot": "value", "name": "text"},
	"teams": {},
	"round": {"over": "value", "winner": "index"},
	"turn": {"phase": "value", "team": "index"},
	"points": {"active": "value", "overwatch": "index"},
	"lobby": {"ready": "value"},
}

const CHECKED: Array = ["bodies", "shots", "walls", "players", "teams", "round", "own"]
const KINDS: Array = [
	"fire", "cover", "ricochet", "impact", "expire", "hit", "destroyed", "door", "jump",
	"land", "death", "arrive", "refused", "spawn", "join", "leave", "score", "round_end",
	"round_start", "teleport", "damage", "heal", "give", "take", "turn", "overwatch",
	"reaction",
]
const REASONS: Array = [
	"cooldown", "no_path", "blocked", "no_weapon", "dead", "airborne", "no_door",
	"door_blocked", "too_many_shots", "too_many_bodies", "round_over", "not_started",
	"not_your_turn", "no_move_points", "no_action_points", "too_many_orders",
	"real_time_only", "turns_only",
]
const PHASES: Array = ["lobby", "waiting", "playing_out", "nobody"]
const USUAL_MASKS: Dictionary = {
	"fire": 54, "cover": 73, "ricochet": 233, "impact": 73, "expire": 9, "hit": 6153,
	"jump": 1026, "land": 2,
}
const BLANKS: Dictionary = {"index": -1, "text": ""}


static func blank(table: String) -> Dictionary:
	var row: Dictionary = {}
	for field in FIELDS[table]:
		if field != "ago":
			row[field] = BLANKS.get(CODINGS[table].get(field, "change"), 0)
	return row


## A later server may know more names than these; such a one is given as its number.
static func name_in(names: Array, number: int) -> String:
	return names[number] if number < names.size() else str(number)


static func sorted_ids(rows: Dictionary) -> Array:
	var ids: Array = rows.keys()
	ids.sort()
	return ids
