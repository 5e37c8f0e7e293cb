//! Escape: the lines of fire, and how near he gets.

mod text;
mod vector;

use std::collections::BTreeSet;

use sidestep_core::escape::{self, Castle, Direction};
use sidestep_core::{Answer, Cell, Seconds, Word};

use super::Escape;
use crate::picture::area::Area;
use crate::picture::text::table::FEW_HAZARDS;
use crate::picture::trail::Trail;
use crate::picture::{Caption, Draw, Picture};
use crate::route::{Explored, Place, forward};
use crate::shrink::Shrinkable;
use crate::trip::{OffField, Trip};

struct Scene {
    field: Area,
    goal: Cell,
    energy: Seconds,
    answer: Option<Seconds>,
    /// The one second to show.
    frozen: Option<Seconds>,
    /// To the goal, or else as near to it as he can get.
    trail: Trail,
    /// Every cell that he can stand on in the frozen second, else at some time in a lost case.
    reached: BTreeSet<Cell>,
    lanes: Vec<Lane>,
    /// The cells of a few castles: all, or some without which the answer would differ.
    deciding: Vec<Cell>,
}

/// A castle's line of fire.
struct Lane {
    castle: Castle,
    /// Where a bullet is one second after its shot, two seconds after, and so on.
    landings: Vec<Cell>,
}

impl Draw for Escape {
    type Trip = escape::Trip;

    fn trip<'t>(&self, trip: &'t Trip) -> Result<Self::Trip, OffField<'t>> {
        trip.of_escape(self.goal)
    }

    fn last_second(&self) -> Option<Seconds> {
        Some(self.energy)
    }

    fn picture(
        &self,
        trip: Self::Trip,
        frozen: Option<Seconds>,
        buffer: &mut [Word],
    ) -> Explored<Picture> {
        let scene = Scene::new(self, trip, frozen, buffer)?;
        let title = format!("Escape: {}", Answer::Escape(scene.answer));
        let caption = Caption {
            title,
            trip: scene.trip(),
            summary: scene.summary(),
            is_won: scene.answer.is_some(),
        };
        Ok(Picture { caption, chart: text::draw(&scene), sheet: vector::draw(&scene) })
    }
}

impl Scene {
    fn new(
        case: &Escape,
        trip: escape::Trip,
        frozen: Option<Seconds>,
        buffer: &mut [Word],
    ) -> Explored<Self> {
        let escape::Trip { start, goal, time: departure } = trip;
        let (field, energy) = (Area::from_origin(case.goal), case.energy);
        let reachability = case.explore(trip, buffer)?;
        let first_visit = |cell| {
            let mut times = (departure.0..=energy.0).map(Seconds);
            Some((cell, times.find(|&time| reachability.can_be_at(cell, time))?))
        };
        let visits: Vec<_> = field.cells().filter_map(first_visit).collect();
        let nearest = visits.iter().min_by_key(|&&(cell, time)| (steps(cell, goal), time));
        let route = nearest.map(|&(cell, time)| forward(reachability.route_back(cell, time)));
        let answer = reachability.answer();
        let reached = match frozen {
            Some(now) => field.cells().filter(|&cell| reachability.can_be_at(cell, now)).collect(),
            None => visits.iter().filter(|_| answer.is_none()).map(|&(cell, _)| cell).collect(),
        };
        let lanes = case.castles.iter().map(|&castle| Lane::new(castle, case)).collect();
        let is_own_trip = (start, goal, departure) != (field.low, field.high, Seconds(0));
        let trail = Trail { start, departure, cells: route.unwrap_or_default(), is_own_trip };
        let mut decides = |index| {
            let rest = case.without(index..index + 1);
            let other = rest
                .load(buffer)
                .ok()
                .and_then(|mut rest| rest.set_trip(trip).ok().and_then(|()| rest.solve().ok()));
            case.castles.len() <= FEW_HAZARDS || other.is_some_and(|other| other.answer != answer)
        };
        let deciding = (0..case.castles.len()).filter(|&index| decides(index)).take(FEW_HAZARDS);
        let deciding = deciding.map(|index| case.castles[index].cell).collect();
        Ok(Self { field, goal, energy, answer, frozen, trail, reached, lanes, deciding })
    }

    fn trip(&self) -> Option<String> {
        let Trail { start, departure: Seconds(time), is_own_trip, .. } = self.trail;
        is_own_trip
            .then(|| format!("From {} at time {time} to {}.", Place(start), Place(self.goal)))
    }

    fn summary(&self) -> String {
        let (goal, end) = (Place(self.goal), Place(self.trail.end()));
        let (time, energy) = (self.trail.end_time().0, self.energy.0);
        match (self.frozen, self.answer) {
            (Some(now), _) => self.trail.whereabouts("he", now),
            (None, Some(_)) => format!("He reaches {goal} at time {time}, with d = {energy}."),
            (None, None) if time > energy => format!("He starts too late, since d = {energy}."),
            (None, None) if self.trail.cells.is_empty() => {
                format!("A bullet is on the start at time {time}.")
            }
            (None, None) => format!(
                "Within d = {energy}, the nearest he gets to {goal} is {end}, at time {time}."
            ),
        }
    }

    /// The cells that bullets land on.
    fn under_fire(&self) -> BTreeSet<Cell> {
        self.lanes.iter().flat_map(|lane| &lane.landings).copied().collect()
    }

    fn bullets_at(&self, time: Seconds) -> BTreeSet<Cell> {
        self.lanes.iter().flat_map(|lane| lane.bullets_at(time)).collect()
    }

    /// What [`Self::reached`] stands for, if anything.
    fn meaning_of_reached(&self) -> Option<&'static str> {
        match self.frozen {
            Some(_) => Some("he can be here now"),
            None => self.answer.is_none().then_some("he can get here"),
        }
    }
}

impl Lane {
    fn new(castle: Castle, case: &Escape) -> Self {
        let (dx, dy) = heading(castle.direction);
        let ahead = |cell: &Cell| {
            let next = Cell::new(cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?);
            let is_on_field = next.x <= case.goal.x && next.y <= case.goal.y;
            (is_on_field && case.castles.iter().all(|other| other.cell != next)).then_some(next)
        };
        let flight = std::iter::successors(Some(castle.cell), ahead);
        Self { castle, landings: flight.step_by(castle.speed as usize).skip(1).collect() }
    }

    fn bullets_at(&self, Seconds(now): Seconds) -> impl Iterator<Item = Cell> {
        let was_fired = move |age: u32| (now - age).is_multiple_of(self.castle.period.0);
        (1..=now).zip(&self.landings).filter(move |&(age, _)| was_fired(age)).map(|(_, &cell)| cell)
    }
}

/// The change in `x` and `y` over one cell.
fn heading(direction: Direction) -> (i32, i32) {
    match direction {
        Direction::North => (-1, 0),
        Direction::South => (1, 0),
        Direction::East => (0, 1),
        Direction::West => (0, -1),
    }
}

fn steps(from: Cell, to: Cell) -> u32 {
    from.x.abs_diff(to.x) + from.y.abs_diff(to.y)
}
