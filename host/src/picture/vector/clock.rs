//! Playing a case's seconds in a loop, or stopping at one of them.

use std::fmt::Display;

use sidestep_core::Seconds;
use svg::node::element::{Animate, Group};

use super::frame::Axis;
use super::palette::{MUTED, RULE, WALKER};
use super::shape::{Spot, centred_text, disc, polyline, short, text};

/// Real seconds: for one of the case's, for the most that all of them may take, and for the rest
/// at each end of the loop.
const TICK: f64 = 0.9;
const LONGEST_PLAY: f64 = 30.0;
const REST: f64 = 1.2;
/// Up to this many seconds, things stop at each whole second, since only then do the rules apply.
const MOST_STOPS: u32 = 60;
/// The share of a second spent stopped.
const STOP: f64 = 0.55;

/// Its seconds are the case's, so they need not start at 0.
pub(crate) struct Clock {
    pub(crate) first: u32,
    pub(crate) last: u32,
    pub(crate) frozen: Option<Seconds>,
}

impl Clock {
    /// Runs for at least a second, and takes in the `frozen` one.
    pub(crate) fn new(from: Seconds, to: Seconds, frozen: Option<Seconds>) -> Self {
        let Seconds(shown) = frozen.unwrap_or(from);
        let first = from.0.min(shown);
        Self { first, last: to.0.max(first + 1).max(shown), frozen }
    }

    fn span(&self) -> u32 {
        self.last - self.first
    }

    /// The second that the picture shows before any animation.
    pub(crate) fn first_shown(&self) -> Seconds {
        self.frozen.unwrap_or(Seconds(self.first))
    }

    /// Moves an attribute through one value for each of its seconds, and leaves it at the last.
    pub(crate) fn follow(&self, attribute: &str, values: impl Iterator<Item = f64>) -> Animate {
        let stops: &[f64] = if self.span() <= MOST_STOPS { &[0.0, STOP] } else { &[0.0] };
        let frames = values.zip(self.first..=self.last).flat_map(|(value, second)| {
            stops.iter().map(move |stop| (f64::from(second) + stop, short(value)))
        });
        self.animate(attribute, &frames.collect::<Vec<_>>())
    }

    /// Like [`Self::follow`], for a value that changes at a steady `rate`, `from` what it is at
    /// time 0 `until` a second.
    pub(crate) fn ramp(&self, attribute: &str, from: f64, rate: f64, until: u32) -> Animate {
        let end = until.clamp(self.first, self.last);
        let value = |second: u32| from + rate * f64::from(second.min(until));
        if self.span() <= MOST_STOPS {
            return self.follow(attribute, (self.first..=end).map(value));
        }
        self.animate(attribute, &[self.first, end].map(|time| (time.into(), short(value(time)))))
    }

    /// Changes an attribute at once.
    pub(crate) fn switch(&self, attribute: &str, from: &str, to: &str, second: u32) -> Animate {
        self.animate(attribute, &[(self.first.into(), from), (second.into(), to)])
            .set("calcMode", "discrete")
    }

    /// A time line with a knob.
    pub(crate) fn bar(&self, width: f64) -> Group {
        let scale = width / f64::from(self.span());
        let axis =
            Axis { name: "time, in seconds", values: self.first..=self.last, scale, margin: 0.0 };
        let at = |second: u32| Spot { x: axis.offset(second.into()), y: 0.0 };
        let mut knob = disc(at(self.first_shown().0), 6.0, WALKER);
        if self.frozen.is_none() {
            knob = knob.add(self.ramp("cx", at(0).x, scale, self.last));
        }
        let bar = Group::new()
            .set("fill", MUTED)
            .add(text(Spot::ZERO.moved(-6.0, -20.0), 13.0, axis.name))
            .add(polyline([at(self.first), at(self.last)], 4.0, RULE));
        let number = |second| centred_text(at(second).moved(0.0, 18.0), 12.0, second);
        axis.ticks_from_first().map(number).fold(bar, Group::add).add(knob)
    }

    /// Takes values at times in the case's seconds, and holds the first and last through the rests.
    fn animate(&self, attribute: &str, frames: &[(f64, impl Display)]) -> Animate {
        let (first, span) = (f64::from(self.first), f64::from(self.span()));
        let tick = TICK.min(LONGEST_PLAY / span);
        let duration = span * tick + 2.0 * REST;
        let share = |second: f64| format!("{:.5}", (REST + (second - first) * tick) / duration);
        let opening = frames.first().map(|(_, value)| ("0".to_owned(), value));
        let closing = frames.last().map(|(_, value)| ("1".to_owned(), value));
        let middle = frames.iter().map(|(second, value)| (share(*second), value));
        let all = opening.into_iter().chain(middle).chain(closing);
        let (times, values): (Vec<_>, Vec<_>) =
            all.map(|(time, value)| (time, value.to_string())).unzip();
        Animate::new()
            .set("attributeName", attribute)
            .set("dur", format!("{duration:.1}s"))
            .set("repeatCount", "indefinite")
            .set("keyTimes", times.join(";"))
            .set("values", values.join(";"))
    }
}
