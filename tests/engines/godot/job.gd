# What the jobs share.
extends SceneTree


func arguments():
	var all = Array(OS.get_cmdline_args())
	return all.slice(all.find("--") + 1, all.size() - 1)


func lines_of(path):
	var file = File.new()
	file.open(path, File.READ)
	return file.get_as_text().split("\n", false)


func bytes_of(hex):
	var bytes = PoolByteArray()
	for at in range(0, hex.length(), 2):
		bytes.append(("0x" + hex.substr(at, 2)).hex_to_int())
	return bytes
