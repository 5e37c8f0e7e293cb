//! Reading the packed form at the board's end, with every value checked.

use core::task::{Poll, ready};

use super::number::{NumberReader, unzigzag};
use super::{CASTLE_ORDERS, DIRECTIONS, Entry, GROUP_ORDER, HEADER_ORDER};
use super::{MAX_BAND_BITS, MAX_ORDER, RUN_LENGTH_ORDER};
use crate::any::AnySummary;
use crate::budget::Budget;
use crate::meteor::{BATCH_LEN, CheckedStrike};
use crate::minefield::{Centimetres, Metres};
use crate::wording::{Sink, Wording};
use crate::{Cell, OutOfRange, Problem, ProblemSet, Seconds, Word, escape, meteor, minefield};

/// For a number, and the item that it may complete.
const STEPS_PER_NUMBER: usize = 8;

/// Why a packed case was refused.
#[derive(Clone, Copy)]
pub(crate) enum PackingFault {
    OutOfRange(OutOfRange),
    Malformed,
}

impl From<OutOfRange> for PackingFault {
    fn from(error: OutOfRange) -> Self {
        Self::OutOfRange(error)
    }
}

impl Wording for PackingFault {
    fn write_to(&self, sink: &mut impl Sink) {
        sink.put("packed case: ");
        match self {
            Self::OutOfRange(error) => sink.put(error),
            Self::Malformed => sink.put("malformed or cut short"),
        };
    }
}

/// What the next number is.
#[derive(Clone, Copy)]
enum Next {
    /// This one of the header.
    Header(usize),
    /// This one of a castle.
    Castle(usize),
    Group,
    RunLength,
    FirstValue,
    LaterValue,
}

/// Reads one problem's packed cases. It is pushed bytes, as the text's parser is.
pub(crate) struct Unpacker {
    problem: Problem,
    numbers: NumberReader,
    /// `None` between cases.
    draft: Option<Draft>,
}

/// A case that is partly read.
struct Draft {
    summary: AnySummary,
    /// How far the clearing of Meteor's grid has come, until it is done.
    clearing: Option<usize>,
    next: Next,
    /// The numbers of the header, or of the castle being read.
    fields: [u32; 6],
    items_left: u32,
    band_bits: u32,
    order: u32,
    /// Of the run being read: its first value, its latest entry, and how many follow that.
    first_value: u32,
    entry: Entry,
    run_left: u32,
}

impl Unpacker {
    pub(crate) fn new(problem: Problem) -> Self {
        Self { problem, numbers: NumberReader::default(), draft: None }
    }

    /// Takes from `bytes` until a case ends, they do, or `budget` is spent. Empty `bytes` are the
    /// end of the input. Every call within one case must get the same `buffer`, untouched.
    pub(crate) fn feed<P: ProblemSet>(
        &mut self,
        bytes: &mut &[u8],
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Option<AnySummary>, PackingFault>> {
        if bytes.is_empty() {
            return Poll::Ready(
                self.draft.take().map_or(Ok(None), |_| Err(PackingFault::Malformed)),
            );
        }
        let draft = self.draft.get_or_insert_with(|| Draft::new::<P>(self.problem, buffer));
        // This comes before the first byte is taken, or a pause could wait for one that never comes.
        if let (AnySummary::Meteor(summary), Some(next)) = (&draft.summary, &mut draft.clearing)
            && P::METEOR
        {
            ready!(summary.resume_clearing(next, buffer, budget));
            draft.clearing = None;
        }
        while draft.items_left > 0 || matches!(draft.next, Next::Header(_)) {
            let number = ready!(self.numbers.read(draft.next_order(), bytes, budget));
            budget.spend(STEPS_PER_NUMBER);
            draft.next = draft.take::<P>(number.ok_or(PackingFault::Malformed)?, buffer)?;
            if P::METEOR && matches!(draft.next, Next::LaterValue) {
                draft.take_strikes(&mut self.numbers, bytes, buffer, budget)?;
            }
        }
        let summary = draft.summary;
        self.draft = None;
        Poll::Ready(if self.numbers.finish() {
            Ok(Some(summary))
        } else {
            Err(PackingFault::Malformed)
        })
    }
}

impl Draft {
    fn new<P: ProblemSet>(problem: Problem, buffer: &[Word]) -> Self {
        let summary = match problem {
            Problem::Minefield => {
                AnySummary::Minefield(minefield::Summary::new(Metres(0), Metres(0)))
            }
            Problem::Meteor if P::METEOR => {
                AnySummary::Meteor(meteor::Summary::uncleared(buffer, meteor::Departure::default()))
            }
            _ => AnySummary::Escape(escape::Summary::new(Cell::new(0, 0), Seconds(0))),
        };
        Self {
            summary,
            clearing: Some(0),
            next: Next::Header(0),
            fields: [0; _],
            items_left: 0,
            band_bits: 0,
            order: 0,
            first_value: 0,
            entry: Entry::default(),
            run_left: 0,
        }
    }

    fn next_order(&self) -> u32 {
        match self.next {
            Next::Header(_) => HEADER_ORDER,
            Next::Castle(index) => CASTLE_ORDERS.get(index).copied().unwrap_or(0),
            Next::Group => GROUP_ORDER,
            Next::RunLength => RUN_LENGTH_ORDER,
            Next::FirstValue | Next::LaterValue => self.order,
        }
    }

