//! Commands with placeholders, such as `{source}`.

use std::ffi::{OsStr, OsString};

/// What the placeholders stand for.
pub(super) type Values<'a> = [(&'a str, &'a OsStr)];

/// A value is never searched for placeholders itself, so a file may have any name.
pub(super) fn fill(word: &str, values: &Values<'_>) -> OsString {
    let mut pieces = word.split('{');
    let mut filled = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let known = piece.split_once('}').and_then(|(placeholder, rest)| {
            let (_, value) = values.iter().find(|(name, _)| *name == placeholder)?;
            Some([*value, rest.as_ref()])
        });
        filled.extend(known.unwrap_or(["{".as_ref(), piece.as_ref()]));
    }
    filled
}
