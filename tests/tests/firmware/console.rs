//! The console, as a terminal sees it.

use std::io::{BufRead, BufReader, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use sidestep_core::Problem;
use sidestep_tests::model::Model;
use sidestep_tests::samples;

use crate::boards::{ALL, Board, Qemu, STM32F405};
use crate::cases;

/// Only a hung board takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

struct Terminal {
    _qemu: Qemu,
    keyboard: ChildStdin,
    lines: Receiver<String>,
}

impl Terminal {
    fn open(board: &Board) -> Self {
        let (_qemu, keyboard, screen) = board.start();
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            // A terminal acts on XON and XOFF and ignores NUL, and shows none of them.
            let shown = |line: String| line.replace(['\0', '\x11', '\x13'], "");
            BufReader::new(screen)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(shown(line)))
        });
        let mut terminal = Self { _qemu, keyboard, lines };
        // What is typed before the UART is set up may be lost.
        let woke = (0..600).any(|_| {
            terminal.type_in("\nhelp\n");
            terminal.lines.recv_timeout(Duration::from_millis(100)).is_ok()
        });
        assert!(woke, "{} never answers", board.name);
        terminal.type_in("info\n");
        while !terminal.line().starts_with("escape: ") {}
        terminal
    }

    fn type_in(&mut self, text: &str) {
        self.keyboard.write_all(text.as_bytes()).unwrap();
    }

    fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).unwrap()
    }

    fn expect_answer<M: Model>(&mut self, case: &M) {
        self.type_in(&format!("{}\n{case}", M::PROBLEM));
        assert_eq!(self.line(), case.expected().to_string());
    }
}

#[test]
fn every_board_answers_the_samples_and_recovers_from_a_bad_case() {
    for board in ALL {
        let mut terminal = Terminal::open(board);
        terminal.type_in("escape\r2 2 1 10\rX 1 1 1 1\r2 2 0 4\r");
        assert_eq!(terminal.line(), "error: line 2: direction c: found `X`; expected N, S, E or W");
        for problem in Problem::ALL {
            terminal.type_in(&format!("{problem}\n7 7\x03{}", samples::input(problem)));
            samples::answers(problem)
                .lines()
                .for_each(|answer| assert_eq!(terminal.line(), answer));
        }
        terminal.type_in("info\n");
        assert_eq!(terminal.line(), format!("board: {}", board.name));
    }
}

#[test]
fn the_stm32f405_answers_a_pasted_full_size_case_of_each_problem() {
    let mut terminal = Terminal::open(&STM32F405);
    terminal.expect_answer(&cases::escape());
    terminal.expect_answer(&cases::minefield(10_000));
    terminal.expect_answer(&cases::meteor(300, 50_000));
}
