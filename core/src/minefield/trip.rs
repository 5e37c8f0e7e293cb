//! Where a walk begins and ends.

use super::Point;

/// A case's own start and goal. Both are safe whether listed or not. A corner of the field that is
/// neither is safe only if it is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Trip {
    /// Any point of the field.
    pub start: Point,
    /// Any point of the field.
    pub goal: Point,
}
