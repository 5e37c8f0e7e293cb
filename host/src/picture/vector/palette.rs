//! Colours. They are set against the picture's own background, so no page theme affects them.

pub(super) const PAPER: &str = "#f6f8fa";
pub(super) const GROUND: &str = "#fff";
pub(super) const INK: &str = "#1f2328";
pub(super) const MUTED: &str = "#59636e";
pub(super) const RULE: &str = "#d1d9e0";
pub(super) const ROUTE: &str = "#0969da";
pub(super) const REACHED: &str = "#b6e3ff";
pub(super) const WALKER: &str = "#8250df";
pub(super) const GOAL: &str = "#1a7f37";
pub(super) const DANGER: &str = "#cf222e";
pub(super) const UNDER_FIRE: &str = "#ffb3ad";
pub(super) const ASH: &str = "#9aa1a9";
/// From the soonest destroyed to the latest.
pub(super) const HEAT: [&str; 4] = ["#f7845e", "#fbab6b", "#fdd08e", "#feedc2"];
