//! The stages of a solve, and the memory that they share.
//!
//! The buffer starts with room for the listed points and the two corners. Each stage lays out its
//! own arrays in the rest.

use core::task::{Poll, ready};

use super::crowd::{Pruned, Pruning, is_crowded};
use super::exact::Precision;
use super::index::{Band, Filter, RadixSort, Strips};
use super::point::{Packed, Point};
use super::search::{Finding, NearTie, Pass, Scope, Search};
use super::{
    IS_SIZE_OPTIMIZED, Summary, Verdict, precise_workspace, route_workspace, with_corners,
    workspace,
};
use crate::budget::Budget;
use crate::log::log;
use crate::memory::{Arena, Bytes, NoRoom, Slots};
use crate::task::Task;
use crate::{Solution, SolveError, Word};

/// The memory to search `points`, corners included. From [`Precision::Fine`] up, sorting and
/// pruning fit in it too.
pub(super) const fn size(points: usize, precision: Precision) -> Bytes {
    Bytes::of::<Packed>(points).plus(Search::size(points, precision))
}

/// What a solve must find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Verdict,
    /// A lucky case must end with a finished search, which holds its shortest walk.
    Route,
    /// Every case must, and only repeats are dropped.
    Exploration,
}

enum Stage {
    Start,
    KeepBand(Band, Filter),
    Sort(RadixSort),
    /// With the last point tested.
    DropRepeats(Filter, Option<Point>),
    Prune(Pruning),
    Search(Pass),
    NearTie(NearTie),
}

/// What follows a stage. It names the next one, since a whole [`Stage`] would take much stack.
#[derive(Clone, Copy)]
enum Next {
    KeepBand(Band),
    Sort,
    DropRepeats,
    Prune,
    Search(Precision, Scope),
    NearTie {
        margin: u16,
    },
    /// The verdict, unless the walk is too near the limit, and the highest precision used.
    End(Option<Verdict>, Precision),
}

impl Next {
    fn decided(verdict: Verdict) -> Self {
        Self::End(Some(verdict), Precision::Quick)
    }
}

/// A case on its way to a verdict.
pub(crate) struct Solver {
    pub(super) summary: Summary,
    aim: Aim,
    /// How many points have not been dropped.
    len: usize,
    strips: Strips,
    stage: Stage,
}

impl Solver {
    pub(crate) fn new(summary: Summary) -> Self {
        Self::aiming_at(Aim::Verdict, summary)
    }

    pub(super) fn aiming_at(aim: Aim, summary: Summary) -> Self {
        let (len, strips) = (with_corners(summary.points), Strips::wide(summary.corner));
        Self { summary, aim, len, strips, stage: Stage::Start }
    }

