//! Minefields with one walk, whose length is a chosen sum of square roots.

use std::ops::Range;

use sidestep_core::minefield::Point;
use sidestep_tests::model::Minefield;
use sidestep_tests::reference::Length;

/// Centimetres along each axis. Two of 110 cm or more, neither going back, span over 1.5 m, so a
/// walk can skip none.
pub(crate) type Stride = (u32, u32);

fn square((x, y): Stride) -> u64 {
    (x * x + y * y).into()
}

fn length(strides: &[Stride]) -> Length {
    strides.iter().fold(Length::default(), |sum, stride| sum.plus_root(square(*stride)))
}

/// Every stride that a staircase may have.
pub(crate) fn strides() -> Vec<Stride> {
    let all = (0..=150).flat_map(|x| (0..=150).map(move |y| (x, y)));
    all.filter(|stride| (110 * 110..=150 * 150).contains(&square(*stride))).collect()
}

/// `strides`, then six of whole length to end on whole metres. The limit is the nearest
/// centimetre to the walk.
pub(crate) fn staircase(strides: &[Stride]) -> Minefield {
    let padding = |sum: u32| {
        let total = (sum + 330).next_multiple_of(100) - sum;
        [total / 3, (total + 1) / 3, total.div_ceil(3)]
    };
    let mut strides = strides.to_vec();
    strides.extend(padding(strides.iter().map(|stride| stride.0).sum()).map(|x| (x, 0)));
    strides.extend(padding(strides.iter().map(|stride| stride.1).sum()).map(|y| (0, y)));
    let (mut x, mut y, mut points) = (0, 0, Vec::new());
    for (dx, dy) in &strides {
        (x, y) = (x + dx, y + dy);
        points.push(Point::from_centimetres(x, y));
    }
    points.pop();
    let walk = length(&strides);
    let limit = walk.ceiling() - u32::from(walk.metres_over(walk.ceiling()) < -0.005);
    Minefield { width: x / 100, height: y / 100, points, limit, trip: None }
}

/// A staircase of `start` and three more strides, found by search, that leave the walk over the
/// limit by a number of metres in `gap`.
pub(crate) fn tuned(start: &[Stride], gap: Range<f64>) -> Minefield {
    let fraction = |stride| (square(stride) as f64).sqrt().fract();
    let mut table: Vec<_> =
        strides().into_iter().map(|stride| (fraction(stride), stride)).collect();
    table.sort_by(|a, b| a.0.total_cmp(&b.0));
    table.dedup_by_key(|entry| entry.0);
    let walk = length(start);
    let missing = (gap.start - walk.metres_over(walk.ceiling())) * 100.0;
    let mut pairs = table.iter().flat_map(|a| table.iter().map(move |b| (a, b)));
    let last = pairs.find_map(|(a, b)| {
        let least = (missing - a.0 - b.0).rem_euclid(1.0);
        let c = table.get(table.partition_point(|entry| entry.0 < least))?;
        (c.0 - least < (gap.end - gap.start) * 100.0).then_some([a.1, b.1, c.1])
    });
    staircase(&[start, &last.expect("the gap is wide enough to hit")].concat())
}

/// A staircase that takes each stride so many times.
pub(crate) fn repeating(runs: &[(Stride, usize)]) -> Minefield {
    staircase(&runs.iter().flat_map(|&(stride, count)| vec![stride; count]).collect::<Vec<_>>())
}

/// The counts in these come from lattice reduction. Each comes with the metres by which the walk
/// is over the limit, which the tests confirm.
pub(crate) type NearTie = (f64, &'static [(Stride, usize)]);

/// Nearer than 38 bits can tell, and no nearer than 10⁻³⁰ m.
#[rustfmt::skip]
pub(crate) const PRECISE: [NearTie; 4] = [
    (-6.88e-16, &[
        ((117, 28), 51), ((83, 117), 20), ((77, 80), 53), ((103, 68), 41), ((120, 46), 52),
        ((23, 134), 41), ((126, 69), 40), ((75, 97), 57),
    ]),
    (7.11e-16, &[
        ((119, 40), 33), ((82, 113), 46), ((98, 95), 42), ((94, 70), 61), ((118, 45), 46),
        ((136, 54), 39), ((104, 90), 51), ((97, 113), 58),
    ]),
    (-4.07e-30, &[
        ((130, 31), 177), ((30, 131), 83), ((21, 116), 160), ((116, 55), 262), ((34, 122), 72),
        ((104, 54), 186), ((109, 61), 83), ((83, 80), 128), ((121, 44), 206), ((52, 135), 158),
        ((113, 85), 188), ((75, 124), 157),
    ]),
    (5.48e-30, &[
        ((112, 40), 128), ((77, 110), 199), ((84, 106), 174), ((74, 89), 196), ((126, 48), 123),
        ((108, 86), 250), ((87, 103), 170), ((106, 93), 223), ((122, 61), 178), ((104, 100), 136),
        ((114, 58), 172), ((132, 26), 66),
    ]),
];

/// Nearer than any buffer can tell.
#[rustfmt::skip]
pub(crate) const UNDECIDABLE: [NearTie; 2] = [
    (-1.056e-40, &[
        ((130, 69), 178), ((27, 113), 148), ((114, 36), 294), ((53, 121), 101), ((68, 123), 251),
        ((34, 129), 312), ((106, 58), 142), ((127, 51), 84), ((84, 91), 107), ((85, 120), 207),
        ((94, 81), 180), ((77, 87), 148), ((91, 112), 265), ((94, 109), 225), ((86, 88), 151),
        ((23, 134), 151),
    ]),
    (7.38e-40, &[
        ((106, 102), 384), ((31, 130), 226), ((105, 77), 106), ((57, 107), 262), ((85, 83), 260),
        ((69, 98), 27), ((73, 115), 149), ((136, 47), 303), ((99, 63), 262), ((104, 64), 266),
        ((110, 54), 270), ((100, 76), 168), ((58, 117), 311), ((54, 110), 271), ((72, 91), 143),
        ((100, 96), 130),
    ]),
];
