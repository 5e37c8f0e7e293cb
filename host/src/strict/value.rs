//! The one way to write each value, and its bounds.

use std::fmt;
use std::ops::RangeInclusive;

use sidestep_core::Field;
use sidestep_core::minefield::Centimetres;

use crate::model::InMetres;

/// The longest value that the solvers read.
const MAX_VALUE_BYTES: usize = 64;

/// What one place in a line must hold. It displays as a description of that.
pub(super) struct Rule {
    pub(super) field: Field,
    form: Form,
}

enum Form {
    Whole(RangeInclusive<u32>),
    /// Metres with two decimals. The bounds are in centimetres, and `u32::MAX` stands for none.
    Metres(RangeInclusive<u32>),
    Direction,
}

/// What was made of a value's text.
pub(super) struct Reading {
    /// The number meant, if that is plain and within bounds, however it is spelled.
    pub(super) number: Option<u32>,
    /// Each completes a sentence that starts with the field's name.
    pub(super) complaints: Vec<&'static str>,
}

impl Rule {
    pub(super) fn whole(field: Field, bounds: RangeInclusive<u32>) -> Self {
        Self { field, form: Form::Whole(bounds) }
    }

    pub(super) fn metres(field: Field, centimetres: RangeInclusive<u32>) -> Self {
        Self { field, form: Form::Metres(centimetres) }
    }

    pub(super) fn direction() -> Self {
        Self { field: Field::Direction, form: Form::Direction }
    }

    pub(super) fn read(&self, text: &[u8]) -> Reading {
        match (&self.form, text) {
            _ if text.len() > MAX_VALUE_BYTES => Reading::refused("is too long"),
            (Form::Whole(bounds), _) => read_number(text, 0, bounds),
            (Form::Metres(bounds), _) => read_number(text, 2, bounds),
            (Form::Direction, b"N" | b"S" | b"E" | b"W") => {
                Reading { number: None, complaints: Vec::new() }
            }
            (Form::Direction, b"n" | b"s" | b"e" | b"w") => Reading::refused("is in lower case"),
            (Form::Direction, _) => Reading::refused("is not a direction"),
        }
    }
}

impl Reading {
    fn refused(complaint: &'static str) -> Self {
        Self { number: None, complaints: vec![complaint] }
    }
}

/// Reads a number in units of its last decimal place.
fn read_number(text: &[u8], places: usize, bounds: &RangeInclusive<u32>) -> Reading {
    let (sign, unsigned) = text.split_at(usize::from(matches!(text, [b'+' | b'-', ..])));
    let mut parts = unsigned.splitn(2, |&byte| byte == b'.');
    let (whole, fraction) = (parts.next().unwrap_or_default(), parts.next());
    let decimals = fraction.unwrap_or_default();
    if whole.is_empty() && decimals.is_empty()
        || !whole.iter().chain(decimals).all(u8::is_ascii_digit)
    {
        return Reading::refused("is not a number");
    }
    let digits = whole.iter().chain(decimals.iter().chain(b"00").take(places));
    let number = digits.fold(0_u32, |number, digit| {
        number.saturating_mul(10).saturating_add(u32::from(digit - b'0'))
    });
    if sign == b"-" && number > 0 {
        return Reading::refused("is negative");
    }
    let complaints = [
        (!sign.is_empty(), "has a sign"),
        (whole.is_empty(), "has no digit before its point"),
        (matches!(whole, [b'0', _, ..]), "has a leading zero"),
        (places == 0 && fraction.is_some(), "has a decimal point"),
        (places > 0 && decimals.len() != places, "does not have exactly two decimals"),
        (number < *bounds.start(), "is too small"),
        (number > *bounds.end(), "is too large"),
    ];
    Reading {
        number: bounds.contains(&number).then_some(number),
        complaints: complaints.into_iter().filter_map(|(holds, it)| holds.then_some(it)).collect(),
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metres = |&centimetres| InMetres(Centimetres(centimetres));
        match &self.form {
            Form::Whole(bounds) => {
                write!(f, "a whole number from {} to {}", bounds.start(), bounds.end())
            }
            Form::Metres(bounds) if *bounds.end() == u32::MAX => {
                write!(f, "a number from {} up", metres(bounds.start()))
            }
            Form::Metres(bounds) => {
                write!(f, "a number from {} to {}", metres(bounds.start()), metres(bounds.end()))
            }
            Form::Direction => f.write_str("N, S, E or W"),
        }
    }
}
