use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sidestep_core::minefield::Point;
use sidestep_tests::model::Minefield;
use sidestep_tests::reference::minefield::shortest_walk;

type Spot = (i32, i32);

/// A field with no limit to speak of. Spots that lie off it are moved to its edge.
pub(crate) fn field(width: u32, height: u32, spots: impl IntoIterator<Item = Spot>) -> Minefield {
    let clamp = |value: i32, side: u32| value.clamp(0, side as i32 * 100) as u32;
    let point = |(x, y)| Point::from_centimetres(clamp(x, width), clamp(y, height));
    Minefield {
        width,
        height,
        points: spots.into_iter().map(point).collect(),
        limit: u32::MAX,
        trip: None,
    }
}

/// Spots at most `spacing` apart, give or take rounding, along straight legs between `corners`.
pub(crate) fn trail(corners: &[Spot], spacing: i32) -> Vec<Spot> {
    let leg = |&[(x, y), (to_x, to_y)]: &[Spot; 2]| {
        let (dx, dy) = (i64::from(to_x - x), i64::from(to_y - y));
        let steps = (dx * dx + dy * dy).isqrt() / i64::from(spacing) + 1;
        (1..=steps)
            .map(move |step| (x + (dx * step / steps) as i32, y + (dy * step / steps) as i32))
    };
    corners.array_windows().flat_map(leg).collect()
}

/// `count` spots within `radius` of `centre` along each axis.
pub(crate) fn blob((x, y): Spot, radius: i32, count: usize) -> impl Strategy<Value = Vec<Spot>> {
    vec((x - radius..=x + radius, y - radius..=y + radius), count)
}

/// Sets the limit to the least that is lucky, or a centimetre less.
pub(crate) fn tight(fields: impl Strategy<Value = Minefield>) -> impl Strategy<Value = Minefield> {
    (fields, 0..=1u32).prop_map(|(case, short)| match shortest_walk(&case) {
        Some(walk) => case.with_limit(walk.ceiling().saturating_sub(short)),
        None => case,
    })
}

/// Scattered points. The coarser lattices give repeats, strides of just 1.5 m and exact ties.
pub(crate) fn small() -> impl Strategy<Value = Minefield> {
    (0..=6u32, 0..=6u32, select(&[1, 10, 30, 50])).prop_flat_map(|(width, height, pitch)| {
        let along = move |side: u32| (0..=side as i32 * 100 / pitch).prop_map(move |at| at * pitch);
        vec((along(width), along(height)), 0..=40)
            .prop_map(move |spots| field(width, height, spots))
    })
}

/// With its corners, a field that ends just before, on or after a block of 32 points.
pub(crate) fn block_edges() -> impl Strategy<Value = Minefield> {
    (select(&[1usize, 2, 3, 4, 8, 32, 33]), 0..=4usize).prop_flat_map(|(blocks, short)| {
        let (count, side) = (32 * blocks - short, (24 * blocks).isqrt() as i32 + 1);
        blob((side * 50, side * 50), side * 50, count)
            .prop_map(move |spots| field(side as u32, side as u32, spots))
    })
}

/// A rough trail past 4,096 cm, where a packed coordinate carries into its next byte.
pub(crate) fn carries() -> impl Strategy<Value = Minefield> {
    let side = || select(&[1, 40, 41, 42, 82, 83]);
    (side(), side(), 90..=135, blob((0, 0), 15, 140), blob((4_096, 4_096), 3, 8)).prop_map(
        |(width, height, spacing, nudges, near)| {
            let spots = trail(&[(0, 0), (4_096, 4_096), (width * 100, height * 100)], spacing);
            let nudged = spots.iter().zip(nudges).map(|((x, y), (dx, dy))| (x + dx, y + dy));
            field(width as u32, height as u32, nudged.chain(near))
        },
    )
}

/// A winding trail, `thickness` points to a stride, with crowds on it, beside it or out of reach.
/// One step of it may be missing.
pub(crate) fn crowded(thickness: usize) -> impl Strategy<Value = Minefield> {
    let crowd = (select(&[0, 2, 20, 60, 100]), 150..=260usize, select(&[0, 100, 250]))
        .prop_flat_map(|(radius, count, stray)| {
            let offset = (-stray..=stray, -stray..=stray);
            (any::<Index>(), offset.prop_flat_map(move |centre| blob(centre, radius, count)))
        });
    let bends = vec((0..=800, 0..=800), 1..=3);
    let (nudges, gap) = (blob((0, 0), 12, 97), proptest::option::weighted(0.4, any::<Index>()));
    (bends, nudges, gap, vec(crowd, 1..=2)).prop_map(move |(bends, nudges, gap, crowds)| {
        let mut spine = trail(&[&[(0, 0)], bends.as_slice(), &[(800, 800)]].concat(), 115);
        if let Some(gap) = gap {
            spine.remove(gap.index(spine.len()));
        }
        let add = |(x, y): Spot, (dx, dy): Spot| (x + dx, y + dy);
        let repeated = spine.iter().flat_map(|spot| std::iter::repeat_n(*spot, thickness));
        let mut spots: Vec<_> =
            repeated.zip(nudges.iter().cycle()).map(|(at, by)| add(at, *by)).collect();
        for (anchor, offsets) in crowds {
            spots.extend(offsets.into_iter().map(|offset| add(*anchor.get(&spine), offset)));
        }
        field(8, 8, spots)
    })
}
