//! The stages of a solve, and their order. A case is *lucky* if some walk is within its limit, and
//! *boom* if none is.
//!
//! ```text
//!   Start       adds the walk's two ends to the listed points
//!     │
//!   KeepBand    drops points too far from the straight line ──► boom, if that line is too long
//!     │
//!   Sort        orders the points in strips, so that neighbours can be looked up
//!     │   └─ a crowd? ─► Sort in narrow strips
//!     │                    │
//!     │                  DropRepeats
//!     │                    │
//!     │                  Prune      drops points that are on no short walk ──► lucky or boom
//!     │                    │
//!     │                  Search     of a thin sample of the points ──► lucky
//!     ├─── few are left ───┴─ many are: the next Search has fine keys, and the second is left out
//!   Search      with quick keys, of 22 fractional bits ──► lucky or boom
//!     │ a near tie: rounding hides which side of the limit the shortest walk is on
//!   NearTie     turns each key into a ceiling, which only a nearly shortest walk stays under
//!     │
//!   Search      back from the goal, under the ceilings, with fine keys, of 38 ──► lucky or boom
//!     │ still a near tie, and the buffer has room
//!   NearTie
//!     │
//!   Search      from the other end again, with the finest keys, of 116 ──► lucky or boom
//!     │
//!   undecided: an error, which says whether a larger buffer could help
//! ```
//!
//! An arrow to lucky or boom ends the solve, if the stage is certain. A *crowd* is a place so dense
//! that testing each pair of neighbours would be slow, and one is enough to take that branch. A *key*
//! is a walk's length in fixed point, rounded up.
//!
//! That is the way to a verdict. A route or an exploration leaves out some stages, as [`Aim`] says.
//! With `optimize-for-size` there is no sample. [`Solver::work`] does one stage, which can pause, and
//! [`Solver::advance`] picks the next.

use core::task::{Poll, ready};

use super::crowd::{Density, MOST_UNSIEVED, Pruning, is_crowded, is_overfull};
use super::exact::Precision;
use super::finding::Finding;
use super::index::{Band, Filter, Sorting, Strips};
use super::point::{Packed, Point};
use super::search::{NearTie, Pass, Scope, Search};
use super::{
    IS_SIZE_OPTIMIZED, Summary, Verdict, exploration_workspace, precise_workspace, with_ends,
    workspace,
};
use crate::budget::Budget;
use crate::log::log;
use crate::memory::{Arena, Bytes, NoRoom, Slots, copy};
use crate::task::Task;
use crate::{Solution, SolveError, Word};

/// What it takes to find a stage's arrays, and to begin the next stage.
pub(super) const STEPS_PER_STAGE: usize = 16;

/// What a solve must find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Verdict,
    /// The shortest walk of a lucky case, which only a search of all useful points finds. So neither
    /// pruning nor the sample says "lucky". The sample's walk becomes the limit, to prune by again.
    Route,
    /// The shortest walk whatever the limit, or else every point that can be reached. So only
    /// repeats are dropped: there is no band, pruning, sample or `NearTie`. There is no sieve
    /// either: the heuristic chooses among walks that tie, and saved seeds of `gen` follow its choice.
    Exploration,
}

enum Stage {
    Start,
    KeepBand(Filter),
    Sort(Sorting),
    /// With the previous point, to tell a repeat by.
    DropRepeats(Filter, Option<Point>),
    Prune(Pruning),
    Search(Pass),
    NearTie(NearTie),
}

/// A case on its way to a verdict.
pub(crate) struct Solver {
    pub(super) summary: Summary,
    aim: Aim,
    /// How many points have not been dropped.
    len: usize,
    density: Density,
    has_sampled: bool,
    /// Whether the search goes from the goal to the start.
    pub(super) is_reversed: bool,
    stage: Stage,
}

impl Solver {
    pub(crate) fn new(summary: Summary) -> Self {
        Self::aiming_at(Aim::Verdict, summary)
    }

