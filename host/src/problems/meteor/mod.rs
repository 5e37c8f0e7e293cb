//! Meteor Shower (POJ 3669).

pub(super) mod deep_case;
mod format;
mod mistakes;
mod model;
mod oracle;
mod package;
mod picture;
mod shapes;
mod shrink;

pub(crate) use model::Meteor;

impl super::Definition for Meteor {
    const TITLE: &str = "Meteor Shower";
    const SECONDS_ALLOWED: u64 = 1;
    const MEBIBYTES_ALLOWED: u64 = 64;
    const SAMPLE: &str = include_str!("sample.in");
    const PACKAGE: crate::package::Contents = package::CONTENTS;
}
