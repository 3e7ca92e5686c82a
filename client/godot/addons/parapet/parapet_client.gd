extends "session.gd"
class_name ParapetClient
## A client for Parapet servers. Add it to the tree and call `join`.
##
## It follows redirects, and comes back by itself after losing its link.

## There is a view, a map and rules. It comes once for each `join`.
signal joined
## Each event of the match, once and in order.
signal happened(event)
signal noticed(code, text)
## The server refused or dismissed the client, or could not be reached; or the client left.
signal ended(code, reason)

const ParapetLink = preload("link.gd")

const MOST_REDIRECTS: int = 4
const REDIAL_SECONDS: float = 3.0
const LONGEST_FRAME_SECONDS: float = 0.25
const FAREWELL_MS: int = 500
const HELLO_KEYS: Array = [
	"match", "name", "team", "spectate", "bot", "send_rate", "resume_key", "token", "map", "rules"
]

## How many seconds to try to reach the server, at first or on losing it.
var timeout: float = 10.0

var _link: ParapetLink
var _host: String
var _port: int
var _has_joined: bool = false
var _redirects: int = 0
var _polled_at: float = 0.0
var _silence: float = 0.0
var _patience: float = 0.0


## `hello` has keys of the protocol's `hello`, such as `name`, `match` or `token`.
func join(host: String = "127.0.0.1", port: int = 7777, hello: Dictionary = {}) -> void:
	leave()
	begin(hello)
	# A paused game must go on answering the server.
	process_mode = PROCESS_MODE_ALWAYS
	_host = host
	_port = port
	_has_joined = false
	_redirects = 0
	_silence = 0.0
	_polled_at = _now()
	# The server ignores a key that it does not know, so a misspelt one would go unnoticed.
	for key in hello:
		if not HELLO_KEYS.has(str(key)):
			end("options", 'a hello has no key "%s"; it has %s' % [key, str(HELLO_KEYS)])
	if goodbye.size() > 0 or not _dial():
		emit_signal("ended", goodbye["code"], goodbye["reason"])


## Gives the player's place up. It waits up to half a second for the server.
func leave() -> void:
	if _link != null:
		end("left", "")
		_send()
		_finish(FAREWELL_MS)


func _exit_tree() -> void:
	leave()


func _process(_delta: float) -> void:
	if _link == null:
		return
	_receive()
	if goodbye.size() == 0:
		_keep_linked()
	_send()
	_tell()
	if goodbye.size() > 0 and _link != null:
		_finish(0)


func _now() -> float:
	return Time.get_ticks_usec() / 1e6


func _dial() -> bool:
	var link: ParapetLink = ParapetLink.new()
	if not link.dial(_host, _port):
		end("failed", "there is no IPv4 address for %s:%d" % [_host, _port])
		return false
	if _link != null:
		_link.hang_up(0)
	_link = link
	_patience = REDIAL_SECONDS
	greet()
	return true


func _finish(wait_ms: int) -> void:
	_link.hang_up(wait_ms)
	_link = null
	emit_signal("ended", goodbye["code"], goodbye["reason"])


func _receive() -> void:
	var now: float = _now()
	# Time that the game spent on other things says nothing of the server.
	var passed: float = min(now - _polled_at, LONGEST_FRAME_SECONDS)
	_polled_at = now
	_silence += passed
	_patience -= passed
	for packet in _link.receive(0):
		_silence = 0.0
		_patience = REDIAL_SECONDS
		receive(packet[0], packet[1], now)
	if _link.lost:
		_patience = min(_patience, LONGEST_FRAME_SECONDS)


func _keep_linked() -> void:
	if pacer != null:
		_redirects = 0
	if redirect.size() > 0 and _redirects == MOST_REDIRECTS:
		end("failed", "the servers keep redirecting; check their --advertise-ports")
	elif redirect.size() > 0:
		_redirects += 1
		_host = _host if redirect.get("host", "") == "" else redirect["host"]
		_port = redirect.get("port", 0)
		_dial()
	elif _silence > timeout:
		var reason: String = "no answer from %s:%d; is the server running, and its UDP port open?"
		end("timeout", reason % [_host, _port])
	elif _patience < 0:
		_dial()


func _send() -> void:
	if _link.connected:
		_link.send(take_packets(_now()))


func _tell() -> void:
	if not _has_joined and view().size() > 0:
		_has_joined = true
		emit_signal("joined")
	if _has_joined:
		for event in take_events():
			emit_signal("happened", event)
	for notice in take_notices():
		emit_signal("noticed", notice["code"], notice["text"])
