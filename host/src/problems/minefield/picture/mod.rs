//! Minefield: the shortest walk, or the points that one can get to.

mod gap;
mod text;
mod vector;

use std::collections::BTreeSet;

use sidestep_core::minefield::{self, Centimetres, Metres, Point, STRIDE, Verdict};
use sidestep_core::{Answer, Seconds, Word, never_cancel};

use super::Minefield;
use super::model::{InMetres, square_distance, walk_length};
use crate::picture::{Caption, Draw, Picture};
use crate::route::{Explored, Place, forward};
use crate::trip::{OffField, Trip};
use gap::Gap;

struct Scene {
    width: Metres,
    height: Metres,
    start: Point,
    goal: Point,
    /// The trip is not the statement's.
    is_own_trip: bool,
    limit: Centimetres,
    /// The safe points, with the start and the goal.
    points: BTreeSet<Point>,
    verdict: Verdict,
    ending: Ending,
}

enum Ending {
    /// The shortest walk to the goal, which may be too long.
    Walk(Vec<Point>),
    /// No walk of any length gets there.
    CutOff { reached: BTreeSet<Point>, nearest: Point },
}

impl Draw for Minefield {
    type Trip = minefield::Trip;

    fn trip<'t>(&self, trip: &'t Trip) -> Result<Self::Trip, OffField<'t>> {
        trip.of_minefield(self.far_corner())
    }

    fn last_second(&self) -> Option<Seconds> {
        None
    }

    fn picture(
        &self,
        trip: Self::Trip,
        _: Option<Seconds>,
        buffer: &mut [Word],
    ) -> Explored<Picture> {
        let scene = Scene::new(self, trip, buffer)?;
        let title = format!("Minefield: {}", Answer::Minefield(scene.verdict));
        let trip = scene
            .is_own_trip
            .then(|| format!("From {} to {}.", Place(trip.start), Place(trip.goal)));
        let caption = Caption {
            title,
            trip,
            summary: scene.summary(),
            is_won: scene.verdict == Verdict::Lucky,
        };
        Ok(Picture { caption, chart: text::draw(&scene), sheet: vector::draw(&scene) })
    }
}

impl Scene {
    fn new(case: &Minefield, trip: minefield::Trip, buffer: &mut [Word]) -> Explored<Self> {
        let &Minefield { width, height, limit, .. } = case;
        let (minefield::Trip { start, goal }, mut loaded) = (trip, case.load(buffer)?);
        let is_own_trip = trip != loaded.trip();
        loaded.set_trip(trip)?;
        let exploration = loaded.explore(&mut never_cancel)?;
        let walk = forward(exploration.route_back());
        let ending = if walk.is_empty() {
            let nearest = exploration.reached().min_by_key(|&point| square_distance(point, goal));
            let reached = exploration.reached().collect();
            Ending::CutOff { reached, nearest: nearest.unwrap_or(start) }
        } else {
            Ending::Walk(walk)
        };
        let points = case.points.iter().copied().chain([start, goal]).collect();
        let verdict = exploration.answer();
        Ok(Self { width, height, start, goal, is_own_trip, limit, points, verdict, ending })
    }

    fn summary(&self) -> String {
        match &self.ending {
            Ending::Walk(walk) => self.compare(walk),
            Ending::CutOff { nearest, .. } => {
                format!("No walk reaches the goal. The nearest one can get is {}.", Place(*nearest))
            }
        }
    }

    fn compare(&self, walk: &[Point]) -> String {
        let limit = InMetres(self.limit);
        let comparison = match (Gap::between(walk, self.limit), self.verdict) {
            // The reader caps a longer limit, so its value is not known.
            _ if self.limit.0 == u32::MAX => "far within d".to_owned(),
            (None, _) => format!("exactly d = {limit} m: a tie, which is lucky"),
            (Some(gap), Verdict::Lucky) => format!("within d = {limit} m by {gap}"),
            (Some(gap), Verdict::Boom) => format!("over d = {limit} m by {gap}"),
        };
        format!("The shortest walk is {:.3} m, {comparison}.", walk_length(walk))
    }
}

fn is_stride(from: Point, to: Point) -> bool {
    square_distance(from, to) <= u64::from(STRIDE.0).pow(2)
}
