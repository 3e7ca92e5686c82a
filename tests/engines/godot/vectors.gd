# Replays plain vectors, and prints how many views and events it compared.
extends "job.gd"

const Session = preload("addons/parapet/session.gd")
const Tables = preload("addons/parapet/tables.gd")

var compared = 0
var where = ""


func _initialize():
	for path in arguments():
		var session = Session.new()
		var lines = lines_of(path)
		for n in range(1, lines.size()):
			var line = parse_json(lines[n])
			where = "%s:%d" % [path, n + 1]
			if line.from == "server":
				feed(session, line)
		session.free()
	print(compared)
	quit()


func expect(what, got, wanted):
	if got != wanted:
		printerr("%s: %s is %s, not %s" % [where, what, got, wanted])


func compare(table, got, wanted):
	var whole = Tables.blank(table)
	for field in whole.keys() + wanted.keys():
		if field != "id":
			expect(table + "." + field, got[field], wanted.get(field, whole.get(field)))


func feed(session, line):
	var before = session.view().get("tick", -1)
	session.receive(int(line.channel), bytes_of(line.hex), line.time_us / 1e6)
	expect("the goodbye", session.goodbye.get("reason", ""), "")
	expect("the tick", session.view().get("tick", -1), line.get("tick", before))
	for table in line.get("view", {}):
		var rows = session.receiver.views.back()[table]
		expect("the count of " + table, rows.size(), line.view[table].size())
		for row in line.view[table]:
			compare(table, rows[int(row.id)], row)
	var events = session.receiver.events if session.receiver else []
	expect("the count of events", events.size(), line.get("events", []).size())
	for n in range(events.size()):
		compare("events", events[n], line.events[n])
	compared += session.take_events().size() + int(line.has("view"))
	session.take_packets(line.time_us / 1e6)
	expect("what is drawn", session.drawn().empty(), session.view().empty())
