//! Reading the walk out of a finished search.

use core::fmt;

use super::Verdict;
use super::point::{Packed, Point};
use super::search::NO_PARENT;

/// A solved case that still holds its buffer, and can say where walks lead.
pub struct Exploration<'w> {
    pub(super) verdict: Verdict,
    /// The indices of the start and the goal.
    pub(super) ends: (usize, usize),
    pub(super) points: &'w [Packed],
    pub(super) parents: &'w [u16],
}

impl fmt::Debug for Exploration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exploration").field("answer", &self.verdict).finish_non_exhaustive()
    }
}

impl Exploration<'_> {
    /// Whether a walk within the limit exists.
    #[must_use]
    pub fn answer(&self) -> Verdict {
        self.verdict
    }

    /// The points that the search reached, in linear time. Where no walk of any length gets to
    /// the goal, these are all the points that one can get to.
    pub fn reached(&self) -> impl Iterator<Item = Point> {
        let with_parent = self.points.iter().zip(self.parents).filter(|(_, p)| **p != NO_PARENT);
        let start = self.points.get(self.ends.0);
        start.into_iter().chain(with_parent.map(|(point, _)| point)).map(|point| point.unpack())
    }

    /// The shortest walk, to within rounding, from the goal back to the start, in linear time.
    /// It is within the limit just if the verdict is lucky, and empty if there is no walk.
    pub fn route_back(&self) -> impl Iterator<Item = Point> {
        let parent = |point: &usize| self.parents.get(*point).filter(|&&p| p != NO_PARENT);
        let (start, goal) = self.ends;
        let goal = Some(goal).filter(|goal| parent(goal).is_some() || *goal == start);
        let walk = core::iter::successors(goal, move |point| parent(point).map(|&p| p.into()));
        let mut previous = None;
        walk.filter_map(|point| Some(self.points.get(point)?.unpack()))
            .filter(move |&point| previous.replace(point) != Some(point))
    }
}
