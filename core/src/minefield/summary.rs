//! What a case holds beside its buffer.

use super::point::Packed;
use super::{Centimetres, Metres, POINT_COUNT, Point, Trip};
use crate::{Field, OutOfRange, Word};

/// The buffer starts with the listed points, as far as they fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// Packed, since a small chip has several copies of this on its stack.
    pub(super) corner: Packed,
    pub(super) ends: [Packed; 2],
    pub(crate) limit: Centimetres,
    pub(crate) points: u32,
}

impl Summary {
    /// For sides within the statement's bounds. The limit starts at 0, as a text gives it last.
    pub(crate) fn new(width: Metres, height: Metres) -> Self {
        let corner = Packed::new(Point::from_centimetres(width.0 * 100, height.0 * 100));
        Self {
            corner,
            ends: [Packed::new(Point::ORIGIN), corner],
            limit: Centimetres(0),
            points: 0,
        }
    }

    pub(crate) fn corner(&self) -> Point {
        self.corner.unpack()
    }

    pub(super) fn trip(&self) -> Trip {
        let [start, goal] = self.ends;
        Trip { start: start.unpack(), goal: goal.unpack() }
    }

    pub(super) fn set_trip(&mut self, trip: Trip) -> Result<(), OutOfRange> {
        Field::StartPointX.up_to(self.corner().x.0).check(trip.start.x.0)?;
        Field::StartPointY.up_to(self.corner().y.0).check(trip.start.y.0)?;
        Field::GoalPointX.up_to(self.corner().x.0).check(trip.goal.x.0)?;
        Field::GoalPointY.up_to(self.corner().y.0).check(trip.goal.y.0)?;
        self.ends = [trip.start, trip.goal].map(Packed::new);
        Ok(())
    }

    pub(crate) fn add(&mut self, buffer: &mut [Word], point: Point) -> Result<(), OutOfRange> {
        POINT_COUNT.check(self.points + 1)?;
        Field::PointX.up_to(self.corner().x.0).check(point.x.0)?;
        Field::PointY.up_to(self.corner().y.0).check(point.y.0)?;
        self.add_valid(buffer, point);
        Ok(())
    }

    pub(crate) fn add_valid(&mut self, buffer: &mut [Word], point: Point) {
        const LEN: usize = size_of::<Packed>();
        // Viewing the bytes as points would take a division by their length.
        let rest = bytemuck::must_cast_slice_mut(buffer).get_mut(self.points as usize * LEN..);
        if let Some(slot) = rest.and_then(<[u8]>::first_chunk_mut::<LEN>) {
            *slot = bytemuck::must_cast(Packed::new(point));
        }
        self.points += 1;
    }
}
