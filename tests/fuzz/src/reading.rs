//! Reading and solving one text in several ways, which must agree.

use std::convert::Infallible;

use embedded_io::{BufRead, ErrorType, Read};
use sidestep_core::text::{InputError, ReadError, Reader};
use sidestep_core::{Answer, Problem, Solution, SolveError, Word};

use crate::trip::Dice;

/// Keeps a text of many tiny, slow cases from passing for a hang.
const MAX_CASES: usize = 8;

type Transcript = (Vec<Result<Solution<Answer>, SolveError>>, Option<InputError>);

/// Panics if splitting the text or shrinking the buffer changes an answer or an error, or if a solve
/// passes its bound on steps. Half of all texts are solved on trips, which their hash chooses.
pub fn check(problem: Problem, text: &[u8]) {
    let hash = crate::framing::crc32(text) as usize;
    let full = problem.workspace().words();
    let dice = (hash & 0x80 != 0).then_some(Dice(hash as u32));
    let whole = read(problem, text, full, dice);
    assert_eq!(read(problem, Pieces { text, len: 1 + hash % 40 }, full, dice), whole);

    let words = (hash >> 8) % (full >> (hash >> 29));
    let small = read(problem, text, words, dice);
    assert_eq!((small.0.len(), &small.1), (whole.0.len(), &whole.1));
    for pair in small.0.into_iter().zip(whole.0) {
        match pair {
            (Ok(small), Ok(whole)) => assert_eq!(small.answer, whole.answer),
            (Err(_), Ok(whole)) => assert!(words < whole.workspace.words(), "{words}: {pair:?}"),
            (Err(_), Err(SolveError::Undecided { .. })) => {}
            _ => panic!("{words} words against the full buffer: {pair:?}"),
        }
    }
}

fn read(
    problem: Problem,
    source: impl BufRead<Error = Infallible>,
    words: usize,
    mut dice: Option<Dice>,
) -> Transcript {
    let mut buffer = vec![Word::MAX / 3; words];
    let (mut reader, mut solved) = (Reader::new(problem, source), Vec::new());
    if let Some(dice) = &mut dice {
        reader.set_meteor_trip(dice.meteor_trip()).unwrap();
    }
    while solved.len() < MAX_CASES {
        match reader.next_case(&mut buffer) {
            Ok(Some(mut case)) => {
                if let Some(dice) = &mut dice {
                    dice.set_trip(&mut case);
                }
                let (most, solution) = (case.most_steps(), case.solve());
                assert!(!solution.is_ok_and(|it| it.steps > most), "{solution:?} passes {most}");
                solved.push(solution);
            }
            Ok(None) => break,
            Err(ReadError::Input(error)) => {
                assert!(error.to_string().bytes().all(|byte| matches!(byte, b' '..=b'~')));
                return (solved, Some(error));
            }
        }
    }
    (solved, None)
}

/// Shows at most `len` bytes at a time.
struct Pieces<'t> {
    text: &'t [u8],
    len: usize,
}

impl ErrorType for Pieces<'_> {
    type Error = Infallible;
}

impl Read for Pieces<'_> {
    fn read(&mut self, into: &mut [u8]) -> Result<usize, Infallible> {
        self.text.read(into)
    }
}

impl BufRead for Pieces<'_> {
    fn fill_buf(&mut self) -> Result<&[u8], Infallible> {
        Ok(&self.text[..self.len.min(self.text.len())])
    }

    fn consume(&mut self, count: usize) {
        self.text = &self.text[count..];
    }
}
