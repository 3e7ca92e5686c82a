## One ENet connection. This is all of the addon that touches the network.

var connected: bool = false
## The server has hung up, or did not answer.
var lost: bool = false
var _host: ENetConnection = ENetConnection.new()
var _peer: ENetPacketPeer


## False if the name has no IPv4 address, which is all that a server listens on.
func dial(host: String, port: int) -> bool:
	var address: String = IP.resolve_hostname(host, IP.TYPE_IPV4)
	if address == "" or _host.create_host(1, 2) != OK:
		return false
	_peer = _host.connect_to_host(address, port, 2)
	return _peer != null


## The packets that have come, each as `[channel, bytes]`.
func receive(wait_ms: int) -> Array:
	var packets: Array = []
	var event: Array = _host.service(wait_ms)
	while event[0] != ENetConnection.EVENT_NONE and event[0] != ENetConnection.EVENT_ERROR:
		if event[0] == ENetConnection.EVENT_RECEIVE:
			packets.append([event[3], _peer.get_packet()])
		else:
			connected = event[0] == ENetConnection.EVENT_CONNECT
			lost = not connected
		event = _host.service(0)
	return packets


func send(packets: Array) -> void:
	for packet in packets:
		_peer.send(packet[0], packet[1], ENetPacketPeer.FLAG_RELIABLE if packet[0] == 0 else 0)
	_host.flush()


## Waits up to `wait_ms` for what was sent to arrive.
func hang_up(wait_ms: int) -> void:
	if connected and wait_ms > 0:
		_peer.peer_disconnect_later()
		var deadline: int = Time.get_ticks_msec() + wait_ms
		while connected and Time.get_ticks_msec() < deadline:
			receive(10)
	if _peer.is_active():
		_peer.peer_disconnect_now()
	_host.destroy()
