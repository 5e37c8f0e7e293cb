//! A plot's area and its numbered axes.

use std::ops::RangeInclusive;

use svg::Node;
use svg::node::element::{Group, SVG};

use super::palette::{GROUND, MUTED, RULE};
use super::shape::{Spot, centred_text, rectangle, segments, short, text};

/// The least distance between numbers on an axis, in pixels.
const TICK_SPACING: f64 = 40.0;

pub(crate) struct Axis {
    pub(crate) name: &'static str,
    pub(crate) values: RangeInclusive<u32>,
    /// Pixels for each unit.
    pub(crate) scale: f64,
    /// Pixels beyond the first and last values.
    pub(crate) margin: f64,
}

impl Axis {
    pub(crate) fn length(&self) -> f64 {
        self.offset(f64::from(*self.values.end())) + self.margin
    }

    pub(crate) fn offset(&self, value: f64) -> f64 {
        self.margin + (value - f64::from(*self.values.start())) * self.scale
    }

    /// Round values, and the last.
    pub(crate) fn ticks(&self) -> impl Iterator<Item = u32> {
        let (scale, first, last) = (self.scale, *self.values.start(), *self.values.end());
        let has_room = move |units: u32| f64::from(units) * scale >= TICK_SPACING;
        let mut steps = (0..5).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u32.pow(power)));
        let step = steps.find(|&step| has_room(step)).unwrap_or(u32::MAX);
        let round = self.values.clone().filter(move |value| value % step == 0);
        let is_clear =
            move |&value: &u32| value < last && (value == first || has_room(last - value));
        round.filter(is_clear).chain([last])
    }

    /// The same, and the first.
    pub(crate) fn ticks_from_first(&self) -> impl Iterator<Item = u32> {
        let (scale, first) = (self.scale, *self.values.start());
        let is_clear = move |value: &u32| f64::from(value - first) * scale >= TICK_SPACING;
        [first].into_iter().chain(self.ticks().filter(is_clear))
    }
}

pub(crate) struct Frame {
    pub(crate) across: Axis,
    pub(crate) upright: Axis,
    pub(crate) runs_down: bool,
}

impl Frame {
    pub(crate) fn width(&self) -> f64 {
        self.across.length()
    }

    pub(crate) fn height(&self) -> f64 {
        self.upright.length()
    }

    pub(crate) fn spot(&self, across: f64, upright: f64) -> Spot {
        let offset = self.upright.offset(upright);
        let y = if self.runs_down { offset } else { self.height() - offset };
        Spot { x: self.across.offset(across), y }
    }

    /// Cuts `shape` off at the edge of the area, as a nested viewport does.
    pub(crate) fn clip(&self, shape: impl Node) -> SVG {
        SVG::new().set("width", short(self.width())).set("height", short(self.height())).add(shape)
    }

    /// Puts ground under `plot`, and axes around it.
    pub(crate) fn around(&self, plot: Group) -> Group {
        let area = |fill| rectangle(Spot::ZERO, self.width(), self.height(), fill);
        let border = area("none").set("stroke", RULE);
        Group::new().add(area(GROUND)).add(border).add(plot).add(self.axes())
    }

    /// The axes meet at the origin's corner.
    fn axes(&self) -> Group {
        let (edge, outward) = if self.runs_down { (0.0, -1.0) } else { (self.height(), 1.0) };
        let mut labels = Group::new().set("fill", MUTED);
        let mut ticks = Vec::new();
        for value in self.across.ticks() {
            let spot = Spot { y: edge, ..self.spot(value.into(), 0.0) };
            ticks.push([spot, spot.moved(0.0, 4.0 * outward)]);
            labels = labels.add(centred_text(spot.moved(0.0, 14.0 * outward), 12.0, value));
        }
        for value in self.upright.ticks() {
            let spot = Spot { x: 0.0, ..self.spot(0.0, value.into()) };
            ticks.push([spot, spot.moved(-4.0, 0.0)]);
            labels = labels.add(text(spot.moved(-8.0, 0.0), 12.0, value).set("text-anchor", "end"));
        }
        let beside = Spot { x: self.width() / 2.0, y: edge + 32.0 * outward };
        let turned = Spot { x: -self.height() / 2.0, y: -52.0 };
        labels
            .add(segments(ticks, 1.0, MUTED))
            .add(centred_text(beside, 13.0, self.across.name))
            .add(centred_text(turned, 13.0, self.upright.name).set("transform", "rotate(-90)"))
    }
}
