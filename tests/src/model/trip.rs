//! A trip of any problem, which goes beside a case's text.

use sidestep_core::text::Reader;
use sidestep_core::{Case, Word, escape, meteor, minefield};

/// A trip that a case has in place of the statement's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnTrip {
    /// Of a Minefield case.
    Minefield(minefield::Trip),
    /// Of a Meteor case.
    Meteor(meteor::Trip),
    /// Of an Escape case.
    Escape(escape::Trip),
}

/// The reader's next case, on `trip`. Panics if there is none, or if it refuses the trip.
pub fn read_case<'w>(
    reader: &mut Reader<&[u8]>,
    trip: Option<OwnTrip>,
    buffer: &'w mut [Word],
) -> Case<'w> {
    if let Some(OwnTrip::Meteor(trip)) = trip {
        reader.set_meteor_trip(trip).expect("a valid trip");
    }
    let mut case = reader.next_case(buffer).expect("clean text").expect("a case");
    let outcome = match (&mut case, trip) {
        (Case::Minefield(case), Some(OwnTrip::Minefield(trip))) => case.set_trip(trip),
        (Case::Escape(case), Some(OwnTrip::Escape(trip))) => case.set_trip(trip),
        (Case::Meteor(_), Some(OwnTrip::Meteor(_))) | (_, None) => Ok(()),
        _ => panic!("the trip is of another problem"),
    };
    outcome.expect("a valid trip");
    case
}
