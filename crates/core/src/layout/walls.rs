//! The walls that prefabs and mazes hold. They are raised once the room has its floor, and paint wins over them.

use super::flag::{AVAILABLE, CLAIMED, DIGGABLE, FLOOR, TUNNEL};
use super::{Node, Plot, mark};
use crate::grid::{Cell, Side};
use crate::level::{Blueprint, Part};

pub fn raise(plot: &mut Plot, room: Node, blueprint: &Blueprint, origin: Cell) {
    if !blueprint.has_walls() {
        return;
    }
    let frame = plot.flags.frame;
    for (cell, part) in blueprint.parts_at(origin, frame.size) {
        let index = frame.index(cell);
        let own = cell.moved(-origin.x, -origin.y);
        match part {
            Part::Nothing => {}
            Part::Floor if plot.nodes[index] == room => {
                plot.marks.add(frame, index, mark::GUARDED);
                if blueprint.has_sockets() {
                    close_open_sides(plot, blueprint, origin, cell);
                }
            }
            Part::Floor => {}
            Part::Obstacle => raise_at(plot, index, mark::OBSTACLE),
            Part::Wall if blueprint.encloses(own) => raise_at(plot, index, mark::WALL),
            Part::Wall | Part::Socket => {
                let neighbours = frame.neighbours(index);
                let leads_in = neighbours.iter().any(|&next| plot.nodes[next] == room);
                if leads_in && blueprint.may_open(own) {
                    raise_at(plot, index, mark::SOCKET);
                } else if plot.flags[index] & DIGGABLE != 0 && blueprint.is_outer_socket(own) {
                    raise_at(plot, index, mark::SOCKET | mark::OUTER_SOCKET);
                } else {
                    raise_at(plot, index, mark::WALL);
                }
            }
        }
    }
}

/// A room with sockets is entered nowhere else, even where its floor was drawn without a wall.
fn close_open_sides(plot: &mut Plot, blueprint: &Blueprint, origin: Cell, floor: Cell) {
    let frame = plot.flags.frame;
    for side in Side::ALL {
        let beside = floor.step(side);
        if blueprint.part(beside.moved(-origin.x, -origin.y)) == Part::Nothing {
            raise_at(plot, frame.index(beside), mark::WALL);
        }
    }
}

#[inline]
fn raise_at(plot: &mut Plot, index: usize, kind: u8) {
    if plot.flags[index] & (FLOOR | TUNNEL | CLAIMED) != 0 {
        return;
    }
    plot.flags[index] &= !AVAILABLE;
    if kind != mark::SOCKET {
        plot.flags[index] &= !DIGGABLE;
    }
    plot.marks.add(plot.flags.frame, index, kind);
}
