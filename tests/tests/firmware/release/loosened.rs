//! Released declarations that are more general today, so that their text no longer matches. Each is
//! used here just as it was released, which has the compiler hold it instead.

use std::panic::{RefUnwindSafe, UnwindSafe};

use embedded_io::{BufRead, ErrorType, Read};
use sidestep_core::text::{Buffered, ReadError, Reader};
use sidestep_core::{Case, Item, Word};

/// Each with its release, since a later one's more general form is a promise too.
const LOOSENED: [(&str, &str); 5] = [
    ("12427a6", "struct.Buffered: impl<R: Read, const N: usize> Buffered<R, N>"),
    ("12427a6", "struct.Buffered: impl<R: Read, const N: usize> ErrorType for Buffered<R, N>"),
    ("12427a6", "struct.Reader: impl<R: BufRead> Reader<R>"),
    ("12427a6", "struct.Reader: pub fn next_case"),
    // The auto traits.
    ("12427a6", "for Reader<R>where"),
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
