//! Escape: `m n k d`, then `k` lines of `c t v x y`. They are too few to need a fast path.

use super::Next;
use crate::escape::{CASTLE_COUNT, Castle, Direction, ENERGY, GOAL_Y, PERIOD, SPEED, Summary};
use crate::{Allowed, Cell, Field, Item, Seconds, Word};

const DIRECTION: Allowed = Field::Direction.between(b'E' as u32, b'W' as u32);

pub(in crate::text) struct Draft {
    pub(super) summary: Summary,
    castles_left: u32,
    /// The castle being read. Before the first, its `x` holds `m`.
    castle: Castle,
}

impl Draft {
    pub(super) fn new() -> Self {
        let (cell, period) = (Cell::new(0, 0), Seconds(0));
        let castle = Castle { cell, direction: Direction::North, period, speed: 0 };
        Self { summary: Summary::new(cell, Seconds(0)), castles_left: 0, castle }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn take(
        &mut self,
        field: Field,
        value: u32,
        buffer: &mut [Word],
        observe: &mut impl FnMut(Item),
    ) -> Next {
        let Self { summary, castles_left, castle } = self;
        Next::Value(match field {
            Field::GoalX => {
                castle.cell.x = value;
                GOAL_Y
            }
            Field::GoalY => {
                *summary = Summary::new(Cell::new(castle.cell.x, value), Seconds(0));
                CASTLE_COUNT
            }
            Field::CastleCount => {
                *castles_left = value;
                ENERGY
            }
            Field::Energy => {
                summary.energy = Seconds(value);
                return self.next_castle();
            }
            Field::Direction => {
                castle.direction = direction(value as u8);
                PERIOD
            }
            Field::Period => {
                castle.period = Seconds(value);
                SPEED
            }
            Field::Speed => {
                castle.speed = value;
                Field::CastleX.up_to(summary.corner().x)
            }
            Field::CastleX => {
                castle.cell.x = value;
                Field::CastleY.up_to(summary.corner().y)
            }
            _ => {
                castle.cell.y = value;
                summary.add_valid(buffer, *castle);
                observe(Item::Castle(*castle));
                *castles_left -= 1;
                return self.next_castle();
            }
        })
    }

    fn next_castle(&self) -> Next {
        if self.castles_left > 0 { Next::Value(DIRECTION) } else { Next::Nothing }
    }
}

fn direction(letter: u8) -> Direction {
    match letter {
        b'N' => Direction::North,
        b'S' => Direction::South,
        b'E' => Direction::East,
        _ => Direction::West,
    }
}
