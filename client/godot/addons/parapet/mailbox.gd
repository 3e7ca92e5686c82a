## The control messages of play: published state, given weapons, custom messages and questions.

const ParapetMessagePack = preload("msgpack.gd")

const FIXED_ONE: float = 65536.0
const MOST_VALUE_BYTES: int = 1000
const NAME_LETTERS: String = "abcdefghijklmnopqrstuvwxyz0123456789_.-"

var weapons: Dictionary = {}
var unsent: Array = []
var _published: Dictionary = {}
var _open: Dictionary = {}
var _asked: int = 0
var _is_ready: bool = false


func send_custom(title: String, value) -> bool:
	var text: String = JSON.stringify(value)
	if title == "" or title.length() > 31 or title.to_lower().lstrip(NAME_LETTERS) != "":
		push_error('"%s" cannot name a message; give 1 to 31 of A-Z a-z 0-9 . - _' % title)
		return false
	if ParapetMessagePack.size_of(text) > MOST_VALUE_BYTES:
		push_error('the message "%s" is over %d bytes of JSON' % [title, MOST_VALUE_BYTES])
		return false
	unsent.append({"type": "custom", "name": title, "value": text})
	return true


func send_ready(is_ready: bool) -> void:
	_is_ready = is_ready
	unsent.append({"type": "ready", "ready": is_ready})


## Returns a dictionary that is filled in when the answer comes.
func ask(question: Dictionary) -> Dictionary:
	_asked += 1
	question["id"] = _asked
	_open[_asked] = {"question": question, "answer": {"done": false}, "numbers": []}
	unsent.append(question)
	return _open[_asked]["answer"]


func look_up(key: String, team: int):
	return _published.get("%d %s" % [team, key], _published.get("-1 " + key))


func take(type: String, message: Dictionary) -> void:
	if type == "state":
		var entry: String = "%d %s" % [message.get("team", -1), message.get("key", "")]
		_published.erase(entry)
		if message.get("value", "") != "":
			_published[entry] = JSON.parse_string(message["value"])
	elif type == "weapons":
		weapons[message.get("place", 0)] = message.get("weapons", [])
	elif type in ["reach", "chance"] and _open.has(message.get("id", 0)):
		_take_answer(type, message, _open[message["id"]])


## A new connection is told the state afresh, and knows of no question.
func start_again() -> void:
	_published = {}
	weapons = {}
	if _is_ready:
		send_ready(true)
	for open in _open.values():
		open["numbers"] = []
		if not unsent.has(open["question"]):
			unsent.append(open["question"])


func _take_answer(type: String, message: Dictionary, open: Dictionary) -> void:
	open["numbers"] = open["numbers"] + message.get("tiles", [])
	if message.get("more", false):
		return
	var answer: Dictionary = open["answer"]
	answer["done"] = true
	answer["reason"] = message.get("reason", "")
	if type == "reach":
		answer["tiles"] = _tiles_of(open["numbers"])
	else:
		answer["chance"] = message.get("chance", 0) / 10000.0
		answer["damage"] = message.get("damage", 0) / 100.0
		answer["aim"] = message.get("aim", 0) * TAU / 65536
		answer["pitch"] = message.get("pitch", 0) * TAU / 65536
	_open.erase(message["id"])


func _tiles_of(numbers: Array) -> Array:
	var tiles: Array = []
	for at in range(0, numbers.size() - 4, 5):
		tiles.append({
			"position": Vector2(numbers[at], numbers[at + 1]),
			"z": numbers[at + 2] / FIXED_ONE,
			"cost": numbers[at + 3] / FIXED_ONE,
			"before": numbers[at + 4],
		})
	return tiles
