//! Showers that tell Meteor's mistakes apart.

use sidestep_core::meteor::{MAX_STRIKES, Strike};
use sidestep_core::{Cell, Seconds};

use super::Meteor;
use super::nudges::with_each;
use super::reading::BYTE;
use crate::diagnosis::{Recipe, distinct_and_shuffled, probes_from};
use crate::shapes::Rng;

const NEAR_THE_ORIGIN: &[Recipe] = &[
    ("tiny", 1, 10),
    ("tiny", 2, 30),
    ("tiny", 3, 40),
    ("tiny", 6, 40),
    ("plain", 5, 30),
    ("plain", 12, 30),
    ("safe-origin", 1, 10),
    ("safe-origin", 3, 16),
    ("origin-gone-at-0", 1, 16),
    ("origin-gone-at-0", 3, 50),
    ("earliest-strike-wins", 2, 40),
    ("earliest-strike-wins", 4, 40),
    ("earliest-strike-wins", 8, 30),
    ("arrive-as-it-lands", 2, 30),
    ("arrive-as-it-lands", 4, 50),
    ("arrive-as-it-lands", 8, 40),
    ("latest-strike", 1, 10),
    ("latest-strike", 3, 24),
];
/// For each number of strikes up to three.
const WITH_FEW_STRIKES: u32 = 100;
const WRAPPING: u32 = 60;
const TURNING_BACK: &[Recipe] = &[("step-back", 14, 20), ("step-back", 20, 20)];
const PAST_A_BYTE: &[Recipe] = &[("walk-past-300", 346, 5), ("walk-past-300", 356, 5)];
/// Ways of about 300 seconds that keep far from the edge.
const WINDING: &[Recipe] = &[("answer-1000", 780, 8), ("answer-1000", 740, 4)];
const AT_THE_EDGE: &[Recipe] = &[("far-edge", 2, 100), ("far-edge", 4, 100), ("far-edge", 6, 50)];
const PAST_THE_EDGE: &[Recipe] = &[("walk-past-300", 410, 30)];

/// The fewer the strikes, the less room there is for an unknown mistake, so those come first. The rest are run
/// only for the mistakes that need them.
pub(super) fn small() -> Vec<Meteor> {
    let (mut probes, mut rng) = (probes_from(NEAR_THE_ORIGIN), Rng::new(0, 0));
    for count in 1..=3 {
        probes.extend(rng.several(WITH_FEW_STRIKES, |rng| few_strikes(rng, count)));
    }
    let mut probes = distinct_and_shuffled(probes);
    // Many mistakes look alike on a single strike.
    probes.sort_by_key(|case| case.strikes.len().max(2));
    // Most unknown mistakes that lose a strike or cut the search short are kept from these.
    let harmless = |x| Strike { cell: Cell::new(x, 12), time: Seconds(200) };
    for case in probes.iter_mut().step_by(3) {
        case.strikes.insert(0, harmless(11));
        case.strikes.push(harmless(12));
    }
    probes.extend(distinct_and_shuffled(rng.several(WRAPPING, wrapping)));
    let lanes = |recipes| probes_from(recipes).into_iter().map(eased_lane);
    probes.extend(
        probes_from(TURNING_BACK).into_iter().chain(lanes(PAST_A_BYTE)).flat_map(both_ways),
    );
    probes.extend(
        [WINDING, AT_THE_EDGE].into_iter().flat_map(probes_from).chain(lanes(PAST_THE_EDGE)),
    );
    probes
}

/// As it is, and with x and y swapped.
fn both_ways(case: Meteor) -> [Meteor; 2] {
    [with_each(&case, |it| it.cell = Cell::new(it.cell.y, it.cell.x)), case]
}

/// With time to spare, so that only its length matters. The cell beside its start is opened too, since packed in
/// bytes that is the same as the lane's cell 256.
fn eased_lane(mut lane: Meteor) -> Meteor {
    let walls = [Cell::new(2, 0), Cell::new(0, 2)];
    lane.strikes.retain(|it| it.time.0 > 0 || !walls.contains(&it.cell));
    with_each(&lane, |it| it.time = if it.time.0 > 0 { Seconds(500) } else { it.time })
}

/// Early strikes beside the origin, of which at least one destroys it.
fn few_strikes(rng: &mut Rng, count: u32) -> Meteor {
    const CELLS: [(u32, u32); 8] = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2)];
    let strike = |rng: &mut Rng, cells| {
        let (x, y) = rng.pick(cells);
        Strike { cell: Cell::new(x, y), time: Seconds(rng.pick(&[0, 0, 1, 1, 2, 2, 3, 4, 6, 9])) }
    };
    let mut strikes = rng.several(count - 1, |rng| strike(rng, &CELLS[..]));
    strikes.push(strike(rng, &CELLS[..3]));
    rng.shuffle(&mut strikes);
    Meteor { strikes }
}

/// A few strikes, of which one is beside the origin, or early, only if its values are cut to eight bits.
fn wrapping(rng: &mut Rng) -> Meteor {
    let count = rng.within(2..=3);
    let mut case = few_strikes(rng, count);
    let Strike { cell: Cell { x, y }, time: Seconds(time) } = &mut case.strikes[0];
    *[x, y, time][rng.within(0..=2) as usize] += BYTE + 1;
    case
}

/// Small showers after as many harmless strikes as fit.
pub(super) fn large() -> Vec<Meteor> {
    let harmless = Strike { cell: Cell::new(20, 20), time: Seconds(9) };
    let padded = |Meteor { strikes }| {
        let padding = vec![harmless; MAX_STRIKES as usize - strikes.len()];
        Meteor { strikes: [padding, strikes].concat() }
    };
    probes_from(&[("tiny", 1, 6)]).into_iter().map(padded).collect()
}
