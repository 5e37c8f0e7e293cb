//! Feeding the parser from a source, blocking or async.

use core::fmt;
use core::ops::ControlFlow;
use core::task::Poll;

use embedded_io::BufRead;

use super::{Parsed, Parser, ProblemChoice, ReadError};
use crate::any::AnySummary;
use crate::budget::Budget;
use crate::{AllProblems, OnlyEscape, OnlyMeteor, OnlyMinefield};
use crate::{Hook, Item, OutOfRange, Problem, Steps, Word, meteor, never_cancel};

/// Reads one problem's cases from a byte stream, in time linear in its length.
///
/// `&[u8]` is a source, and [`Buffered`](super::Buffered) makes one of any `Read`.
///
/// [`Reader::new`] takes the problem at run time, so all three are linked. [`Reader::minefield`],
/// [`Reader::meteor`] and [`Reader::escape`] link one, and give that module's own `Case`.
pub struct Reader<R, P = AllProblems> {
    source: R,
    parser: Parser<P>,
}

impl<R, P: ProblemChoice> fmt::Debug for Reader<R, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("problem", &self.parser.problem())
            .field("line", &self.parser.line())
            .finish_non_exhaustive()
    }
}

impl<R> Reader<R> {
    /// A reader at the start of `source`.
    ///
    /// ```
    /// use sidestep_core::text::Reader;
    ///
    /// let mut buffer = [0; 100];
    /// let mut reader = Reader::new("meteor".parse()?, "1\n0 0 9\n".as_bytes());
    /// let case = reader.next_case(&mut buffer)?.ok_or("no case")?;
    /// assert_eq!(case.solve()?.answer.to_string(), "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(problem: Problem, source: R) -> Self {
        Self { source, parser: Parser::new(problem) }
    }
}

impl<R> Reader<R, OnlyMinefield> {
    /// A reader of Minefield alone.
    ///
    /// ```
    /// use sidestep_core::{minefield, text::Reader};
    ///
    /// let mut buffer = [0; minefield::workspace(0).words()];
    /// let mut reader = Reader::minefield("1 1\n0\n1.50\n*\n".as_bytes());
    /// let case = reader.next_case(&mut buffer)?.ok_or("no case")?;
    /// assert_eq!(case.solve()?.answer, minefield::Verdict::Lucky);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn minefield(source: R) -> Self {
        Self { source, parser: Parser::new(Problem::Minefield) }
    }
}

impl<R> Reader<R, OnlyMeteor> {
    /// A reader of Meteor alone.
    ///
    /// ```
    /// use sidestep_core::{Seconds, meteor, text::Reader};
    ///
    /// let mut buffer = [0; meteor::workspace(0).words()];
    /// let mut reader = Reader::meteor("1\n0 0 9\n".as_bytes());
    /// let case = reader.next_case(&mut buffer)?.ok_or("no case")?;
    /// assert_eq!(case.solve()?.answer, Some(Seconds(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn meteor(source: R) -> Self {
        Self { source, parser: Parser::new(Problem::Meteor) }
    }
}

impl<R> Reader<R, OnlyEscape> {
    /// A reader of Escape alone.
    ///
    /// ```
    /// use sidestep_core::{Seconds, escape, text::Reader};
    ///
    /// let mut buffer = [0; escape::WORKSPACE.words()];
    /// let mut reader = Reader::escape("2 2 1 10\nE 2 1 2 0\n".as_bytes());
    /// let case = reader.next_case(&mut buffer)?.ok_or("no case")?;
    /// assert_eq!(case.solve()?.answer, Some(Seconds(5)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn escape(source: R) -> Self {
        Self { source, parser: Parser::new(Problem::Escape) }
    }
}

/// A case, or `None` at the end.
type Outcome<T, E> = Result<Option<T>, ReadError<E>>;

impl<R, P: ProblemChoice> Reader<R, P> {
    /// The source, which stands just after the last case read.
    pub fn source_mut(&mut self) -> &mut R {
        &mut self.source
    }

