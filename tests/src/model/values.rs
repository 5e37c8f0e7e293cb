//! Splitting clean text into values.

use std::iter::Peekable;
use std::str::SplitAsciiWhitespace;

/// The values of a clean text that are still to be taken.
pub struct Values<'t>(Peekable<SplitAsciiWhitespace<'t>>);

impl<'t> Values<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self(text.split_ascii_whitespace().peekable())
    }

    pub(super) fn has_case(&mut self) -> bool {
        self.0.peek().is_some_and(|word| *word != "*")
    }

    pub(super) fn word(&mut self) -> &'t str {
        self.0.next().expect("the case is complete")
    }

    pub(super) fn whole(&mut self) -> u32 {
        self.word().parse().expect("a whole number")
    }

    pub(super) fn hundredths(&mut self) -> u32 {
        let parts = self.word().split_once('.').filter(|(_, decimals)| decimals.len() == 2);
        let (whole, decimals) = parts.expect("two decimals");
        let value: u128 = format!("{whole}{decimals}").parse().expect("a number");
        // Like the reader's, a limit saturates far past any walk.
        value.try_into().unwrap_or(u32::MAX)
    }
}
