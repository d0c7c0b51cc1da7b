class_name Player
extends CharacterBody2D
## Walks with the arrow keys, and tells what it bumps into.

signal bumped(body: Node2D)

const CELLS_A_SECOND: float = 5.0

var _cell_px: float = 40.0


func _physics_process(_delta: float) -> void:
	var heading: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = heading * CELLS_A_SECOND * _cell_px
	move_and_slide()
	for index: int in get_slide_collision_count():
		var body: Node2D = get_slide_collision(index).get_collider() as Node2D
		if body != null:
			bumped.emit(body)


func _draw() -> void:
	draw_circle(Vector2.ZERO, _cell_px / 4.0, Color.KHAKI)


## Makes it half a cell wide.
func fit(cell_px: float) -> void:
	_cell_px = cell_px
	var collision: CollisionShape2D = $Shape
	var circle: CircleShape2D = collision.shape
	circle.radius = cell_px / 4.0
	queue_redraw()
