# kortspill.h for GDScript in Godot 3. A call that fails gives null or false, and error() then names the cause.
extends Reference

var _native = GDNative.new()
var _table

func _init():
	_native.library = load("res://bridge.gdnlib")
	if _native.initialize():
		_table = _call("new")

func _notification(what):
	# A script's own functions are gone by now.
	if what == NOTIFICATION_PREDELETE and _table:
		_native.call_native("standard_varcall", "bridge_free", [_table])
		_native.terminate()

func error(): return _call("error") if _table else "The library could not be loaded."
func about(): return _json("about")
func deal(options: Dictionary): return _call("deal", [to_json(options)]) == 0
func actor(): return _call("actor")
func view(seat: int): return _json("view", [seat])
func events(seat: int, since := 0): return _json("events", [seat, since])
func play(move: String): return _call("play", [move]) == 0
func bot_move(bot := "", temperature := -1.0): return _call("bot_move", [bot, temperature])
func payoffs(): return _json("payoffs")
func save(): return _call("save")
func restore(save: String): return _call("restore", [save]) == 0

func _call(name, arguments = []):
	return _native.call_native("standard_varcall", "bridge_" + name, [_table] + arguments)

func _json(name, arguments = []):
	var text = _call(name, arguments)
	return parse_json(text) if text else null
