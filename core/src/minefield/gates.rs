//! Lower bounds on the walks through each point, which follow detours.
//!
//! Every walk passes through every layer. Where only a few of a layer's points lead on to the next,
//! they are a *gate*: the way to any point beyond it is at least the way to one of those points,
//! and a straight line from there.

use super::layers::{Layer, Layers};
use super::point::{Centimetres, Point};
use super::root::{self, BOUND_BITS};
use super::strips::Index;
use crate::memory::Slots;
use crate::pace::{Halt, Pace};

/// The most points in a gate. Each point beyond it is measured against all of them.
const GATE_WIDTH: usize = 32;

/// The bound of a point that is on no walk within the limit.
pub(super) const USELESS: u32 = u32::MAX;

type Gate = heapless::Vec<u16, GATE_WIDTH, u8>;

/// For each point, a lower bound on the way between it and one end of the walk. No walk is over
/// 2²¹ cm, so with [`BOUND_BITS`] after the point they fit in 31 bits.
pub(super) struct Bounds<'a> {
    pub(super) index: &'a Index<'a>,
    pub(super) lengths: &'a mut [u32],
    pub(super) limit: Centimetres,
}

impl Bounds<'_> {
    /// Leaves [`USELESS`] for each point that is shown to be on no walk within the limit. The
    /// origin is in layer `depth`.
    pub(super) fn rule_out(
        mut self,
        layers: &Layers<'_>,
        depth: usize,
        pace: &mut Pace<'_>,
    ) -> Result<(), Halt> {
        let (origin, goal) = self.index.corners();
        self.lengths.fill(USELESS);
        for point in layers.clone().flat_map(Layer::points) {
            self.lengths
                .set(point, floor_length(Point::ORIGIN.to(self.index.point(point)).square()));
        }
        self.sweep(goal, &mut layers.clone(), 0, pace)?;
        // A walk need not visit the layers past the origin's, so they are no gates.
        let past_origin = layers.clone().count() - depth;
        self.sweep(origin, &mut layers.clone().rev(), past_origin, pace)
    }

    /// Replaces each bound with one from the other end, `source`, unless the two together pass
    /// the limit. The first `no_gates` layers are not used as gates.
    fn sweep(
        &mut self,
        source: usize,
        layers: &mut dyn Iterator<Item = Layer<'_>>,
        no_gates: usize,
        pace: &mut Pace<'_>,
    ) -> Result<(), Halt> {
        let limit = self.limit.0 << BOUND_BITS;
        let mut gate = None;
        let mut layers = layers.enumerate().peekable();
        while let Some((position, layer)) = layers.next() {
            let onward =
                layers.peek().map(|(_, next)| *next).filter(|next| next.len() <= GATE_WIDTH);
            let mut next_gate = (position >= no_gates).then(Gate::new);
            for point in layer.points() {
                let length = match &gate {
                    None => floor_length(self.square_between(source, point)),
                    Some(gate) => self.through(gate, point),
                };
                let is_useful = length.saturating_add(self.lengths.at(point)) <= limit;
                self.lengths.set(point, if is_useful { length } else { USELESS });
                if is_useful && onward.is_none_or(|next| self.touches(point, next)) {
                    next_gate.take_if(|gate| gate.push(point as u16).is_err());
                }
                pace.spend(
                    1 + gate.as_ref().map_or(0, |gate| gate.len()) + onward.map_or(0, Layer::len),
                )?;
            }
            gate = next_gate.or(gate);
        }
        Ok(())
    }

    fn touches(&self, point: usize, layer: Layer<'_>) -> bool {
        let point = self.index.point(point);
        layer.points().any(|other| point.to(self.index.point(other)).is_stride())
    }

    fn through(&self, gate: &Gate, point: usize) -> u32 {
        gate.iter().map(|&post| usize::from(post)).fold(USELESS, |best, post| {
            let (before, square) = (self.lengths.at(post), self.square_between(post, point));
            let room = u64::from(best.saturating_sub(before));
            if square << (2 * BOUND_BITS) < room * room {
                before + floor_length(square)
            } else {
                best
            }
        })
    }

    fn square_between(&self, from: usize, to: usize) -> u64 {
        self.index.point(from).to(self.index.point(to)).square()
    }
}

fn floor_length(square: u64) -> u32 {
    *root::bounds(square).start()
}
