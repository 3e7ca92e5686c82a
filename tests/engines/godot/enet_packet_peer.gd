# Stands in for Godot 4's ENetPacketPeer: just enough of ENet to talk to a server.

const FLAG_RELIABLE = 1
enum Command {ACKNOWLEDGE = 1, CONNECT, VERIFY, DISCONNECT, PING, RELIABLE, UNRELIABLE}
const SIZES = {1: 8, 2: 48, 3: 44, 4: 8, 5: 4, 6: 6, 7: 8, 10: 12, 11: 16}
const WANTS_ACK = 0x80
const HAS_TIME = 0x8000
const NO_PEER = 0xfff
const NO_CHANNEL = 0xff
const RESEND_MS = 300

var socket = PacketPeerUDP.new()
# Each is [type, channel, packet], with the types of ENetConnection.
var arrived = []
var packets = []
var active = true
var _peer = NO_PEER
var _sent = {0: 0, 1: 0, NO_CHANNEL: 0}
var _unacknowledged = {}
var _early = {}
var _delivered = 0
var _newest_unreliable = 0
var _leaving = false


func is_active():
	return active


func get_packet():
	return packets.pop_front()


func send(channel, packet, flags):
	assert(active and _peer != NO_PEER and channel == (0 if flags == FLAG_RELIABLE else 1))
	if channel == 0:
		_send_reliably(Command.RELIABLE, 0, _words([packet.size()]) + packet)
	else:
		_sent[1] += 1
		_emit(_command(Command.UNRELIABLE, 1, 0) + _words([_sent[1], packet.size()]) + packet)


func peer_disconnect_later():
	assert(active)
	_leaving = true


func peer_disconnect_now():
	assert(active)
	_emit(_command(Command.DISCONNECT, NO_CHANNEL, 0) + _words([0, 0]))
	active = false


func knock(address, port, channels):
	socket.set_dest_address(address, port)
	var settings = [0, 1400, 1, 0, 0, channels, 0, 0, 0, 0, 0, 5000, 0, 2, 0, 2]
	var id = [OS.get_process_id(), OS.get_ticks_usec()]
	_send_reliably(Command.CONNECT, NO_CHANNEL, _words([0, 0xffff] + settings + id + [0, 0]))


func pump():
	while active and socket.is_listening() and socket.get_available_packet_count() > 0:
		_read(socket.get_packet())
	for waiting in _unacknowledged.values():
		if active and OS.get_ticks_msec() > waiting[0] + RESEND_MS:
			waiting[0] = OS.get_ticks_msec()
			_emit(waiting[1])
	if _leaving and active and _unacknowledged.empty():
		peer_disconnect_now()
		arrived.append([2, 0, null])


func _words(numbers):
	var bytes = PoolByteArray()
	for number in numbers:
		bytes.append_array([number >> 8 & 0xff, number & 0xff])
	return bytes


func _word(bytes, at):
	return bytes[at] << 8 | bytes[at + 1]


func _command(kind, channel, sequence):
	return PoolByteArray([kind, channel]) + _words([sequence])


func _emit(command):
	socket.put_packet(_words([_peer | HAS_TIME, OS.get_ticks_msec()]) + command)


func _send_reliably(kind, channel, rest):
	_sent[channel] += 1
	var command = _command(kind | WANTS_ACK, channel, _sent[channel]) + rest
	_unacknowledged[[channel, _sent[channel]]] = [OS.get_ticks_msec(), command]
	_emit(command)


func _read(bytes):
	var at = 4 if _word(bytes, 0) & HAS_TIME else 2
	while at < bytes.size():
		var kind = bytes[at] & 0x0f
		var size = SIZES[kind]
		if kind == Command.RELIABLE or kind == Command.UNRELIABLE:
			size += _word(bytes, at + size - 2)
		_take(kind, bytes.subarray(at, at + size - 1))
		if bytes[at] & WANTS_ACK:
			var sequence = _word(bytes, at + 2)
			var answer = _words([sequence, _word(bytes, 2)])
			_emit(_command(Command.ACKNOWLEDGE, bytes[at + 1], sequence) + answer)
		at += size


func _take(kind, command):
	if kind == Command.ACKNOWLEDGE:
		_unacknowledged.erase([command[1], _word(command, 4)])
	elif kind == Command.VERIFY and _peer == NO_PEER:
		_peer = _word(command, 4) | command[7] << 12
		_unacknowledged.clear()
		arrived.append([1, 0, null])
	elif kind == Command.DISCONNECT:
		active = false
		arrived.append([2, 0, null])
	elif kind == Command.UNRELIABLE and _word(command, 4) > _newest_unreliable:
		_newest_unreliable = _word(command, 4)
		arrived.append([3, 1, command.subarray(8, -1)])
	elif kind == Command.RELIABLE:
		_early[_word(command, 2)] = command.subarray(6, -1)
		while _early.has(_delivered + 1):
			_delivered += 1
			arrived.append([3, 0, _early[_delivered]])
