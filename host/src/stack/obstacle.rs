//! Why there is no bound, and what the user can do about it.

use std::fmt;

/// Something in one function that leaves its stack unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    UnknownInstruction,
    VariableFrame,
    SwitchOfStacks,
    ComputedTarget,
    TargetOutsideImage,
    PointerWithNoTarget,
}

/// Why an image has no bound.
#[derive(Clone)]
pub(crate) enum NoBound {
    Architecture,
    Stripped,
    Overlays,
    NoEntry,
    /// Each with its function and address.
    Obstacles(Vec<(String, u32, Obstacle)>),
    /// Each function, and whether it calls the next through a pointer. The last calls the first.
    Recursion(Vec<(String, bool)>),
    /// The one entry for all traps, which can be interrupted.
    Reentry(String),
}

impl NoBound {
    pub(crate) fn hint(&self) -> &'static str {
        match self {
            Self::Architecture | Self::Overlays => "measure the stack on a board instead",
            Self::Stripped => "give the ELF file as it was linked, since symbols take no flash",
            Self::NoEntry => "name a function with --entry",
            Self::Obstacles(_) => {
                "if you know the most that a function takes, state it with --assume-stack FUNCTION=SIZE"
            }
            Self::Recursion(cycle) if cycle.iter().any(|(_, by_pointer)| *by_pointer) => {
                "say where pointers lead with --assume-targets or --assume-callers, or give --assume-depth"
            }
            Self::Recursion(_) => {
                "if you know how deep it goes, state that with --assume-depth FUNCTION=N"
            }
            Self::Reentry(_) => "if traps never nest, give --assume-no-nesting",
        }
    }
}

impl serde::Serialize for NoBound {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::UnknownInstruction => "has an instruction that is not understood",
            Self::VariableFrame => "has a frame of varying size, as from alloca,",
            Self::SwitchOfStacks => "switches to another stack",
            Self::ComputedTarget => "goes to an address that it computes",
            Self::TargetOutsideImage => "goes to code that is not in the image",
            Self::PointerWithNoTarget => "calls through a pointer that leads to no known function",
        })
    }
}

impl fmt::Display for NoBound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: usize = 8;
        match self {
            Self::Architecture => f.write_str("the code is not little-endian Thumb or RV32"),
            Self::Stripped => f.write_str("the image is stripped of its symbols"),
            Self::Overlays => f.write_str("two sections of code have the same addresses"),
            Self::NoEntry => f.write_str("the image does not show where to start"),
            Self::Obstacles(obstacles) => {
                let said = |(function, at, obstacle): &(String, u32, Obstacle)| {
                    format!("`{function}` {obstacle} at {at:#x}")
                };
                let listed: Vec<_> = obstacles.iter().take(MOST_LISTED).map(said).collect();
                f.write_str(&listed.join("; "))?;
                match obstacles.len() - listed.len() {
                    0 => Ok(()),
                    more => write!(f, "; and {more} more"),
                }
            }
            Self::Recursion(cycle) => {
                f.write_str("recursion: ")?;
                for (place, (function, by_pointer)) in cycle.iter().enumerate() {
                    let verb = if *by_pointer { "may call, through a pointer," } else { "calls" };
                    write!(f, "`{function}`{} {verb} ", if place == 0 { "" } else { ", which" })?;
                }
                cycle.first().map_or(Ok(()), |(first, _)| write!(f, "`{first}`"))
            }
            Self::Reentry(entry) => {
                write!(
                    f,
                    "`{entry}` takes every trap and enables interrupts, so it may nest on itself"
                )
            }
        }
    }
}
