//! Points in order of the fewest strides to the goal.

/// Marks the first entry of a layer. Indices are under 2¹⁴.
pub(super) const STARTS_LAYER: u16 = 1 << 15;

/// The points that connect to the goal, where layer `k` holds those `k` strides from it. A stride
/// changes the layer by at most one, so a walk skips none. It yields the layers from the goal's
/// outward.
#[derive(Clone)]
pub(super) struct Layers<'w>(pub(super) &'w [u16]);

/// One layer's points.
#[derive(Clone, Copy)]
pub(super) struct Layer<'w>(&'w [u16]);

impl Layer<'_> {
    pub(super) fn len(self) -> usize {
        self.0.len()
    }

    pub(super) fn points(self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|entry| usize::from(entry & !STARTS_LAYER))
    }
}

impl Layers<'_> {
    /// The fewest strides from `point` to the goal, if it connects.
    pub(super) fn depth_of(&self, point: usize) -> Option<usize> {
        self.clone().position(|layer| layer.points().any(|member| member == point))
    }
}

impl<'w> Iterator for Layers<'w> {
    type Item = Layer<'w>;

    fn next(&mut self) -> Option<Layer<'w>> {
        let len = 1 + self.0.iter().skip(1).take_while(|&entry| entry & STARTS_LAYER == 0).count();
        let (layer, rest) = self.0.split_at_checked(len)?;
        self.0 = rest;
        Some(Layer(layer))
    }
}

impl DoubleEndedIterator for Layers<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let start = self.0.iter().rposition(|entry| entry & STARTS_LAYER != 0)?;
        let (rest, layer) = self.0.split_at_checked(start)?;
        self.0 = rest;
        Some(Layer(layer))
    }
}