    pub(super) fn aiming_at(aim: Aim, summary: Summary) -> Self {
        let len = with_ends(summary.points);
        Self {
            summary,
            aim,
            len,
            density: Density::Sparse,
            has_sampled: false,
            is_reversed: false,
            stage: Stage::Start,
        }
    }

    fn strips(&self) -> Strips {
        match self.density {
            Density::Sparse => Strips::wide(self.summary.corner()),
            Density::Crowded | Density::Sieved => Strips::narrow(self.summary.corner()),
        }
    }

    /// The points that are left, and the rest of the buffer.
    pub(super) fn split<'w>(
        &self,
        buffer: &'w mut [Word],
    ) -> Option<(&'w mut [Packed], Arena<'w>)> {
        let mut arena = Arena::new(buffer);
        Some((arena.take(with_ends(self.summary.points))?.part_mut(0..self.len), arena))
    }

    /// The current search. Once the solve has ended, it is the one that gave the verdict, if any did.
    pub(super) fn last_search<'w>(&self, buffer: &'w mut [Word]) -> Option<Search<'w>> {
        let (Stage::Search(pass), (points, arena)) = (&self.stage, self.split(buffer)?) else {
            return None;
        };
        pass.attach(points, self.strips(), arena)
    }

    /// Sizes follow the points listed, not those left by pruning, so they can be foretold.
    pub(super) fn needed(&self) -> Bytes {
        match self.aim {
            Aim::Verdict | Aim::Route => workspace(self.summary.points),
            Aim::Exploration => exploration_workspace(self.summary.points),
        }
    }

    /// Works on the current stage, until it ends or the budget is spent.
    fn work(&mut self, buffer: &mut [Word], budget: &mut Budget) -> Poll<Result<Finding, NoRoom>> {
        let (summary, strips) = (&self.summary, self.strips());
        let Summary { ref ends, limit, points: listed, .. } = *summary;
        let (points, arena) = self.split(buffer).ok_or(NoRoom)?;
        let (all_kept, is_sparse) = (Finding::Kept(points.len()), self.density == Density::Sparse);
        Poll::Ready(Ok(match &mut self.stage {
            Stage::Start => {
                log!(debug, "minefield: {=u32} points, limit {}", listed, limit);
                copy(ends, points.last_chunk_mut::<2>().ok_or(NoRoom)?);
                all_kept
            }
            Stage::KeepBand(filter) => match Band::new(summary.trip(), limit) {
                None => Finding::Decided(Verdict::Boom),
                Some(band) if band.covers_field(summary.corner()) => all_kept,
                Some(band) => {
                    Finding::Kept(ready!(filter.resume(points, budget, |_, p| band.contains(p))))
                }
            },
            Stage::Sort(_) if is_sparse && is_overfull(points.len(), strips) => Finding::Crowd,
            Stage::Sort(progress) => {
                ready!(strips.sort(progress, points, arena, budget))?;
                if is_sparse && is_crowded(points, strips) { Finding::Crowd } else { all_kept }
            }
            Stage::DropRepeats(filter, last) => {
                let is_new = |_, point| last.replace(point) != Some(point);
                Finding::Kept(ready!(filter.resume(points, budget, is_new)))
            }
            Stage::Prune(pruning) => {
                let needs_walk = self.aim == Aim::Route;
                ready!(pruning.resume(points, (strips, ends, limit), needs_walk, arena, budget))?
            }
            Stage::Search(pass) => {
                let search = pass.attach(points, strips, arena).ok_or(NoRoom)?;
                let [start, goal] = *ends;
                let ends = if self.is_reversed { &[goal, start] } else { ends };
                ready!(pass.resume(search, ends, limit, budget))
            }
            Stage::NearTie(near_tie) => {
                Finding::Kept(ready!(near_tie.resume(points, arena, budget))?)
            }
        }))
    }

    /// Begins the stage that follows this `finding` of the current one, or gives the outcome. The
    /// first arm that fits decides.
    ///
    /// It is kept apart so that a new stage is not on the stack during the work.
    #[inline(never)]
    fn advance(
        &mut self,
        finding: Finding,
        buffer_words: usize,
    ) -> Option<Result<Solution<Verdict>, SolveError>> {
        use Finding::{Crowd, Decided, Kept};
        use Precision::{Fine, Finest, Quick};
        match finding {
            Kept(len) => self.len = len,
            Crowd => self.density = Density::Crowded,
            _ => {}
        }
        if let Stage::Prune(_) = self.stage {
            self.density =
                if self.len > MOST_UNSIEVED { Density::Sieved } else { Density::Crowded };
        }
        let (is_exploring, has_crowd) =
            (self.aim == Aim::Exploration, self.density != Density::Sparse);
        let search = |precision, scope| Stage::Search(Pass::new(precision, scope, self.density));
        let wants_sample = !IS_SIZE_OPTIMIZED
            && !self.has_sampled
            && (self.aim == Aim::Verdict || self.density == Density::Sieved);
        let whole = if is_exploring { Scope::Unlimited } else { Scope::WithinLimit };
        // A large crowd costs much the same with either keys, and a second search would double that.
        let is_sieved = !IS_SIZE_OPTIMIZED && self.density == Density::Sieved;
        let first = if is_sieved { Fine } else { Quick };
        let listed = self.summary.points;
        let (plain, precise) = (|| workspace(listed), || precise_workspace(listed));
        let solved = |answer, workspace| Some(Ok(Solution::new(answer, workspace)));

        self.stage = match (&self.stage, finding) {
            (Stage::Search(pass), _) => match (pass.layout.precision, pass.scope, finding) {
                // A sample's walk is real, but its failure proves nothing.
                (_, Scope::Sample, _) if finding != Decided(Verdict::Lucky) => search(first, whole),
                (_, Scope::Sample, _) if self.aim == Aim::Route => match pass.limit_met() {
                    Some(limit) if limit < self.summary.limit => {
                        self.summary.limit = limit;
                        Stage::Prune(Pruning::default())
                    }
                    _ => search(first, whole),
                },
                (Finest, _, Decided(verdict)) => return solved(verdict, precise()),
                (_, _, Decided(verdict)) => return solved(verdict, plain()),
                (Finest, ..) => return Some(Err(SolveError::Undecided { needed: None })),
                (Fine, ..) if buffer_words < precise().words() => {
                    return Some(Err(SolveError::Undecided { needed: Some(precise()) }));
                }
                (_, _, Finding::NearTie { cutoff }) if !is_exploring => {
                    Stage::NearTie(NearTie::new(pass.layout, cutoff))
                }
                // An exploration keeps every point through a near tie.
                (precision, ..) => search(precision.finer(), whole),
            },
            (_, Decided(verdict)) => return solved(verdict, plain()),
            (Stage::Start, _) if !is_exploring => Stage::KeepBand(Filter::default()),
            (Stage::Start | Stage::KeepBand(_), _) | (_, Crowd) => Stage::Sort(Sorting::default()),
            (Stage::Sort(_), _) if has_crowd => Stage::DropRepeats(Filter::default(), None),
            (Stage::DropRepeats(..), _) if !is_exploring => Stage::Prune(Pruning::default()),
            // Pruning drops few points when the limit is generous, and then a sample often holds a walk.
            (Stage::Prune(_), _) if wants_sample => {
                self.has_sampled = true;
                search(Quick, Scope::Sample)
            }
            (Stage::Sort(_) | Stage::DropRepeats(..) | Stage::Prune(_), _) => search(first, whole),
            (Stage::NearTie(near_tie), _) => {
                self.is_reversed ^= true;
                search(near_tie.layout.precision.finer(), Scope::UnderCeilings)
            }
        };
        None
    }
}

impl Task for Solver {
    type Output = Solution<Verdict>;

    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>> {
        if buffer.len() >= self.needed().words() {
            while let Ok(finding) = ready!(self.work(buffer, budget)) {
                budget.spend(STEPS_PER_STAGE);
                if let Some(outcome) = self.advance(finding, buffer.len()) {
                    return Poll::Ready(outcome);
                }
            }
        }
        Poll::Ready(Err(SolveError::TooSmall { needed: self.needed() }))
    }
}
