extends Node
## One player's side of the protocol, with no socket or clock: packets and time in, packets out.

# Those that serve as types have a prefix, since a game's own class of the same name would win.
const ParapetMailbox = preload("mailbox.gd")
const ParapetMessagePack = preload("msgpack.gd")
const ParapetOutbox = preload("outbox.gd")
const ParapetPacer = preload("pacer.gd")
const ParapetReceiver = preload("receiver.gd")
const Tables = preload("tables.gd")
const ParapetUnit = preload("unit.gd")
const ParapetView = preload("view.gd")

const CONTROL: int = 0
const PLAY: int = 1
const WRONG_VERSION: String = "the server speaks protocol version %s and this client version %s"

var player: int = -1
var team: int = -1
## Give it in a later hello to take this player's place. Keep it secret.
var resume_key: String = ""
## As the protocol has them, with lengths in 65,536ths of a tile. Empty until they have come.
var map: Dictionary = {}
var rules: Dictionary = {}
## Empty until the session has ended; then it has `code` and `reason`.
var goodbye: Dictionary = {}

var redirect: Dictionary = {}
var receiver: ParapetReceiver
var pacer: ParapetPacer
var outbox: ParapetOutbox
var mailbox: ParapetMailbox

var _hello: Dictionary = {}
var _welcome: Dictionary = {}
var _content: StreamPeerBuffer = StreamPeerBuffer.new()
var _codec: ParapetMessagePack = ParapetMessagePack.new()
var _viewer: ParapetView
var _newest: Dictionary = {}
var _unsent: Array = []
var _notices: Array = []


func _init() -> void:
	begin({})


## Starts afresh. `hello` has keys of the protocol's `hello`, such as `name`, `match` or `token`.
func begin(hello: Dictionary) -> void:
	_hello = hello.duplicate()
	_hello["type"] = "hello"
	_hello["version"] = Tables.VERSION
	_hello["encoding"] = "plain"
	player = -1
	team = -1
	resume_key = ""
	map = {}
	rules = {}
	goodbye = {}
	receiver = null
	pacer = null
	outbox = ParapetOutbox.new()
	mailbox = ParapetMailbox.new()
	_newest = {}


## The newest view. It is empty until the match has been joined.
func view() -> Dictionary:
	if _is_playing() and _newest.get("tick", -1) != receiver.views.back()["tick"]:
		_newest = _viewer.between(receiver.views.back(), receiver.views.back(), 0.0, 0.0)
	return _newest


## What to draw: the match a little in the past, between two views.
func drawn() -> Dictionary:
	if not _is_playing():
		return _newest
	var around: Array = pacer.around(receiver.views)
	return _viewer.between(around[0], around[1], around[2], around[3])


## One unit of the player's squad.
func unit(place: int = 0) -> ParapetUnit:
	return ParapetUnit.new(self, place)


## What the game mode has published under `key`, to this team or to all; or null.
func published(key: String):
	return mailbox.look_up(key, team)


## Sends the game mode's script a custom message. `value` is anything that JSON holds.
func send(title: String, value = null) -> bool:
	return mailbox.send_custom(title, value)


## Says, in the lobby of a turn-based match, whether it may start.
func set_ready(is_ready: bool = true) -> void:
	mailbox.send_ready(is_ready)


## A point of the map in the 3D level that it was imported from, with Y up.
func to_level(point: Vector2, z: float) -> Vector3:
	var origin: Array = map.get("origin", [0, 0])
	var south: int = origin[1] if map.get("up", "y") == "y" else -origin[1]
	var corner: Vector3 = Vector3(origin[0] / 1e6, 0, south / 1e6)
	return corner + Vector3(point.x, z, point.y) * (map.get("tile_size", 1000000) / 1e6)


## Those that came since the last call, each once and in order.
func take_events() -> Array:
	var events: Array = []
	if receiver != null:
		for row in receiver.events:
			events.append(_viewer.event(row))
		receiver.events = []
	return events


func take_notices() -> Array:
	var notices: Array = _notices
	_notices = []
	return notices


