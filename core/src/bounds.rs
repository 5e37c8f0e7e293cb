//! The named values of a case, and the ranges that they may take.

use core::fmt;

use crate::wording::{Sink, Wording, display};

/// A value in a problem's input, or in a trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
// A byte that is stored and then copied with its padding stalls a desktop processor, and the parser
// would do that for every value.
#[repr(u32)]
pub enum Field {
    /// Minefield's `w`.
    Width,
    /// Minefield's `h`.
    Height,
    /// Minefield's `n`.
    PointCount,
    /// A safe point's `x`.
    PointX,
    /// A safe point's `y`.
    PointY,
    /// Minefield's `d`.
    WalkLimit,
    /// Meteor's `M`.
    StrikeCount,
    /// A strike's `x`.
    StrikeX,
    /// A strike's `y`.
    StrikeY,
    /// A strike's `t`.
    StrikeTime,
    /// Escape's `m`.
    GoalX,
    /// Escape's `n`.
    GoalY,
    /// Escape's `k`.
    CastleCount,
    /// Escape's `d`.
    Energy,
    /// A castle's `c`.
    Direction,
    /// A castle's `t`.
    Period,
    /// A castle's `v`.
    Speed,
    /// A castle's `x`.
    CastleX,
    /// A castle's `y`.
    CastleY,
    /// The `x` of a trip's start in Minefield.
    StartPointX,
    /// The `y` of a trip's start in Minefield.
    StartPointY,
    /// The `x` of a trip's goal in Minefield.
    GoalPointX,
    /// The `y` of a trip's goal in Minefield.
    GoalPointY,
    /// The `x` of a trip's start in Meteor or Escape.
    StartCellX,
    /// The `y` of a trip's start in Meteor or Escape.
    StartCellY,
    /// The `x` of a trip's goal in Escape.
    GoalCellX,
    /// The `y` of a trip's goal in Escape.
    GoalCellY,
    /// The time at which a trip starts.
    StartTime,
}

impl Field {
    /// Whether the value is written in metres with two decimals, and held in centimetres.
    pub(crate) const fn has_decimals(self) -> bool {
        matches!(
            self,
            Self::PointX
                | Self::PointY
                | Self::WalkLimit
                | Self::StartPointX
                | Self::StartPointY
                | Self::GoalPointX
                | Self::GoalPointY
        )
    }

    pub(crate) const fn up_to(self, max: u32) -> Allowed {
        self.between(0, max)
    }

    pub(crate) const fn between(self, min: u32, max: u32) -> Allowed {
        Allowed { field: self, min, max }
    }
}

impl Wording for Field {
    fn write_to(&self, sink: &mut impl Sink) {
        sink.put(match self {
            Self::Width => "width w",
            Self::Height => "height h",
            Self::PointCount => "point count n",
            Self::PointX => "point x",
            Self::PointY => "point y",
            Self::WalkLimit => "walk limit d",
            Self::StrikeCount => "strike count M",
            Self::StrikeX => "strike x",
            Self::StrikeY => "strike y",
            Self::StrikeTime => "strike time t",
            Self::GoalX => "field size m",
            Self::GoalY => "field size n",
            Self::CastleCount => "castle count k",
            Self::Energy => "energy d",
            Self::Direction => "direction c",
            Self::Period => "period t",
            Self::Speed => "speed v",
            Self::CastleX => "castle x",
            Self::CastleY => "castle y",
            Self::StartPointX | Self::StartCellX => "start x",
            Self::StartPointY | Self::StartCellY => "start y",
            Self::GoalPointX | Self::GoalCellX => "goal x",
            Self::GoalPointY | Self::GoalCellY => "goal y",
            Self::StartTime => "start time",
        });
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

/// What a field may hold. Minefield's coordinates and limit count in centimetres. A direction is
/// one of four letters, and its range is that of their ASCII codes, from `E` to `W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Allowed {
    /// The field.
    pub field: Field,
    /// Its least value.
    pub min: u32,
    /// Its greatest value.
    pub max: u32,
}

impl Allowed {
    #[inline]
    pub(crate) fn check(self, found: u32) -> Result<u32, OutOfRange> {
        if (self.min..=self.max).contains(&found) {
            Ok(found)
        } else {
            Err(OutOfRange { allowed: self, found })
        }
    }
}

impl Wording for Allowed {
    fn write_to(&self, sink: &mut impl Sink) {
        let Self { field, min, max } = *self;
        match field {
            Field::Direction => sink.put("N, S, E or W"),
            Field::WalkLimit => sink.put("a number from 0 up, with at most two decimals"),
            // The sides of a minefield are whole metres.
            _ if field.has_decimals() => {
                sink.put("a number from 0 to ").put(max / 100).put(", with at most two decimals")
            }
            _ => sink.put("a whole number from ").put(min).put(" to ").put(max),
        };
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

/// A value that the typed API refused. The case is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct OutOfRange {
    /// The field and its range.
    pub allowed: Allowed,
    /// The value given, in the range's unit.
    pub found: u32,
}

impl Wording for OutOfRange {
    fn write_to(&self, sink: &mut impl Sink) {
        let Self { allowed, found } = *self;
        sink.put(allowed.field);
        if allowed.field == Field::Direction {
            sink.put(": expected ").put(allowed);
        } else {
            let unit = if allowed.field.has_decimals() { " cm" } else { "" };
            let parts = [
                (": found ", found, unit),
                (", expected ", allowed.min, ""),
                (" to ", allowed.max, unit),
            ];
            for (words, number, unit) in parts {
                sink.put(words).put(number).put(unit);
            }
        }
    }
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

impl core::error::Error for OutOfRange {}