    /// The points that are left, and the rest of the buffer.
    pub(super) fn split<'w>(
        &self,
        buffer: &'w mut [Word],
    ) -> Option<(&'w mut [Packed], Arena<'w>)> {
        let mut arena = Arena::new(buffer);
        Some((arena.take(with_corners(self.summary.points))?.part_mut(0..self.len), arena))
    }

    /// The search that gave the verdict, if one did.
    pub(super) fn last_search<'w>(&self, buffer: &'w mut [Word]) -> Option<Search<'w>> {
        let (Stage::Search(pass), (points, arena)) = (&self.stage, self.split(buffer)?) else {
            return None;
        };
        pass.attach(points, self.strips, arena)
    }

    /// Sizes follow the points listed, not those left by pruning, so they can be foretold.
    pub(super) fn needed(&self) -> Bytes {
        match self.aim {
            Aim::Verdict | Aim::Route => workspace(self.summary.points),
            Aim::Exploration => route_workspace(self.summary.points),
        }
    }

    fn finish_stage(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Next, NoRoom>> {
        let (words, Summary { corner, limit, points: listed }) = (buffer.len(), self.summary);
        let (points, arena) = self.split(buffer).ok_or(NoRoom)?;
        if words < self.needed().words() {
            return Poll::Ready(Err(NoRoom));
        }
        Poll::Ready(Ok(match &mut self.stage {
            Stage::Start => {
                log!(debug, "minefield: {=u32} points, limit {}", listed, limit);
                *points.last_chunk_mut().ok_or(NoRoom)? = [Point::ORIGIN, corner].map(Packed::new);
                match Band::new(corner, limit) {
                    _ if self.aim == Aim::Exploration => Next::Sort,
                    None => Next::decided(Verdict::Boom),
                    Some(band) if band.covers_field() => Next::Sort,
                    Some(band) => Next::KeepBand(band),
                }
            }
            &mut Stage::KeepBand(band, ref mut filter) => {
                self.len = ready!(filter.resume(points, budget, |_, point| band.contains(point)));
                Next::Sort
            }
            Stage::Sort(progress) => {
                ready!(self.strips.sort(progress, points, arena, budget))?;
                if self.strips.is_narrow() {
                    Next::DropRepeats
                } else if is_crowded(points, self.strips) {
                    self.strips = Strips::narrow(corner);
                    Next::Sort
                } else {
                    Next::Search(Precision::Quick, self.full_scope())
                }
            }
            Stage::DropRepeats(filter, last) => {
                let is_new = |_, point| last.replace(point) != Some(point);
                self.len = ready!(filter.resume(points, budget, is_new));
                match self.aim {
                    Aim::Exploration => Next::Search(Precision::Quick, self.full_scope()),
                    _ => Next::Prune,
                }
            }
            Stage::Prune(pruning) => {
                let needs_walk = self.aim == Aim::Route;
                match ready!(pruning.resume(
                    points,
                    (self.strips, limit),
                    needs_walk,
                    arena,
                    budget
                ))? {
                    Pruned::Decided(verdict) => Next::decided(verdict),
                    Pruned::Points(left) => {
                        log!(debug, "minefield: a crowd pruned to {=usize} points", left);
                        self.len = left;
                        // Pruning leaves most when the limit is generous, and then a sample often
                        // holds a walk, though not the shortest.
                        let is_sampled = !needs_walk && !IS_SIZE_OPTIMIZED;
                        Next::Search(
                            Precision::Quick,
                            if is_sampled { Scope::Sample } else { Scope::WithinLimit },
                        )
                    }
                }
            }
            Stage::Search(pass) => {
                let search = pass.attach(points, self.strips, arena).ok_or(NoRoom)?;
                let finding = ready!(pass.resume(search, limit, budget));
                after_search(pass, finding, words >= precise_workspace(listed).words())
            }
            Stage::NearTie(near_tie) => {
                if !IS_SIZE_OPTIMIZED {
                    self.len = ready!(near_tie.resume(points, self.strips, arena, budget))?;
                }
                Next::Search(Precision::Fine, Scope::WithinLimit)
            }
        }))
    }

    /// Begins the next stage, or gives the outcome.
    #[inline(never)]
    fn go_on(&mut self, next: Next) -> Option<Result<Solution<Verdict>, SolveError>> {
        self.stage = match next {
            Next::KeepBand(band) => Stage::KeepBand(band, Filter::default()),
            Next::Sort => Stage::Sort(RadixSort::default()),
            Next::DropRepeats => Stage::DropRepeats(Filter::default(), None),
            Next::Prune => Stage::Prune(Pruning::default()),
            Next::Search(precision, scope) => Stage::Search(Pass::new(precision, scope)),
            Next::NearTie { margin } => Stage::NearTie(NearTie::new(margin - 1)),
            Next::End(verdict, precision) => return Some(self.conclude(verdict, precision)),
        };
        None
    }

    fn full_scope(&self) -> Scope {
        if self.aim == Aim::Exploration { Scope::Unlimited } else { Scope::WithinLimit }
    }

    fn conclude(
        &self,
        verdict: Option<Verdict>,
        precision: Precision,
    ) -> Result<Solution<Verdict>, SolveError> {
        let (points, precise) = (self.summary.points, precise_workspace(self.summary.points));
        match (verdict, precision) {
            (Some(answer), Precision::Finest) => Ok(Solution { answer, workspace: precise }),
            (Some(answer), _) => Ok(Solution { answer, workspace: workspace(points) }),
            (None, Precision::Finest) => Err(SolveError::Undecided { needed: None }),
            (None, _) => Err(SolveError::Undecided { needed: Some(precise) }),
        }
    }
}

/// Searches again with more bits until the verdict is certain.
fn after_search(pass: &Pass, finding: Finding, has_room_for_finest: bool) -> Next {
    match (finding, pass.precision) {
        (Finding::Decided(Verdict::Boom) | Finding::NearTie { .. }, _)
            if pass.scope == Scope::Sample =>
        {
            Next::Search(Precision::Quick, Scope::WithinLimit)
        }
        (Finding::Decided(verdict), precision) => Next::End(Some(verdict), precision),
        (Finding::NearTie { margin }, Precision::Quick) if pass.scope == Scope::WithinLimit => {
            Next::NearTie { margin }
        }
        (_, Precision::Quick) => Next::Search(Precision::Fine, pass.scope),
        (_, Precision::Fine) if has_room_for_finest => Next::Search(Precision::Finest, pass.scope),
        (_, precision) => Next::End(None, precision),
    }
}

impl Task for Solver {
    type Output = Solution<Verdict>;

    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>> {
        loop {
            let next = ready!(self.finish_stage(buffer, budget));
            let next = next.map_err(|NoRoom| SolveError::TooSmall { needed: self.needed() })?;
            if let Some(outcome) = self.go_on(next) {
                return Poll::Ready(outcome);
            }
        }
    }
}
