//! An image's figures, as a table or as JSON.

use serde::Serialize;

use crate::board::Image;
use crate::failure::Outcome;
use crate::output;
use crate::stack::{Bound, Link, NoBound};
use crate::terminal::printable;

/// The figures that need nothing to run, in bytes.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Sizes {
    pub(super) flash: i64,
    pub(super) static_ram: i64,
    pub(super) stack_bound: Option<i64>,
}

impl Sizes {
    pub(super) fn of(image: &Image, bound: Option<&Bound>) -> Self {
        Self {
            flash: signed(image.flash.0),
            static_ram: signed(image.static_ram.0),
            stack_bound: bound.map(|bound| signed(bound.bytes)),
        }
    }

    pub(super) fn less(self, old: Self) -> Self {
        Self {
            flash: self.flash - old.flash,
            static_ram: self.static_ram - old.static_ram,
            stack_bound: self.stack_bound.zip(old.stack_bound).map(|(new, old)| new - old),
        }
    }
}

pub(super) fn signed(bytes: impl TryInto<i64>) -> i64 {
    bytes.try_into().unwrap_or(i64::MAX)
}

#[derive(Serialize)]
pub(super) struct Report<'a> {
    #[serde(flatten)]
    pub(super) sizes: Sizes,
    /// Unknown for an image that nothing runs.
    pub(super) peak_stack: Option<i64>,
    /// The RAM that is left, if the image runs and shows how much it has.
    pub(super) headroom: Option<i64>,
    /// Statics, and the peak stack or else the whole image's bound.
    #[serde(skip)]
    pub(super) ram: Option<i64>,
    pub(super) stack_chain: Option<&'a [Link]>,
    pub(super) stack_reason: Option<&'a NoBound>,
    pub(super) assumptions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) baseline: Option<Sizes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) change: Option<Sizes>,
}

impl Report<'_> {
    pub(super) fn print(&self) -> Outcome {
        let Self { sizes, change, .. } = self;
        let rows = [
            ("flash", Some(sizes.flash), change.map(|change| change.flash)),
            ("static RAM", Some(sizes.static_ram), change.map(|change| change.static_ram)),
            ("stack bound", sizes.stack_bound, change.and_then(|change| change.stack_bound)),
            ("peak stack", self.peak_stack, None),
            ("RAM in all", self.ram, None),
            ("headroom", self.headroom, None),
        ];
        for (label, bytes, change) in rows {
            let Some(bytes) = bytes else { continue };
            let change = change
                .map_or(String::new(), |change| format!(" {change:>+8} bytes from the baseline"));
            output::line(format_args!(
                "{label:<11}{bytes:>8} bytes {:>7.1} KiB{change}",
                bytes as f64 / 1024.0
            ))?;
        }
        if self.baseline.is_some_and(|old| old.stack_bound.is_none()) && sizes.stack_bound.is_some()
        {
            output::line("\nThe baseline has no stack bound to compare with.")?;
        }
        if let Some(reason) = self.stack_reason {
            output::line(format_args!(
                "\nno stack bound: {}\nhint: {}",
                printable(&reason.to_string()),
                reason.hint()
            ))?;
        }
        if let Some(chain) = self.stack_chain {
            output::line("\nThe calls that reach the bound, with the bytes of each:")?;
            chain.iter().try_for_each(print_link)?;
        }
        if !self.assumptions.is_empty() {
            output::line("\nAssumed, and not checked:")?;
        }
        self.assumptions
            .iter()
            .try_for_each(|statement| output::line(format_args!("  {}", printable(statement))))
    }
}

fn print_link(Link { function, bytes, times, interrupt }: &Link) -> Outcome {
    if let Some(bytes) = interrupt {
        output::line(format_args!("{bytes:>8}  (an interrupt)"))?;
    }
    let (bytes, function) = (bytes - interrupt.unwrap_or(0), printable(function));
    match times {
        1 => output::line(format_args!("{bytes:>8}  {function}")),
        _ => output::line(format_args!("{bytes:>8}  {function}, {times} times")),
    }
}
