//! Lookup tables, filled at compile time.

/// An array whose entry `index` is `entry`. It stands in for `array::from_fn`, which is not
/// `const`. `blank` is any value of the entries' type.
macro_rules! table {
    ($blank:expr, |$index:ident| $entry:expr) => {{
        let mut table = [$blank; _];
        let (mut rest, mut $index) = (table.as_mut_slice(), 0u32);
        while let [slot, later @ ..] = rest {
            *slot = $entry;
            (rest, $index) = (later, $index + 1);
        }
        table
    }};
}

pub(crate) use table;

#[cfg(test)]
mod tests {
    #[test]
    fn each_entry_follows_from_its_index() {
        const SQUARES: [u32; 4] = table!(u32::MAX, |i| i * i);
        assert_eq!(SQUARES, [0, 1, 4, 9]);
    }
}