    /// Gives this trip to the Meteor case that is read next. Unlike the other problems' cases, which
    /// have `set_trip`, that one cannot take it afterwards.
    ///
    /// ```
    /// use sidestep_core::{Cell, Seconds, meteor, text::Reader};
    ///
    /// let mut buffer = [0; meteor::workspace(0).words()];
    /// let mut reader = Reader::meteor("1\n0 0 9\n".as_bytes());
    /// reader.set_meteor_trip(meteor::Trip { start: Cell::new(0, 1), time: Seconds(7) })?;
    /// let case = reader.next_case(&mut buffer)?.ok_or("no case")?;
    /// assert_eq!(case.solve()?.answer, Some(Seconds(8)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The start or the time is past its bound.
    pub fn set_meteor_trip(&mut self, trip: meteor::Trip) -> Result<(), OutOfRange> {
        self.parser.departure = meteor::Departure::new(trip)?;
        Ok(())
    }

    /// Whether a read may begin. A case that an earlier read left unfinished cannot go on, since
    /// its buffer has been out of our hands.
    fn may_begin<E>(&mut self) -> Result<bool, ReadError<E>> {
        if self.parser.is_in_case() {
            return Err(ReadError::Input(self.parser.cancel()));
        }
        Ok(!self.parser.is_finished())
    }
}

impl<R: BufRead, P: ProblemChoice> Reader<R, P> {
    /// Reads the next case into `buffer`, or gives `None` at the end. A case that does not fit is
    /// still read to its end; solving it says what it needs.
    ///
    /// # Errors
    ///
    /// The source failed or the text is faulty. The reader then gives no more cases, since the
    /// rest of a faulty case could pass for a new one.
    pub fn next_case<'w>(
        &mut self,
        buffer: &'w mut [Word],
    ) -> Result<Option<P::Case<'w>>, ReadError<R::Error>> {
        self.next_case_with(buffer, ignore)
    }

    /// Like [`Self::next_case`], also showing each point, strike or castle to `observe`.
    ///
    /// ```
    /// use sidestep_core::text::Reader;
    ///
    /// let mut items = Vec::new();
    /// let mut reader = Reader::meteor("2\n0 0 9\n1 1 9\n".as_bytes());
    /// reader.next_case_with(&mut [], |item| items.push(item))?;
    /// assert_eq!(items.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::next_case`].
    pub fn next_case_with<'w>(
        &mut self,
        buffer: &'w mut [Word],
        observe: impl FnMut(Item),
    ) -> Result<Option<P::Case<'w>>, ReadError<R::Error>> {
        self.read(buffer, Budget::MOST, never_cancel, observe)
    }

    /// Like [`Self::next_case`], calling `hook` at the same bounded intervals as a solve does. Time
    /// spent in the source is not counted.
    ///
    /// ```
    /// use core::ops::ControlFlow;
    /// use sidestep_core::text::Reader;
    ///
    /// let text = " ".repeat(10_000) + "2 2 0 10";
    /// let mut watchdog_feeds = 0;
    /// let mut hook = || {
    ///     watchdog_feeds += 1;
    ///     ControlFlow::Continue(())
    /// };
    /// assert!(Reader::escape(text.as_bytes()).next_case_with_hook(&mut [], &mut hook)?.is_some());
    /// assert!(watchdog_feeds > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::next_case`], or [`Cause::Cancelled`](super::Cause::Cancelled) by the hook.
    pub fn next_case_with_hook<'w>(
        &mut self,
        buffer: &'w mut [Word],
        hook: Hook<'_>,
    ) -> Result<Option<P::Case<'w>>, ReadError<R::Error>> {
        self.read(buffer, Budget::PER_HOOK_CALL, hook, ignore)
    }

    fn read<'w>(
        &mut self,
        buffer: &'w mut [Word],
        steps_per_call: Steps,
        mut hook: impl FnMut() -> ControlFlow<()>,
        mut observe: impl FnMut(Item),
    ) -> Outcome<P::Case<'w>, R::Error> {
        if !self.may_begin()? {
            return Ok(None);
        }
        loop {
            let mut budget = Budget::new(steps_per_call);
            while budget.check().is_ready() {
                let bytes =
                    self.source.fill_buf().map_err(|error| fail(&mut self.parser, error))?;
                let (consumed, parsed) = self.parser.feed(bytes, buffer, &mut budget, &mut observe);
                self.source.consume(consumed);
                if let Poll::Ready(summary) = outcome(parsed)? {
                    return Ok(summary.and_then(|summary| P::select(summary.with_buffer(buffer))));
                }
            }
            if hook().is_break() {
                return Err(ReadError::Input(self.parser.cancel()));
            }
        }
    }
}