## Starts a connection, which resumes the last one if there was one.
func greet() -> void:
	view()
	_unsent = []
	pacer = null
	redirect = {}
	_say(_hello)


func end(code: String, reason: String) -> void:
	if goodbye.size() == 0:
		_say_mail()
		goodbye = {"code": code, "reason": reason}
		_say({"type": "goodbye", "code": code, "reason": reason})


## `now` is in seconds, on any steady clock.
func receive(channel: int, packet, now: float) -> void:
	if goodbye.size() > 0:
		return
	var message = _codec.decode(packet)
	var fits: bool = message is Dictionary if channel == CONTROL else _is_delta(message)
	if fits and not _codec.failed and channel == CONTROL:
		_take_control(str(message.get("type", "")), message, now)
	elif fits and not _codec.failed and pacer != null and receiver.take_delta(message):
		pacer.note_view(receiver.views.back(), message[0], outbox, now)
	if not fits or _codec.failed or (receiver != null and receiver.failed):
		end("malformed", "the client cannot read a message of the server")


## What to send now, each as `[channel, bytes]`. Channel 0 is reliable.
func take_packets(now: float) -> Array:
	if pacer != null and goodbye.size() == 0:
		var input: Array = pacer.next_input(receiver, outbox, now)
		if input.size() > 0:
			_unsent.append([PLAY, _codec.encode(input)])
		_say_mail()
	var packets: Array = _unsent
	_unsent = []
	return packets


func _say_mail() -> void:
	while _is_playing() and mailbox.unsent.size() > 0:
		_say(mailbox.unsent.pop_front())


func _is_playing() -> bool:
	return pacer != null and receiver.views.size() > 0


func _is_delta(items) -> bool:
	if not (items is Array) or items.size() < 3:
		return false
	return items[0] is int and items[1] is int and items[2] is int


func _say(message: Dictionary) -> void:
	_unsent.append([CONTROL, _codec.encode(message)])


func _take_control(type: String, message: Dictionary, now: float) -> void:
	if type == "welcome":
		_take_welcome(message, now)
	elif type == "content":
		_take_content(message, now)
	elif type == "events" and receiver != null:
		receiver.take_events(message)
	elif type == "notice":
		_notices.append({"code": message.get("code", ""), "text": message.get("text", "")})
	elif type == "redirect":
		redirect = message
	elif type == "goodbye":
		goodbye = {"code": message.get("code", ""), "reason": message.get("reason", "")}
	else:
		mailbox.take(type, message)


func _take_welcome(welcome: Dictionary, now: float) -> void:
	var versions: Array = [str(welcome.get("version", 0)), str(Tables.VERSION)]
	if versions[0] != versions[1]:
		end("version", WRONG_VERSION % versions)
		return
	var same_player: bool = [player, team] == [welcome.get("player", -1), welcome.get("team", -1)]
	player = welcome.get("player", -1)
	team = welcome.get("team", -1)
	resume_key = welcome.get("resume_key", "")
	_hello["resume_key"] = resume_key
	_welcome = welcome
	_content.clear()
	if receiver != null and welcome.get("content_hash", "") == _hello["content_hash"]:
		receiver.start_again(welcome.get("tick", 0), same_player)
		_start_play(now)


func _take_content(part: Dictionary, now: float) -> void:
	if part.get("offset", 0) != _content.get_size() or not part.has("data"):
		end("malformed", "a part of the content is out of order")
		return
	_content.put_data(part["data"])
	if _content.get_size() < _welcome.get("content_size", 0):
		return
	var content = _codec.decode(_content.data_array)
	if _codec.failed:
		return
	map = content[0]
	rules = content[1]
	_hello["content_hash"] = _welcome.get("content_hash", "")
	receiver = ParapetReceiver.new(rules)
	_viewer = ParapetView.new(rules)
	_start_play(now)


func _start_play(now: float) -> void:
	pacer = ParapetPacer.new(_welcome, rules["tick_rate"], now)
	outbox.in_turns = rules.has("turns")
	outbox.start_again()
	mailbox.start_again()
