extends Node2D
## Loads the exported level, plays its keys and doors, and follows a run down.

const LEVEL_FILE: String = "res://level/level.tscn"
const FIRST_FLOOR_FILE: String = "res://level/floor-1.tscn"

## The floor that the last exit led to, or nothing at the top. It outlives the scene.
static var _floor_below: String = ""

var _level: Node2D
var _cell_px: float
var _keys: Array[String] = []
var _small_keys: int = 0

@onready var _player: Player = $Player


func _ready() -> void:
	var file: String = _floor_below
	if file.is_empty():
		file = FIRST_FLOOR_FILE if ResourceLoader.exists(FIRST_FLOOR_FILE) else LEVEL_FILE
	if not ResourceLoader.exists(file):
		OS.alert("Export a level to %s first." % file)
		get_tree().quit()
		return
	var scene: PackedScene = load(file)
	_level = scene.instantiate()
	add_child(_level)
	_cell_px = _level.get_meta("cell_px")
	_player.fit(_cell_px)
	_player.bumped.connect(_push)
	for marker: Node2D in get_tree().get_nodes_in_group("Markers"):
		if marker.get_meta("kind", "") == "start":
			_player.global_position = marker.global_position


func _physics_process(_delta: float) -> void:
	for marker: Node2D in get_tree().get_nodes_in_group("Markers"):
		if marker.global_position.distance_to(_player.global_position) < _cell_px / 2.0:
			_touch(marker)
	for door: Node2D in get_tree().get_nodes_in_group("Doorways"):
		var is_near: bool = _distance_to(door) < _cell_px / 3.0
		# It changes only while the player is clear of it, so that it never shuts on them.
		if door.get_meta("kind") == "one_way" and not is_near:
			_set_shut(door, not _is_on_opening_side(door))


func _touch(marker: Node2D) -> void:
	var lock: String = marker.get_meta("opens", "")
	if not lock.is_empty() and not _keys.has(lock):
		_keys.append(lock)
	match marker.get_meta("kind", ""):
		"key":
			_keys.append(marker.get_meta("key", marker.get_meta("name", "")))
			marker.queue_free()
		"small_key":
			_small_keys += 1
			marker.queue_free()
		"exit":
			_go_on()


## Goes down to the next floor of a run. After the last one, play begins again.
func _go_on() -> void:
	var next: String = _level.get_meta("next", "")
	_floor_below = ""
	if next.ends_with(".tscn"):
		_floor_below = _level.scene_file_path.get_base_dir().path_join(next)
	get_tree().reload_current_scene.call_deferred()


func _push(body: Node2D) -> void:
	if body.is_in_group("Doorways") and not body.get_meta("open") and _opens(body):
		body.set_meta("open", true)
		_set_shut(body, false)
		if body.has_meta("open_tile"):
			_put_open_tiles(body)
		else:
			_remove_leaves(body)


## Uses up a small key if the door takes one.
func _opens(door: Node2D) -> bool:
	match door.get_meta("kind"):
		"locked":
			return _keys.has(door.get_meta("key"))
		"shortcut":
			return _is_on_opening_side(door)
		"small_lock":
			if _small_keys == 0:
				return false
			_small_keys -= 1
	return true


func _set_shut(door: Node2D, is_shut: bool) -> void:
	door.get_node("Shape").set_deferred("disabled", not is_shut)


func _box_of(door: Node2D) -> Rect2:
	var shape: CollisionPolygon2D = door.get_node("Shape")
	return Rect2(door.global_position + shape.polygon[0], shape.polygon[2] - shape.polygon[0])


func _distance_to(door: Node2D) -> float:
	var box: Rect2 = _box_of(door)
	var place: Vector2 = _player.global_position
	return place.distance_to(place.clamp(box.position, box.end))


## A door's first side is room_a, which is above it or to its left.
func _is_on_opening_side(door: Node2D) -> bool:
	var across: int = _box_of(door).size.min_axis_index()
	var is_in_room_a: bool = _player.global_position[across] < door.global_position[across]
	return door.get_meta("opens_from") == door.get_meta("room_a" if is_in_room_a else "room_b")


func _remove_leaves(door: Node2D) -> void:
	var box: Rect2 = _box_of(door).grow(-0.5)
	for layer: TileMapLayer in _level.find_children("Doors*", "TileMapLayer", false):
		var first: Vector2i = layer.local_to_map(layer.to_local(box.position))
		var last: Vector2i = layer.local_to_map(layer.to_local(box.end))
		for y: int in range(first.y, last.y + 1):
			for x: int in range(first.x, last.x + 1):
				layer.erase_cell(Vector2i(x, y))


## Under a theme of rules, a door lists the tiles that it changes.
func _put_open_tiles(door: Node2D) -> void:
	var tiles: Array = door.get_meta("open_tile")
	for item: int in tiles.size():
		var layer: TileMapLayer = _level.get_node(door.get_meta("tile_layer")[item])
		var x: int = int(door.get_meta("tile_x")[item])
		var y: int = int(door.get_meta("tile_y")[item])
		var tile: PackedFloat64Array = tiles[item].split_floats(":", false)
		if tile.is_empty():
			layer.erase_cell(Vector2i(x, y))
		else:
			var atlas: Vector2i = Vector2i(int(tile[1]), int(tile[2]))
			layer.set_cell(Vector2i(x, y), int(tile[0]), atlas, int(tile[3]))
