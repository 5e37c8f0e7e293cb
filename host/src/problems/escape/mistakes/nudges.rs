//! Changes to a field, among which a probe's twins are sought.

use sidestep_core::escape::{Castle, MAX_CASTLES, MAX_ENERGY, MAX_RATE, MAX_SIDE};
use sidestep_core::{Cell, Seconds};

use super::Escape;
use super::probes::{AMPLE_DELAY, BYTE};
use crate::problems::escape::oracle;
use crate::problems::escape::shapes::DIRECTIONS;
use crate::shrink::{Shrinkable, changed};

/// With a full list one shorter, on a shorter field, with another `d`, with the castles in another order, with
/// small rates, or with one castle changed.
pub(super) fn nudged(case: &Escape) -> impl Iterator<Item = Escape> {
    let energies = [case.energy.0 + 1, case.energy.0 - 1, case.energy.0 + AMPLE_DELAY];
    let energies =
        energies.map(|energy| Escape { energy: Seconds(energy).min(MAX_ENERGY), ..case.clone() });
    let reversed = changed(case, |case| case.castles.reverse());
    let within_a_byte = changed(case, |case| {
        for Castle { period, speed, .. } in &mut case.castles {
            (period.0, *speed) = (period.0.min(BYTE / 2 - 1), (*speed).min(BYTE / 2 - 1));
        }
    });
    let changes: [fn(&mut Castle); 8] = [
        |castle| castle.speed = castle.speed % MAX_RATE + 1,
        |castle| castle.speed = (castle.speed - 1).max(1),
        |castle| castle.period.0 = castle.period.0 % MAX_RATE + 1,
        |castle| castle.period.0 = (castle.period.0 - 1).max(1),
        |castle| castle.cell.x += 1,
        |castle| castle.cell.y += 1,
        |castle| castle.cell.x = castle.cell.x.saturating_sub(1),
        |castle| castle.cell.y = castle.cell.y.saturating_sub(1),
    ];
    let one = changes.into_iter().flat_map(move |change| {
        (0..case.castles.len())
            .map(move |index| changed(case, |case| change(&mut case.castles[index])))
    });
    let is_on_field = |case: &Escape| {
        case.castles.iter().all(|it| it.cell.x <= case.goal.x && it.cell.y <= case.goal.y)
    };
    // A little shorter, a long field keeps the rest as it is.
    let cuts = [(4, 0), (0, 4)]
        .into_iter()
        .filter(|&(dx, _)| MAX_SIDE / 3 < if dx > 0 { case.goal.x } else { case.goal.y });
    let shorter = cuts.map(|(dx, dy)| {
        let goal = Cell::new(case.goal.x - dx, case.goal.y - dy);
        let inside = |it: &Castle| Castle {
            cell: Cell::new(it.cell.x.min(goal.x), it.cell.y.min(goal.y)),
            ..*it
        };
        let shorter = Escape { goal, castles: case.castles.iter().map(inside).collect(), ..*case };
        // He keeps as little energy to spare.
        let times = oracle::arrival(case).zip(oracle::arrival(&shorter));
        let saved = times.map_or(0, |(before, after)| before.0.saturating_sub(after.0));
        Escape { energy: Seconds(case.energy.0.saturating_sub(saved)), ..shorter }
    });
    let fewer = (case.castles.len() == MAX_CASTLES as usize)
        .then(|| changed(case, |case| _ = case.castles.remove(0)));
    let all = fewer
        .into_iter()
        .chain(shorter)
        .chain(energies)
        .chain([reversed, within_a_byte])
        .chain(one);
    // With a castle on the goal, a twin would say nothing of the bullets.
    let is_goal_closed = |case: &Escape| case.castles.iter().any(|it| it.cell == case.goal);
    all.filter(move |twin| {
        twin.is_valid() && is_on_field(twin) && (is_goal_closed(case) || !is_goal_closed(twin))
    })
}

/// With rates that wrap as in a byte, or with one castle gone, turned, or firing quite differently.
pub(super) fn loosened(case: &Escape) -> impl Iterator<Item = Escape> {
    let wrapped = changed(case, |case| {
        for Castle { period, speed, .. } in &mut case.castles {
            (period.0, *speed) = ((period.0 % BYTE).max(1), (*speed % BYTE).max(1));
        }
    });
    let one = case.castles.iter().enumerate().flat_map(move |(index, &castle)| {
        let refitted = [
            Castle { period: Seconds(1), ..castle },
            Castle { speed: 1, ..castle },
            Castle { period: Seconds(1), speed: 1, ..castle },
            Castle { period: MAX_ENERGY, ..castle },
        ];
        let turned = DIRECTIONS.map(|direction| Castle { direction, ..castle });
        let others = refitted.into_iter().chain(turned);
        let gone = changed(case, |case| _ = case.castles.remove(index));
        others.map(move |other| changed(case, |case| case.castles[index] = other)).chain([gone])
    });
    [wrapped].into_iter().chain(one)
}
