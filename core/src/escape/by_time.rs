//! Tracing a route through a plain search by time, for long delays in little memory.
//!
//! That search needs one layer where the verdict's needs three. So even the least buffer has room
//! for a checkpoint, and for a [`Window`] that shows many moves at once. A stage is as many seconds
//! as the window spans.

use core::task::{Poll, ready};

use super::Solver;
use super::checkpoints::{Checkpoints, Schedule, stages_passed};
use super::fire::Fire;
use super::frame::Frame;
use super::lane::Moment;
use super::row::Row;
use super::trace::Trace;
use super::window::Window;
use crate::budget::Budget;
use crate::grid_route::{Move, Moves};
use crate::memory::Arena;
use crate::{Bytes, Cell, Seconds};

/// The most sweeps to trace a route of this `duration`: to reach each stage, and to record it.
pub(super) const fn most_sweeps(rows: usize, spare: Bytes, duration: Seconds) -> u32 {
    let room = Bytes(spare.0 + Bytes::of::<Row>(2 * rows).0 - Window::size(rows).0);
    let span = Window::seconds(rows).get();
    let last_stage = duration.0.saturating_sub(1) / span;
    span * stages_passed(last_stage, Checkpoints::count(room, rows)) + duration.0
}

/// The steps of one sweep besides its lanes'.
pub(super) const fn sweep_steps(rows: usize) -> usize {
    8 + 2 * rows
}

/// What the trace keeps over a pause.
pub(super) struct ByTime {
    phase: Phase,
    /// The layer is for so many seconds after the start. It still has the cells under fire then.
    second: u32,
}

enum Phase {
    GoingBack,
    UnfoldingWalls,
    Sweeping,
}

impl ByTime {
    pub(super) fn new() -> Self {
        Self { phase: Phase::GoingBack, second: 0 }
    }

    /// Traces on to the start, after `solver` has won. It gives `None` if the arena is too small.
    pub(super) fn resume(
        &mut self,
        mut arena: Arena<'_>,
        solver: &mut Solver,
        schedule: &mut Schedule,
        trace: &mut Trace,
        moves: &mut Moves<'_>,
        budget: &mut Budget,
    ) -> Poll<Option<()>> {
        let Solver { summary, progress, .. } = solver;
        let (frame, rows) = (summary.frame, summary.rows());
        let (Some(mut fire), Some(layer), Some(mut window), Some(mut checkpoints)) = (
            Fire::attach(&mut arena, summary, &mut progress.fire),
            arena.take::<Row>(rows),
            Window::attach(&mut arena, rows),
            Checkpoints::attach(arena, rows, schedule),
        ) else {
            return Poll::Ready(None);
        };
        let span = window.span();
        while let Some(last_second) = trace.moves_left(frame).checked_sub(1) {
            ready!(budget.check());
            let (stage, time) = (last_second / span, Seconds(frame.time().0 + self.second));
            match self.phase {
                Phase::GoingBack => {
                    let checkpoint = checkpoints.go_back(stage);
                    checkpoint.restore(&mut [layer], budget);
                    (self.second, self.phase) =
                        (checkpoint.stage * span.get(), Phase::UnfoldingWalls);
                    if self.second == 0 {
                        let Cell { x, y } = frame.start();
                        layer.get_mut(x as usize).into_iter().for_each(|row| row.insert(y));
                    }
                }
                Phase::UnfoldingWalls => {
                    // The verdict folded its walls in another order, so the start unfolds them all.
                    let time = if self.second == 0 { Seconds(0) } else { time };
                    ready!(fire.unfold_walls(Moment::Time(time), budget));
                    self.phase = Phase::Sweeping;
                }
                Phase::Sweeping if self.second <= last_second => {
                    checkpoints.offer(self.second / span, &[layer], budget);
                    ready!(fire.remove_deadly(Moment::Time(time), layer, budget));
                    if self.second / span == stage {
                        window.record(self.second, trace.cell, layer);
                        budget.spend(Window::record_steps(rows, span));
                    }
                    spread(layer, fire.free);
                    budget.spend(sweep_steps(rows));
                    self.second += 1;
                }
                Phase::Sweeping => {
                    let centre = trace.cell;
                    for second in (stage * span.get()..self.second).rev() {
                        let was_on = |cell| window.contains(second, centre, cell);
                        trace.take_back(last_move(trace.cell, frame, was_on), frame, moves, budget);
                    }
                    self.phase = Phase::GoingBack;
                }
            }
        }
        Poll::Ready(Some(()))
    }
}

/// The move onto `cell`, from a cell that the walker `was_on`. Among several it chooses as a trace by
/// delay does.
fn last_move(cell: Cell, frame: Frame, was_on: impl Fn(Cell) -> bool) -> Move {
    let corner = frame.corner();
    let is_possible = |step: &Move| {
        let from = step.start(cell);
        from.x <= corner.x && from.y <= corner.y && was_on(from)
    };
    let steps = [Move::Wait, Move::MoreX, Move::MoreY, Move::LessX];
    steps.into_iter().find(is_possible).unwrap_or(Move::LessY)
}

/// Makes `layer` the `free` cells that are at most a step from it.
#[inline(never)]
fn spread(layer: &mut [Row], free: &[Row]) {
    let mut above = 0;
    for (x, free) in free.iter().enumerate() {
        let Some([row, rest @ ..]) = layer.get_mut(x..) else { break };
        let level = row.bits();
        let mut near = above | level | level << 1 | level >> 1;
        if let Some(below) = rest.first() {
            near |= below.bits();
        }
        (*row, above) = (Row::new(near & free.bits()), level);
    }
}
