//! The groups of the suite's inputs that a mark is made of.

use super::Generate;

#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub(crate) name: &'static str,
    /// Those of a suite with no heavy shapes add up to 100.
    pub(crate) weight: u32,
    pub(crate) shapes: &'static [&'static str],
}

impl Group {
    pub(crate) const SAMPLE: Self = Self::new("sample", 5, &[]);
    const SMALL: Self = Self::new("small cases", 25, &["plain", "tiny"]);
    const FULL_SIZE: Self = Self::new("full size", 25, &[]);
    /// A fifth of the whole.
    pub(super) const HEAVY: Self = Self::new("worst cases", 25, &[]);

    pub(crate) const fn new(name: &'static str, weight: u32, shapes: &'static [&str]) -> Self {
        Self { name, weight, shapes }
    }

    /// In the order in which they are run.
    pub(crate) fn all<C: Generate>() -> impl Iterator<Item = Self> {
        let corners = C::CORNER_GROUPS.iter().copied();
        [Self::SAMPLE, Self::SMALL].into_iter().chain(corners).chain([Self::FULL_SIZE, Self::HEAVY])
    }

    pub(super) fn of_shape<C: Generate>(name: &str) -> Self {
        Self::all::<C>().find(|group| group.shapes.contains(&name)).unwrap_or(Self::FULL_SIZE)
    }
}
