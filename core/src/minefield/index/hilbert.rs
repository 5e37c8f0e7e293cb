//! An order for the points of a tile, in which any run lies close together.

use crate::memory::Slots;
use crate::minefield::point::Point;
use crate::table::table;

/// A tile is two to this power centimetres each way. Smaller ones would follow a point's reach more
/// closely, but each strip of them costs a search, and two wide blocks where its points begin and end.
pub(super) const TILE_BITS: u32 = 6;

/// For each 4 cm cell of a tile, row by row, its place along a Hilbert curve. The curve runs from
/// the bottom left to the top left, and so on into the tile above.
static CELLS: [u8; 256] = table!(0, |cell| place_on_curve(cell % 16, cell / 16));

/// A different number for each point of a tile, of twice [`TILE_BITS`].
pub(crate) fn place_in_tile(Point { x, y }: Point) -> u32 {
    let cell = CELLS.at((y.0 / 4 % 16 * 16 + x.0 / 4 % 16) as usize);
    u32::from(cell) * 16 + y.0 % 4 * 4 + x.0 % 4
}

/// The curve visits the quarters anticlockwise. Each holds a smaller curve, and the first and the
/// last are mirrored in a diagonal so that the ends meet.
const fn place_on_curve(mut x: u32, mut y: u32) -> u8 {
    let (mut place, mut half) = (0, 8);
    while half > 0 {
        let (right, up) = (x % half, y % half);
        let quarter;
        (quarter, x, y) = match (x >= half, y >= half) {
            (false, false) => (0, up, right),
            (true, false) => (1, right, up),
            (true, true) => (2, right, up),
            (false, true) => (3, half - 1 - up, half - 1 - right),
        };
        (place, half) = (4 * place + quarter, half / 2);
    }
    place
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_steps_from_cell_to_cell_and_on_to_the_next_tile() {
        let mut cells: Vec<_> = (0..256).map(|cell| (cell % 16, cell / 16)).collect();
        cells.sort_by_key(|&(x, y)| place_on_curve(x, y));
        assert_eq!((cells[0], cells[255]), ((0, 0), (0, 15)));
        assert!(cells.windows(2).all(|c| c[0].0.abs_diff(c[1].0) + c[0].1.abs_diff(c[1].1) == 1));
    }

    #[test]
    fn each_point_of_a_tile_has_a_place_of_its_own() {
        let point = |i: u32| Point::from_centimetres(64 + i % 64, 192 + i / 64);
        let mut places: Vec<_> = (0..4096).map(point).map(place_in_tile).collect();
        places.sort();
        assert!(places.into_iter().eq(0..1 << (2 * TILE_BITS)));
    }
}