    fn take<P: ProblemSet>(
        &mut self,
        number: u32,
        buffer: &mut [Word],
    ) -> Result<Next, PackingFault> {
        let value = match self.next {
            Next::Header(index) => return self.take_header::<P>(index, number),
            Next::Castle(index) if P::ESCAPE => return self.take_castle(index, number, buffer),
            Next::Group => {
                self.entry.group = self.entry.group.saturating_add(number);
                return Ok(Next::RunLength);
            }
            Next::RunLength if number < self.items_left => {
                self.run_left = number + 1;
                return Ok(Next::FirstValue);
            }
            Next::RunLength | Next::Castle(_) => None,
            Next::FirstValue => {
                let value = self.first_value.checked_add_signed(unzigzag(number));
                value.inspect(|&value| self.first_value = value)
            }
            Next::LaterValue => self.entry.value.checked_add(number),
        };
        self.entry.value = value.ok_or(PackingFault::Malformed)?;
        match &mut self.summary {
            AnySummary::Minefield(summary) if P::MINEFIELD => {
                summary.add(buffer, self.entry.to_point(self.band_bits))?;
            }
            AnySummary::Meteor(summary) if P::METEOR => {
                summary.add(buffer, self.entry.to_strike())?;
            }
            _ => return Err(PackingFault::Malformed),
        }
        (self.items_left, self.run_left) = (self.items_left - 1, self.run_left - 1);
        Ok(if self.run_left > 0 { Next::LaterValue } else { Next::Group })
    }

    /// The short way through a run of strikes, up to its last. Call this just after a number.
    #[inline(never)]
    fn take_strikes(
        &mut self,
        numbers: &mut NumberReader,
        bytes: &mut &[u8],
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Result<(), PackingFault> {
        let AnySummary::Meteor(summary) = &mut self.summary else { return Ok(()) };
        let mut batch = [CheckedStrike::default(); BATCH_LEN];
        loop {
            let slots = batch.get_mut(..BATCH_LEN.min(self.run_left as usize - 1));
            let slots = slots.unwrap_or_default();
            let strikes =
                read_strikes(summary, numbers, self.order, bytes, &mut self.entry, slots)?;
            summary.add_all(buffer, strikes);
            let count = strikes.len() as u32;
            (self.items_left, self.run_left) = (self.items_left - count, self.run_left - count);
            budget.spend(STEPS_PER_NUMBER * strikes.len());
            if strikes.len() < BATCH_LEN || budget.check().is_pending() {
                return Ok(());
            }
        }
    }

    /// The fields so far, with this one.
    fn with_field(&mut self, index: usize, number: u32) -> &[u32] {
        self.fields.get_mut(index).into_iter().for_each(|field| *field = number);
        self.fields.get(..=index).unwrap_or_default()
    }

    fn take_header<P: ProblemSet>(
        &mut self,
        index: usize,
        number: u32,
    ) -> Result<Next, PackingFault> {
        match (self.summary, self.with_field(index, number)) {
            (AnySummary::Minefield(_), &[w, h, d, count, band_bits, order]) if P::MINEFIELD => {
                let (w, h) = (minefield::WIDTH.check(w)?, minefield::HEIGHT.check(h)?);
                let mut summary = minefield::Summary::new(Metres(w), Metres(h));
                summary.limit = Centimetres(d);
                self.summary = AnySummary::Minefield(summary);
                self.items_left = minefield::POINT_COUNT.check(count)?;
                (self.band_bits, self.order) = (band_bits, order);
            }
            (AnySummary::Meteor(_), &[count, order]) if P::METEOR => {
                (self.items_left, self.order) = (meteor::STRIKE_COUNT.check(count)?, order);
            }
            (AnySummary::Escape(_), &[m, n, count, d]) if P::ESCAPE => {
                let goal = Cell::new(escape::GOAL_X.check(m)?, escape::GOAL_Y.check(n)?);
                self.items_left = escape::CASTLE_COUNT.check(count)?;
                let energy = Seconds(escape::ENERGY.check(d)?);
                self.summary = AnySummary::Escape(escape::Summary::new(goal, energy));
                return Ok(Next::Castle(0));
            }
            _ => return Ok(Next::Header(index + 1)),
        }
        let is_allowed = self.band_bits <= MAX_BAND_BITS && self.order <= MAX_ORDER;
        is_allowed.then_some(Next::Group).ok_or(PackingFault::Malformed)
    }

    fn take_castle(
        &mut self,
        index: usize,
        number: u32,
        buffer: &mut [Word],
    ) -> Result<Next, PackingFault> {
        let &[code, period, speed, x, y] = self.with_field(index, number) else {
            return Ok(Next::Castle(index + 1));
        };
        let (AnySummary::Escape(summary), Some(&direction)) =
            (&mut self.summary, DIRECTIONS.get(code as usize))
        else {
            return Err(PackingFault::Malformed);
        };
        let (cell, period) = (Cell::new(x, y), Seconds(period));
        summary.add(buffer, escape::Castle { cell, direction, period, speed })?;
        self.items_left -= 1;
        Ok(Next::Castle(0))
    }
}

/// Fills as many of `slots` as it can with the strikes that follow `latest` in its run, and gives those.
#[inline(never)]
fn read_strikes<'s>(
    summary: &mut meteor::Summary,
    numbers: &mut NumberReader,
    order: u32,
    bytes: &mut &[u8],
    latest: &mut Entry,
    slots: &'s mut [CheckedStrike],
) -> Result<&'s [CheckedStrike], OutOfRange> {
    let (mut reader, mut rest, mut entry, mut count) = (*numbers, *bytes, *latest, 0);
    while let Some(slot) = slots.get_mut(count)
        && let Some(number) = reader.read_short(order, &mut rest)
    {
        // The value before was a strike's and the number is short, so this cannot overflow.
        entry.value += number;
        *slot = summary.admit(entry.to_strike())?;
        count += 1;
    }
    (*numbers, *bytes, *latest) = (reader, rest, entry);
    Ok(slots.get(..count).unwrap_or_default())
}
