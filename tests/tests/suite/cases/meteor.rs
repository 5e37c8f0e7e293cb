use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sidestep_tests::model::Meteor;

type Strike = (u32, u32, u32);

/// Dooms every cell up to `(width, height)` at `time`, with about one strike in three cells.
pub(crate) fn carpet(width: u32, height: u32, time: u32) -> impl Iterator<Item = Strike> {
    let rows = (0..=height).filter(move |y| y % 3 == 0 || *y == height);
    rows.flat_map(move |y| (0..=width).map(move |x| (x, y, time)))
}

/// Strikes that land within a few seconds of when she could first be there.
fn races(width: u32, height: u32, most: usize) -> impl Strategy<Value = Vec<Strike>> {
    let strike = (0..=width, 0..=height, 0..=9u32);
    vec(strike.prop_map(|(x, y, lag)| (x, y, (x + y + lag).saturating_sub(3))), 0..=most)
}

pub(crate) fn small() -> impl Strategy<Value = Meteor> {
    (0..=7u32, 0..=7u32).prop_flat_map(|(x, y)| races(x, y, 30)).prop_map(Meteor::new)
}

/// A doomed square with early holes to walk around, which ends about when she gets out.
pub(crate) fn maze() -> impl Strategy<Value = Meteor> {
    let sides = prop_oneof![12 => 4..=24u32, 1 => 61..=66u32];
    (sides, 0..=12u32).prop_flat_map(|(side, spare)| {
        races(side, side, (side * side / 6) as usize)
            .prop_map(move |holes| Meteor::new(carpet(side, side, side + spare).chain(holes)))
    })
}

/// A walled lane along either axis, whose only way out is near a word's edge or the grid's.
pub(crate) fn corridor() -> impl Strategy<Value = Meteor> {
    let lengths =
        select(&[60, 61, 62, 63, 64, 65, 126, 127, 128, 129, 191, 192, 255, 256, 299, 300]);
    (lengths, 0..=12u32, any::<bool>()).prop_flat_map(|(length, spare, along_y)| {
        races(length, 4, 8).prop_map(move |holes| {
            let wall = (0..=length).map(|x| (x, 6, 0));
            let strikes = carpet(length, 4, length + spare).chain(wall).chain(holes);
            Meteor::new(strikes.map(|(x, y, t)| if along_y { (y, x, t) } else { (x, y, t) }))
        })
    })
}

/// The whole grid, doomed at `time`, in as many strikes as are allowed.
pub(crate) fn flood(time: u32) -> Meteor {
    let later = (0..).map(|index| (index % 301, index / 301, 1_000));
    Meteor::new(carpet(300, 300, time).chain(later).take(50_000))
}
