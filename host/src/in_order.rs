//! A reorder buffer.

use std::collections::VecDeque;

/// Takes items numbered from 0 in any order, and gives them back by number.
pub(crate) struct InOrder<T> {
    /// The number of the first slot.
    due: u64,
    slots: VecDeque<Option<T>>,
}

impl<T> InOrder<T> {
    pub(crate) fn new() -> Self {
        Self { due: 0, slots: VecDeque::new() }
    }

    /// How many must be given back before this one.
    pub(crate) fn ahead_of(&self, number: u64) -> usize {
        (number - self.due) as usize
    }

    /// Counts this item as given back, if it is due and none waits. That spares storing it.
    pub(crate) fn let_through(&mut self, number: u64) -> bool {
        let is_next = number == self.due && self.slots.is_empty();
        self.due += u64::from(is_next);
        is_next
    }

    pub(crate) fn insert(&mut self, number: u64, item: T) {
        let slot = self.ahead_of(number);
        self.slots.resize_with(self.slots.len().max(slot + 1), || None);
        self.slots[slot] = Some(item);
    }

    /// The item that is due, if it has come.
    pub(crate) fn pop(&mut self) -> Option<T> {
        let item = self.slots.pop_front_if(|slot| slot.is_some())?;
        self.due += 1;
        item
    }

    /// The items that have come and are not yet given back, by number.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_waits_for_all_before_it() {
        let mut items = InOrder::new();
        let after_each = [2, 0, 3, 1, 4].map(|number| {
            items.insert(number, number);
            std::iter::from_fn(|| items.pop()).collect::<Vec<_>>()
        });
        assert_eq!(after_each, [vec![], vec![0], vec![], vec![1, 2, 3], vec![4]]);
        assert_eq!(items.ahead_of(7), 2);
    }

    #[test]
    fn only_the_due_item_is_let_through_and_only_if_none_waits() {
        let mut items = InOrder::new();
        assert_eq!([1, 0, 1].map(|number| items.let_through(number)), [false, true, true]);
        items.insert(3, ());
        assert!(!items.let_through(2));
    }
}
