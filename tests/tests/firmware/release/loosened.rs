//! Released declarations that are more general today, so that their text no longer matches. Each is
//! used here just as it was released, which has the compiler hold it instead.

use std::panic::{RefUnwindSafe, UnwindSafe};

use embedded_io::{BufRead, ErrorType, Read};
use sidestep_core::text::{Buffered, ReadError, Reader};
use sidestep_core::{Answer, Case, GridRoute, Item, Route, Routed, Seconds, Solution, SolveError};
use sidestep_core::{Steps, Word, escape, meteor, minefield};

/// Each with its release, since a later one's more general form is a promise too.
const LOOSENED: [(&str, &str); 13] = [
    ("12427a6", "struct.Buffered: impl<R: Read, const N: usize> Buffered<R, N>"),
    ("12427a6", "struct.Buffered: impl<R: Read, const N: usize> ErrorType for Buffered<R, N>"),
    ("12427a6", "struct.Reader: impl<R: BufRead> Reader<R>"),
    ("12427a6", "struct.Reader: pub fn next_case"),
    // The auto traits.
    ("12427a6", "for Reader<R>where"),
    // Equality leaves out the steps, so it is no longer derived. Only a constant in a pattern could
    // tell, and no client can make a constant of either type.
    ("12427a6", "struct.Solution: fn eq"),
    ("12427a6", "StructuralPartialEq for Solution<T>"),
    ("70c2bc3", "struct.Solution: fn eq"),
    ("70c2bc3", "StructuralPartialEq for Solution<T>"),
    ("70c2bc3", "struct.Routed: fn eq"),
    ("70c2bc3", "StructuralPartialEq for Routed<T, R>"),
    // Their futures have names now.
    ("70c2bc3", ".Case: pub fn solve_async"),
    ("70c2bc3", ".Case: pub fn route_async"),
];

pub(super) fn is_loosened(commit: &str, promise: &str) -> bool {
    LOOSENED.iter().any(|(release, text)| commit.starts_with(release) && promise.contains(text))
}

fn _buffered<R: Read, const N: usize>(source: R) -> impl ErrorType<Error = R::Error> {
    Buffered::<R, N>::new(source)
}

type _Outcome<'w, R> = Result<Option<Case<'w>>, ReadError<<R as ErrorType>::Error>>;

fn _next_case<'w, R: BufRead>(reader: &mut Reader<R>, buffer: &'w mut [Word]) -> _Outcome<'w, R> {
    let _: _Outcome<'_, R> = reader.next_case_with(buffer, |_: Item| ());
    reader.next_case(buffer)
}

fn _auto_traits<R: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(
    reader: Reader<R>,
) -> impl Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {
    reader
}

fn _equality<T: PartialEq, R: PartialEq>(solution: &Solution<T>, routed: &Routed<T, R>) -> bool {
    Solution::eq(solution, solution) && Routed::eq(routed, routed)
}

/// An `impl Future` showed its auto traits too.
fn _gives<T>(_: impl Future<Output = Result<T, SolveError>> + Unpin + Send + Sync + RefUnwindSafe) {
}

macro_rules! futures_of {
    ($case:ty, $answer:ty, $route:ty) => {
        const _: () = {
            fn _futures<'w>(first: $case, second: $case, budget: Steps) {
                _gives::<Solution<$answer>>(first.solve_async(budget));
                _gives::<Routed<$answer, $route>>(second.route_async(budget));
            }
        };
    };
}

futures_of!(Case<'w>, Answer, Route<'w>);
futures_of!(escape::Case<'w>, Option<Seconds>, GridRoute<'w>);
futures_of!(meteor::Case<'w>, Option<Seconds>, GridRoute<'w>);
futures_of!(minefield::Case<'w>, minefield::Verdict, minefield::Route<'w>);
