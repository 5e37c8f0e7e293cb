//! Meteor Shower: when each cell is destroyed, and how far she gets.

mod text;
mod vector;

use std::collections::{BTreeMap, BTreeSet};

use sidestep_core::meteor::{self, MAX_START, MAX_TIME, Strike};
use sidestep_core::{Answer, Cell, Seconds, Word};

use super::Meteor;
use crate::picture::area::Area;
use crate::picture::text::table::FEW_HAZARDS;
use crate::picture::trail::Trail;
use crate::picture::{Caption, Draw, Picture};
use crate::route::{Explored, Place, forward};
use crate::trip::{OffField, Trip};

/// How far past a strike the nearest safe cell can be.
const SAFE_DISTANCE: u32 = 2;
/// The cells shown beyond any that she can reach.
const SURROUNDINGS: u32 = 6;

struct Scene {
    answer: Option<Seconds>,
    /// The one second to show.
    frozen: Option<Seconds>,
    /// To safety, or else to the cell that takes longest to reach.
    trail: Trail,
    /// In a lost case, every cell that she can reach.
    reached: BTreeSet<Cell>,
    /// The part that is shown. Strikes beyond it cannot affect her.
    area: Area,
    /// When each cell in that part is destroyed, if ever.
    deadlines: BTreeMap<Cell, Seconds>,
    /// The cells in that part that meteors land on.
    impacts: BTreeSet<Cell>,
    /// The number of strikes beyond it.
    strikes_out_of_view: usize,
}

impl Draw for Meteor {
    type Trip = meteor::Trip;

    fn trip<'t>(&self, trip: &'t Trip) -> Result<Self::Trip, OffField<'t>> {
        trip.of_meteor()
    }

    fn last_second(&self) -> Option<Seconds> {
        Some(MAX_TIME)
    }

    fn picture(
        &self,
        trip: Self::Trip,
        frozen: Option<Seconds>,
        buffer: &mut [Word],
    ) -> Explored<Picture> {
        let scene = Scene::new(self, trip, frozen, buffer)?;
        let title = format!("Meteor Shower: {}", Answer::Meteor(scene.answer));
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
        case: &Meteor,
        trip: meteor::Trip,
        frozen: Option<Seconds>,
        buffer: &mut [Word],
    ) -> Explored<Self> {
        let exploration = case.explore(trip, buffer)?;
        let meteor::Trip { start, time: departure } = trip;
        let (answer, cells) = (exploration.answer(), forward(exploration.route_back()));
        let trail = Trail { start, departure, cells, is_own_trip: trip != meteor::Trip::default() };
        let ground = Area::from_origin(Cell::new(MAX_START, MAX_START));
        let mut reached: BTreeSet<_> =
            ground.cells().filter(|&cell| exploration.reached(cell)).collect();

        let struck = || case.strikes.iter().map(|strike| strike.cell);
        let of_strikes = Area::around(start, struck(), SAFE_DISTANCE).high;
        let few = struck().filter(|_| case.strikes.len() <= FEW_HAZARDS);
        let near = Area::around(
            start,
            reached.iter().chain(&trail.cells).copied().chain(few),
            SURROUNDINGS,
        );
        let high = Cell::new(of_strikes.x.min(near.high.x), of_strikes.y.min(near.high.y));
        let area = Area { high, ..near };
        let is_shown = |cell: &Cell| area.holds(*cell);

        let mut deadlines = BTreeMap::new();
        for &Strike { cell, time } in &case.strikes {
            for cell in blast(cell).filter(is_shown) {
                let deadline = deadlines.entry(cell).or_insert(time);
                *deadline = time.min(*deadline);
            }
        }
        if answer.is_some() {
            reached.clear();
        }
        let impacts = struck().filter(is_shown).collect();
        let strikes_out_of_view = struck().filter(|cell| !is_shown(cell)).count();
        Ok(Self { answer, frozen, trail, reached, area, deadlines, impacts, strikes_out_of_view })
    }

    fn trip(&self) -> Option<String> {
        let Trail { start, departure: Seconds(time), is_own_trip, .. } = self.trail;
        is_own_trip.then(|| format!("From {} at time {time}.", Place(start)))
    }

    fn summary(&self) -> String {
        let (end, time) = (Place(self.trail.end()), self.trail.end_time().0);
        let summary = match (self.frozen, self.answer, self.reached.len()) {
            (Some(now), ..) => self.trail.whereabouts("she", now),
            (_, Some(_), _) => format!("She is safe on {end} at time {time}."),
            (_, None, 0) => {
                format!("The start is destroyed at time {}.", self.deadlines[&self.trail.start].0)
            }
            (_, None, 1) => "She cannot leave the start before it is destroyed.".to_owned(),
            (_, None, _) => {
                format!("No cell in reach is safe. The farthest is {end}, at time {time}.")
            }
        };
        match self.strikes_out_of_view {
            0 => summary,
            count => format!("{summary} Distant strikes not shown: {count}."),
        }
    }
}

/// The cells that a strike on `centre` destroys.
fn blast(centre: Cell) -> impl Iterator<Item = Cell> {
    [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter_map(move |(dx, dy)| {
        Some(Cell::new(centre.x.checked_add_signed(dx)?, centre.y.checked_add_signed(dy)?))
    })
}
