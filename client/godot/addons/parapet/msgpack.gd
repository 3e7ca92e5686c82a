## As much of MessagePack as the protocol needs.

## Set by `decode` for bytes that are not MessagePack.
var failed: bool = false
var _bytes: StreamPeerBuffer = StreamPeerBuffer.new()


func _init() -> void:
	_bytes.big_endian = true


func decode(bytes):
	failed = false
	_bytes.data_array = bytes
	return _read()


func encode(value):
	_bytes.clear()
	_write(value)
	return _bytes.data_array


## The size of a text in UTF-8.
static func size_of(text: String) -> int:
	var buffer: StreamPeerBuffer = StreamPeerBuffer.new()
	buffer.put_utf8_string(text)
	return buffer.get_size() - 4


func _has(size: int) -> bool:
	failed = failed or size > _bytes.get_available_bytes()
	return not failed


func _unsigned(size: int) -> int:
	var value: int = 0
	if _has(size):
		for _n in range(size):
			value = value << 8 | _bytes.get_u8()
	return value


func _signed(size: int) -> int:
	if size == 8:
		return _bytes.get_64() if _has(8) else 0
	var half: int = 1 << (8 * size - 1)
	return (_unsigned(size) ^ half) - half


func _read():
	var tag: int = _unsigned(1)
	if tag < 0x80 or tag >= 0xe0:
		return tag if tag < 0x80 else tag - 256
	if tag < 0x90:
		return _read_map(tag - 0x80)
	if tag < 0xa0:
		return _read_array(tag - 0x90)
	if tag < 0xc0:
		return _read_text(tag - 0xa0)
	return _read_tagged(tag)


func _read_tagged(tag: int):
	if tag == 0xc2 or tag == 0xc3:
		return tag == 0xc3
	if tag >= 0xc4 and tag <= 0xc6:
		return _read_bytes(_unsigned(1 << (tag - 0xc4)))
	if tag == 0xca and _has(4):
		return _bytes.get_float()
	if tag == 0xcb and _has(8):
		return _bytes.get_double()
	if tag >= 0xcc and tag <= 0xcf:
		return _unsigned(1 << (tag - 0xcc))
	if tag >= 0xd0 and tag <= 0xd3:
		return _signed(1 << (tag - 0xd0))
	if tag >= 0xd9 and tag <= 0xdb:
		return _read_text(_unsigned(1 << (tag - 0xd9)))
	if tag == 0xdc or tag == 0xdd:
		return _read_array(_unsigned(2 << (tag - 0xdc)))
	if tag == 0xde or tag == 0xdf:
		return _read_map(_unsigned(2 << (tag - 0xde)))
	failed = failed or tag != 0xc0
	return null


func _read_bytes(size: int):
	if size > 0 and _has(size):
		return _bytes.get_data(size)[1]
	return StreamPeerBuffer.new().data_array


func _read_text(size: int) -> String:
	return _read_bytes(size).get_string_from_utf8()


func _read_array(count: int) -> Array:
	var items: Array = []
	while items.size() < count and not failed:
		items.append(_read())
	return items


## A nil counts as a missing key, as the protocol has it.
func _read_map(count: int) -> Dictionary:
	var items: Dictionary = {}
	for _n in range(count if _has(count) else 0):
		var key = _read()
		var value = _read()
		if value != null:
			items[key] = value
	return items


func _write(value) -> void:
	if value == null:
		_bytes.put_u8(0xc0)
	elif value is bool:
		_bytes.put_u8(0xc3 if value else 0xc2)
	elif value is int or value is float:
		_write_integer(int(value))
	elif value is Array:
		_write_head(0x90, 16, 0xdc, value.size())
		for item in value:
			_write(item)
	elif value is Dictionary:
		_write_head(0x80, 16, 0xde, value.size())
		for key in value:
			_write(key)
			_write(value[key])
	else:
		_write_text(str(value))


func _write_integer(value: int) -> void:
	if value >= -32 and value < 128:
		_bytes.put_u8(value & 0xff)
	elif value >= -32768 and value < 65536:
		_bytes.put_u8(0xd1 if value < 0 else 0xcd)
		_bytes.put_u16(value & 0xffff)
	else:
		_bytes.put_u8(0xd2 if value < 0 else 0xce)
		_bytes.put_u16((value & 0xffffffff) >> 16)
		_bytes.put_u16(value & 0xffff)


func _write_head(small_tag: int, small_limit: int, tag: int, count: int) -> void:
	if count < small_limit:
		_bytes.put_u8(small_tag + count)
	else:
		_bytes.put_u8(tag)
		_bytes.put_u16(count)


func _write_text(text: String) -> void:
	var counted: StreamPeerBuffer = StreamPeerBuffer.new()
	counted.put_utf8_string(text)
	counted.seek(4)
	_write_head(0xa0, 32, 0xda, counted.get_available_bytes())
	if text != "":
		_bytes.put_data(counted.get_data(counted.get_available_bytes())[1])
