//! Pictures of a case. A problem works out what there is to see, and draws it with the parts in
//! [`text`] and [`vector`].

pub(crate) mod area;
pub(crate) mod text;
pub(crate) mod trail;
pub(crate) mod vector;

use sidestep_core::{Seconds, Word};

use crate::route::Explored;
use crate::trip::{OffField, Trip};

/// A case that can be solved and drawn.
pub(crate) trait Draw {
    /// The problem's own kind of trip.
    type Trip;

    /// What the user's `trip` is in this case.
    fn trip<'t>(&self, trip: &'t Trip) -> Result<Self::Trip, OffField<'t>>;

    /// The last second that a picture can be frozen at, if the problem has a clock.
    fn last_second(&self) -> Option<Seconds>;

    /// The whole story, or how things stand in the `frozen` second.
    fn picture(
        &self,
        trip: Self::Trip,
        frozen: Option<Seconds>,
        buffer: &mut [Word],
    ) -> Explored<Picture>;
}

pub(crate) struct Picture {
    pub(crate) caption: Caption,
    pub(crate) chart: text::Chart,
    pub(crate) sheet: vector::sheet::Sheet,
}

/// The words above a picture.
pub(crate) struct Caption {
    /// The problem and the judge's line.
    pub(crate) title: String,
    /// Where and when the walk begins and ends, unless that is as in the statement.
    pub(crate) trip: Option<String>,
    /// What happens, in a sentence.
    pub(crate) summary: String,
    pub(crate) is_won: bool,
}
