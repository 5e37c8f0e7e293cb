//! The coordinates that the search works in.

use bytemuck::Zeroable;

use super::Trip;
use crate::grid_route::Move;
use crate::{Cell, Seconds};

/// The field, mirrored so that the goal is not before the start on either axis. Steps toward the
/// goal then always raise `x` or `y`, as they do on the statement's trip.
#[derive(Clone, Copy, Debug, Zeroable)]
pub(super) struct Frame {
    corner: [u8; 2],
    is_mirrored: [bool; 2],
    start: [u8; 2],
    goal: [u8; 2],
    time: u16,
}

impl Frame {
    /// For a field and a trip within the bounds.
    pub(super) const fn new(corner: Cell, Trip { start, goal, time }: Trip) -> Self {
        let (corner, is_mirrored) = (narrow(corner), [goal.x < start.x, goal.y < start.y]);
        let axes = Self { corner, is_mirrored, start: [0; 2], goal: [0; 2], time: time.0 as u16 };
        Self { start: narrow(axes.mirror(start)), goal: narrow(axes.mirror(goal)), ..axes }
    }

    /// As the caller gave it.
    pub(super) fn trip(self) -> Trip {
        Trip { start: self.mirror(self.start()), goal: self.mirror(self.goal()), time: self.time() }
    }

    pub(super) const fn corner(self) -> Cell {
        widen(self.corner)
    }

    pub(super) fn start(self) -> Cell {
        widen(self.start)
    }

    pub(super) fn goal(self) -> Cell {
        widen(self.goal)
    }

    pub(super) fn time(self) -> Seconds {
        Seconds(self.time.into())
    }

    /// For `x` and for `y`.
    pub(super) fn is_mirrored(self) -> [bool; 2] {
        self.is_mirrored
    }

    /// Takes a cell of the field into the frame, or out of it.
    pub(super) const fn mirror(self, Cell { x, y }: Cell) -> Cell {
        let ([in_x, in_y], corner) = (self.is_mirrored, self.corner());
        Cell::new(if in_x { corner.x - x } else { x }, if in_y { corner.y - y } else { y })
    }

    /// The same for a move.
    pub(super) fn mirror_move(self, step: Move) -> Move {
        match (step, self.is_mirrored) {
            (Move::LessX, [true, _]) => Move::MoreX,
            (Move::MoreX, [true, _]) => Move::LessX,
            (Move::LessY, [_, true]) => Move::MoreY,
            (Move::MoreY, [_, true]) => Move::LessY,
            _ => step,
        }
    }

    /// A walker with this `delay` is on `(x, y)` at this time plus `x + y`.
    pub(super) fn clock(self, delay: u32) -> Clock {
        let Cell { x, y } = self.start();
        Clock((self.time().0 + delay) as i32 - (x + y) as i32)
    }

    /// The delay of a walker who is on `cell` at `time`, unless no walk gets there so soon.
    pub(super) fn delay(self, cell: Cell, Seconds(time): Seconds) -> Option<u32> {
        (time as i32 - self.clock(0).time_on(cell)).try_into().ok()
    }
}

/// A delay, as the time at which a walker with that delay would be on the frame's origin. It is
/// negative where that lies far enough behind the start.
#[derive(Clone, Copy)]
pub(super) struct Clock(pub(super) i32);

impl Clock {
    pub(super) fn time_on(self, Cell { x, y }: Cell) -> i32 {
        self.0 + (x + y) as i32
    }
}

const fn narrow(Cell { x, y }: Cell) -> [u8; 2] {
    [x as u8, y as u8]
}

const fn widen([x, y]: [u8; 2]) -> Cell {
    Cell::new(x as u32, y as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_every_direction_the_goal_is_ahead_and_the_trip_comes_back() {
        let (corner, start) = (Cell::new(100, 9), Cell::new(40, 5));
        for goal in [0, 40, 100].into_iter().flat_map(|x| [0, 5, 9].map(|y| Cell::new(x, y))) {
            let trip = Trip { start, goal, time: Seconds(7) };
            let frame = Frame::new(corner, trip);
            assert_eq!(frame.trip(), trip);
            let earliest = 7 + start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y);
            assert_eq!(frame.delay(frame.goal(), Seconds(earliest)), Some(0));
            assert_eq!(frame.delay(frame.goal(), Seconds(earliest - 1)), None);
        }
    }
}
