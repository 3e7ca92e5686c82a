# As ../love/codecs.lua, for MessagePack alone.
extends "job.gd"


func _initialize():
	var codec = preload("addons/parapet/msgpack.gd").new()
	for line in lines_of(arguments()[0]):
		var value = codec.decode(bytes_of(line.right(2)))
		print(to_json("refused" if codec.failed else value))
	quit()
