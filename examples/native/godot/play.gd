# One game against `hard`. With a kit from `kortspill export hard --game uno --native host --out kit`:
#
#   cp kit/native/linux-x64/libkortspill.so .
#   cc -shared -fPIC bridge.c -I kit/native -L . -lkortspill -Wl,-rpath,'$ORIGIN' -o libbridge.so
#   godot3-server --script play.gd [--seed=SEED]
extends SceneTree

const Table = preload("res://kortspill.gd")
const YOU = 0

func _init():
	var table = Table.new()
	if not play_game(table):
		printerr(table.error())
		OS.exit_code = 1
	quit()

func play_game(table):
	if not table.deal({"seed": chosen_seed()}):
		return false
	var seen = 0
	while true:
		for event in table.events(YOU, seen):
			print("Event: ", to_json(event))
			seen += 1
		if table.actor() < 0:
			break
		var move = choose(table.view(YOU)) if table.actor() == YOU else table.bot_move("hard")
		if not move or not table.play(move):
			return false
	print("Payoffs: ", to_json(table.payoffs()))
	return true

# Your game shows the view and asks its player. This takes the first legal move.
func choose(view):
	print("Your view: ", to_json(view))
	return view.legal[0]

func chosen_seed():
	for argument in OS.get_cmdline_args():
		if argument.begins_with("--seed="):
			return int(argument.trim_prefix("--seed="))
	return OS.get_unix_time()
