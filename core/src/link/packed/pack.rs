//! Turning the judge's text into the packed form, at the host's end.

use embedded_io::BufRead;

use super::number::{NumberWriter, length, zigzag};
use super::{CASTLE_ORDERS, DIRECTIONS, Entry, GROUP_ORDER, HEADER_ORDER};
use super::{MAX_BAND_BITS, MAX_ORDER, RUN_LENGTH_ORDER};
use crate::text::{ReadError, Reader};
use crate::{Case, Item, Word, meteor};

/// The length of the buffer that [`pack_next_case`] sorts in.
pub const PACKING_WORDS: usize = meteor::MAX_STRIKES as usize;

/// Reads the next case, and gives its packed form to `put` a byte at a time. Returns `false` at the
/// end of the input. Every item is kept. Takes O(n log n) time for n items.
///
/// ```
/// use sidestep_core::link::{PACKING_WORDS, pack_next_case};
/// use sidestep_core::{Problem, text::Reader};
///
/// let mut reader = Reader::new(Problem::Escape, "2 2 0 4\n".as_bytes());
/// let (mut buffer, mut packed) = (Box::new([0; PACKING_WORDS]), Vec::new());
/// while pack_next_case(&mut reader, &mut buffer, |byte| packed.push(byte))? {}
/// assert_eq!(packed, [0x85, 0x42, 0x20, 0x01]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`Reader::next_case`]. Nothing of a faulty case is put.
pub fn pack_next_case<R: BufRead>(
    reader: &mut Reader<R>,
    buffer: &mut [Word; PACKING_WORDS],
    put: impl FnMut(u8),
) -> Result<bool, ReadError<R::Error>> {
    let mut len = 0;
    let mut keep = |word: Word| {
        if let Some(slot) = buffer.get_mut(len) {
            (*slot, len) = (word, len + 1);
        }
    };
    let case = reader.next_case_with(&mut [], |item| match item {
        Item::Point(point) => keep(Entry::of_point(point, 0).key()),
        Item::Strike(strike) => keep(Entry::of_strike(strike).key()),
        Item::Castle(castle) => {
            let code = DIRECTIONS.iter().take_while(|&&other| other != castle.direction).count();
            let numbers =
                [code as u32, castle.period.0, castle.speed, castle.cell.x, castle.cell.y];
            numbers.into_iter().for_each(|number| keep(number.into()));
        }
    })?;
    let Some(case) = case else { return Ok(false) };
    write_case(&case, buffer.get_mut(..len).unwrap_or_default(), NumberWriter::new(put));
    Ok(true)
}

fn write_case(case: &Case<'_>, words: &mut [Word], mut writer: NumberWriter<impl FnMut(u8)>) {
    let count = words.len() as u32;
    let mut header = |numbers: &[u32]| numbers.iter().for_each(|&n| writer.write(n, HEADER_ORDER));
    match case {
        Case::Minefield(case) => {
            let (corner, (band_bits, order)) = (case.goal(), sort_into_best_bands(words));
            header(&[corner.x.0 / 100, corner.y.0 / 100, case.limit().0, count, band_bits, order]);
            for_each_number(words, order, |number, order| writer.write(number, order));
        }
        Case::Meteor(_) => {
            heapsort(words);
            let (_, order) = best_order(words);
            header(&[count, order]);
            for_each_number(words, order, |number, order| writer.write(number, order));
        }
        Case::Escape(case) => {
            header(&[case.goal().x, case.goal().y, case.summary.castles, case.energy().0]);
            for (&number, &order) in words.iter().zip(CASTLE_ORDERS.iter().cycle()) {
                writer.write(number as u32, order);
            }
        }
    }
    writer.finish();
}

impl Entry {
    /// A word that sorts by group, and then by value.
    fn key(self) -> Word {
        Word::from(self.group) << 32 | Word::from(self.value)
    }

    fn from_key(key: Word) -> Self {
        Self { group: (key >> 32) as u32, value: key as u32 }
    }
}

/// Takes the keys of points in bands of 0 bits. Gives the band's bits and the order that make the
/// shortest list, and leaves the keys sorted for them.
fn sort_into_best_bands(keys: &mut [Word]) -> (u32, u32) {
    let mut current_bits = 0;
    let mut sort_for = |band_bits: u32| {
        for key in &mut *keys {
            *key = Entry::of_point(Entry::from_key(*key).to_point(current_bits), band_bits).key();
        }
        current_bits = band_bits;
        heapsort(keys);
        best_order(keys)
    };
    let best = (0..=MAX_BAND_BITS).map(|bits| (sort_for(bits), bits)).min();
    let band_bits = best.map_or(0, |(_, bits)| bits);
    (band_bits, sort_for(band_bits).1)
}

/// The bits of the shortest list, and its order. Their sum falls and then rises with the order.
fn best_order(keys: &[Word]) -> (u32, u32) {
    let bits_for = |order| {
        let mut bits = 0;
        for_each_number(keys, order, |number, order| bits += length(number, order));
        (bits, order)
    };
    let mut best = bits_for(0);
    while best.1 < MAX_ORDER
        && let next = bits_for(best.1 + 1)
        && next.0 < best.0
    {
        best = next;
    }
    best
}

/// Gives each number of the runs, with the order of its code.
fn for_each_number(keys: &[Word], order: u32, mut give: impl FnMut(u32, u32)) {
    let mut last_first = Entry::default();
    // `chunk_by` would do, but leaves a panic in the link.
    let mut left = keys;
    while let [first, later @ ..] = left {
        let first = Entry::from_key(*first);
        let len =
            later.iter().take_while(|&&key| Entry::from_key(key).group == first.group).count();
        let (rest, after) = later.split_at_checked(len).unwrap_or_default();
        // At opt-level "z", three calls in a row would go through a register.
        for (number, order) in [
            (first.group - last_first.group, GROUP_ORDER),
            (rest.len() as u32, RUN_LENGTH_ORDER),
            (zigzag(first.value as i32 - last_first.value as i32), order),
        ] {
            give(number, order);
        }
        left.iter().zip(rest).for_each(|(before, key)| give((key - before) as u32, order));
        (left, last_first) = (after, first);
    }
}

/// The library's sorts can panic, for an inconsistent order, and the linker cannot rule that out.
fn heapsort(keys: &mut [Word]) {
    (0..keys.len() / 2).rev().for_each(|root| sift_down(keys, root));
    let mut heap = keys;
    while let Some((last, rest)) = heap.split_last_mut() {
        rest.first_mut().into_iter().for_each(|greatest| core::mem::swap(greatest, last));
        heap = rest;
        sift_down(heap, 0);
    }
}

fn sift_down(heap: &mut [Word], mut parent: usize) {
    loop {
        let left = 2 * parent + 1;
        let child = left + usize::from(heap.get(left + 1) > heap.get(left));
        match heap.get_disjoint_mut([parent, child]) {
            Ok([above, below]) if *above < *below => core::mem::swap(above, below),
            _ => return,
        }
        parent = child;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heapsort_sorts_every_length() {
        for len in 0..70 {
            let mut keys = Vec::from_iter((0..len).map(|index| index * 7919 % 23));
            let mut sorted = keys.clone();
            sorted.sort_unstable();
            heapsort(&mut keys);
            assert_eq!(keys, sorted);
        }
    }
}
