//! Changes to a shower, among which a probe's twins are sought.

use sidestep_core::Cell;
use sidestep_core::meteor::{MAX_COORDINATE, MAX_STRIKES, MAX_TIME, Strike};

use super::Meteor;
use super::reading::BYTE;
use super::solution::hits_origin_at_once;
use crate::shrink::changed;

/// Any program has room for so many strikes.
const SHORT_LIST: usize = 12;

/// With only the end of a full list, with the strikes in another order, within a nearer edge, all a second
/// off, none later than a byte holds, or with one of them changed.
pub(super) fn nudged(case: &Meteor) -> impl Iterator<Item = Meteor> {
    let changes @ [later, sooner, ..]: [fn(&mut Strike); 4] = [
        |strike| strike.time.0 = (strike.time.0 + 1).min(MAX_TIME.0),
        |strike| strike.time.0 = strike.time.0.saturating_sub(1),
        |strike| strike.cell.x = (strike.cell.x + 1).min(MAX_COORDINATE),
        |strike| strike.cell.y = (strike.cell.y + 1).min(MAX_COORDINATE),
    ];
    let reversed = changed(case, |case| case.strikes.reverse());
    let count = case.strikes.len();
    let tail = (count == MAX_STRIKES as usize)
        .then(|| Meteor { strikes: case.strikes[count - SHORT_LIST..].into() });
    let within = [299, 298, 297, 296, BYTE - 2].into_iter().map(|last| drawn_in(case, last));
    let early = with_each(case, |strike| strike.time.0 = strike.time.0.min(BYTE));
    let all = [later, sooner].into_iter().map(|change| with_each(case, change));
    let one = changes.into_iter().flat_map(move |change| {
        (0..case.strikes.len())
            .map(move |index| changed(case, |case| change(&mut case.strikes[index])))
    });
    // Many programs test for an origin lost at once, so such a twin would say nothing of their search.
    let is_lost_at_once = |case: &Meteor| case.strikes.iter().any(hits_origin_at_once);
    let nudged =
        tail.into_iter().chain([reversed]).chain(within).chain(all).chain([early]).chain(one);
    nudged.filter(move |twin| is_lost_at_once(case) || !is_lost_at_once(twin))
}

/// With the far strikes moved in together until none is past `last`, so that a lane ends as it did.
fn drawn_in(case: &Meteor, last: u32) -> Meteor {
    let farthest = case.strikes.iter().map(|it| it.cell.x.max(it.cell.y)).max();
    let cut = farthest.unwrap_or(0).saturating_sub(last);
    let moved = |coordinate| if coordinate > last / 2 { coordinate - cut } else { coordinate };
    with_each(case, |it| it.cell = Cell::new(moved(it.cell.x), moved(it.cell.y)))
}

pub(super) fn with_each(case: &Meteor, change: impl Fn(&mut Strike)) -> Meteor {
    changed(case, |case| case.strikes.iter_mut().for_each(change))
}
