//! The strikes that a program works with, if it makes the given mistakes as it reads and sorts them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use sidestep_core::meteor::{MAX_STRIKES, MAX_TIME, Strike};
use sidestep_core::{Cell, Seconds};

use super::Mistake::{self, *};

/// The greatest value that eight bits hold.
pub(super) const BYTE: u32 = u8::MAX as u32;

pub(super) fn as_read<'a>(strikes: &'a [Strike], mistakes: &[Mistake]) -> Cow<'a, [Strike]> {
    let mut strikes = Cow::Borrowed(strikes);
    for mistake in mistakes {
        let count = strikes.len();
        match *mistake {
            SkipsFirstStrike => _ = strikes.to_mut().drain(..count.min(1)),
            SkipsLastStrike => _ = strikes.to_mut().pop(),
            LosesEndOfLongList => strikes.to_mut().truncate(MAX_STRIKES as usize - 1),
            SkipsTimeZero => strikes.to_mut().retain(|it| it.time.0 > 0),
            Time1000IsNever => strikes.to_mut().retain(|it| it.time < MAX_TIME),
            SkipsStrikesOutOfReach => {
                strikes.to_mut().retain(|it| it.time.0 >= it.cell.x + it.cell.y);
            }
            OneStrikeForEachCentre { keeps_first } => {
                let mut by_centre = BTreeMap::new();
                for strike in strikes.iter() {
                    let kept = by_centre.entry(strike.cell).or_insert(strike.time);
                    *kept = if keeps_first { *kept } else { strike.time };
                }
                strikes.to_mut().retain(|it| by_centre[&it.cell] == it.time);
            }
            StrikesInEightBits { places, times } => {
                let [place_bits, time_bits] =
                    [places, times].map(|is_cut| if is_cut { BYTE } else { u32::MAX });
                for Strike { cell, time } in strikes.to_mut() {
                    (cell.x, cell.y, time.0) =
                        (cell.x & place_bits, cell.y & place_bits, time.0 & time_bits);
                }
            }
            ReadsTimeFirst => {
                for Strike { cell, time } in strikes.to_mut() {
                    (*time, *cell) = (Seconds(cell.x), Cell::new(cell.y, time.0));
                }
            }
            SortsTimesAlone => {
                let mut times: Vec<_> = strikes.iter().map(|it| it.time).collect();
                times.sort();
                strikes.to_mut().iter_mut().zip(times).for_each(|(it, time)| it.time = time);
            }
            OneStrikeEachSecond => {
                strikes.to_mut().sort_by_key(|it| it.time);
                let mut free = 0;
                for Strike { time, .. } in strikes.to_mut() {
                    time.0 = time.0.max(free);
                    free = time.0 + 1;
                }
            }
            _ => {}
        }
    }
    strikes
}
