//! Turning one value's text into a number, in every spelling that is accepted.

use super::Cause;
use crate::{Allowed, Field};

/// The value of `text`, in hundredths where the field has decimals. A direction gives the code of
/// its capital letter.
pub(super) fn parse(text: &[u8], allowed: Allowed) -> Result<u32, Cause> {
    match (allowed.field, text) {
        (Field::Direction, [letter]) => match letter.to_ascii_uppercase() {
            capital @ (b'N' | b'S' | b'E' | b'W') => Ok(capital.into()),
            _ => Err(Cause::Malformed),
        },
        (Field::Direction, _) => Err(Cause::Malformed),
        _ => number(text, allowed),
    }
}

fn number(text: &[u8], allowed: Allowed) -> Result<u32, Cause> {
    let (negative, unsigned) = match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    };
    let value = magnitude(unsigned, allowed.field.has_decimals())
        .map_err(|cause| if text.contains(&b',') { Cause::Comma } else { cause })?;
    // `printf` writes a small negative number as -0.00, which is zero.
    if negative && value != 0 {
        return Err(Cause::Negative);
    }
    allowed.check(value).map_err(|_| Cause::OutOfRange)
}

/// Saturates: `u32::MAX` is over every upper bound, and as a limit it is longer than any walk.
fn magnitude(text: &[u8], has_decimals: bool) -> Result<u32, Cause> {
    let mut parts = text.splitn(2, |&byte| byte == b'.');
    let whole = append_digits(0, parts.next().unwrap_or_default())?;
    let (decimals, beyond) = match (parts.next(), has_decimals) {
        _ if text.is_empty() => return Err(Cause::Malformed),
        (None, false) => return Ok(whole),
        (None, true) => (*b"00", [].as_slice()),
        (Some(&[tenths]), true) => ([tenths, b'0'], [].as_slice()),
        (Some(&[tenths, hundredths, ref beyond @ ..]), true) => ([tenths, hundredths], beyond),
        _ => return Err(Cause::Malformed),
    };
    let value = append_digits(whole, &decimals)?;
    if append_digits(0, beyond)? == 0 { Ok(value) } else { Err(Cause::TooManyDecimals) }
}

fn append_digits(value: u32, digits: &[u8]) -> Result<u32, Cause> {
    digits.iter().try_fold(value, |value, byte| match byte.wrapping_sub(b'0') {
        digit @ 0..=9 => Ok(value.saturating_mul(10).saturating_add(digit.into())),
        _ => Err(Cause::Malformed),
    })
}
