//! Escape (HDU 3533).

pub(super) mod deep_case;
mod format;
mod mistakes;
mod model;
mod oracle;
mod package;
mod picture;
mod shapes;
mod shrink;

pub(crate) use model::Escape;

impl super::Definition for Escape {
    const TITLE: &str = "Escape";
    const SECONDS_ALLOWED: u64 = 10;
    const MEBIBYTES_ALLOWED: u64 = 32;
    const SAMPLE: &str = include_str!("sample.in");
    const PACKAGE: crate::package::Contents = package::CONTENTS;
}
