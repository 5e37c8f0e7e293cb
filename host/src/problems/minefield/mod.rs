//! Minefield (UVa 11338). Its statement gives no limits, so these are our own.

pub(super) mod deep_case;
mod format;
mod mistakes;
mod model;
mod oracle;
mod package;
mod picture;
mod shapes;
mod shrink;

pub(crate) use model::{Minefield, walk_length};

impl super::Definition for Minefield {
    const TITLE: &str = "Minefield";
    const SECONDS_ALLOWED: u64 = 3;
    const MEBIBYTES_ALLOWED: u64 = 128;
    const SAMPLE: &str = include_str!("sample.in");
    const PACKAGE: crate::package::Contents = package::CONTENTS;
}