#[cfg(feature = "async")]
impl<R: embedded_io_async::BufRead, P: ProblemChoice> Reader<R, P> {
    /// Like [`Self::next_case`], over an async source. However ready the source is, the future
    /// yields once at the start and then after about every `budget` of work, so that neither a long
    /// case nor a run of short ones starves other tasks.
    ///
    /// ```
    /// use core::pin::pin;
    /// use core::task::{Context, Waker};
    /// use sidestep_core::{Seconds, Steps, escape, text::Reader};
    ///
    /// let mut task = pin!(async {
    ///     let mut buffer = [0; escape::WORKSPACE.words()];
    ///     let mut reader = Reader::escape("2 2 0 10\n".as_bytes());
    ///     let case = reader.next_case_async(&mut buffer, Steps(100)).await.unwrap().unwrap();
    ///     assert_eq!(case.solve_async(Steps(100)).await.unwrap().answer, Some(Seconds(4)));
    /// });
    /// while task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {}
    /// ```
    ///
    /// # Cancellation
    ///
    /// Dropping the future gives the buffer back. Until the case's first value is whole, nothing is
    /// lost, provided that the source's `fill_buf` loses nothing. After that the case is lost: the
    /// next read fails with [`Cause::Cancelled`](super::Cause::Cancelled), and the reader gives no
    /// more cases, since the rest of this one could pass for a new one.
    ///
    /// # Errors
    ///
    /// As for [`Self::next_case`], or an earlier read was dropped inside a case.
    ///
    /// # Panics
    ///
    /// Like any `async fn`, if it is polled after it has finished, which `.await` never does.
    pub async fn next_case_async<'w>(
        &mut self,
        buffer: &'w mut [Word],
        budget: Steps,
    ) -> Result<Option<P::Case<'w>>, ReadError<R::Error>> {
        if !self.may_begin()? {
            return Ok(None);
        }
        loop {
            crate::task::yield_once().await;
            let mut budget = Budget::new(budget);
            while budget.check().is_ready() {
                let bytes = self.source.fill_buf().await;
                let bytes = bytes.map_err(|error| fail(&mut self.parser, error))?;
                let (consumed, parsed) = self.parser.feed(bytes, buffer, &mut budget, &mut ignore);
                self.source.consume(consumed);
                if let Poll::Ready(summary) = outcome(parsed)? {
                    return Ok(summary.and_then(|summary| P::select(summary.with_buffer(buffer))));
                }
            }
        }
    }
}

/// One function for every read that observes nothing, so that they share one parser in flash.
fn ignore(_: Item) {}

fn fail<P: ProblemChoice, E>(parser: &mut Parser<P>, error: E) -> ReadError<E> {
    parser.finish();
    ReadError::Source(error)
}

fn outcome<E>(parsed: Parsed) -> Poll<Outcome<AnySummary, E>> {
    match parsed {
        Parsed::Incomplete => Poll::Pending,
        Parsed::Case(summary) => Poll::Ready(Ok(Some(summary))),
        Parsed::End => Poll::Ready(Ok(None)),
        Parsed::Fault(fault) => Poll::Ready(Err(ReadError::Input(fault))),
    }
}
