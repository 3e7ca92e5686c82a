# Stands in for Godot 4's ENetConnection.

enum {EVENT_ERROR = -1, EVENT_NONE, EVENT_CONNECT, EVENT_DISCONNECT, EVENT_RECEIVE}

var _created = false
var _peer


func create_host(_max_peers, _max_channels):
	_created = true
	return OK


func connect_to_host(address, port, channels):
	assert(_created and _peer == null)
	_peer = ENetPacketPeer.new()
	_peer.knock(address, port, channels)
	return _peer


func service(timeout):
	assert(_created)
	_peer.pump()
	if _peer.arrived.empty():
		OS.delay_msec(timeout)
		return [EVENT_NONE, null, 0, 0]
	var next = _peer.arrived.pop_front()
	if next[0] == EVENT_RECEIVE:
		_peer.packets.append(next[2])
	return [next[0], _peer, 0, next[1]]


func flush():
	assert(_created)


func destroy():
	assert(_created)
	_created = false
	_peer.socket.close()
