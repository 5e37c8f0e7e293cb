//! Gathering typed bytes into lines, and finding the console's commands, which no frame may spell.

use super::frame::DELIMITER;
use crate::Problem;

pub(crate) const CTRL_C: u8 = 0x03;
const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7F;

/// Longer lines pass on in pieces.
const PIECE_LEN: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Solve(Problem),
    Info,
    Help,
}

static COMMANDS: [(&str, Command); 5] = [
    (Problem::Minefield.name(), Command::Solve(Problem::Minefield)),
    (Problem::Meteor.name(), Command::Solve(Problem::Meteor)),
    (Problem::Escape.name(), Command::Solve(Problem::Escape)),
    ("info", Command::Info),
    ("help", Command::Help),
];

/// What a byte completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typed {
    Command(Command),
    /// A line that is no command, or a piece of one: see [`Line::text`].
    Text,
}

/// The line being typed. CR, LF and CRLF all end it, and are passed on as LF.
#[derive(Default)]
pub(crate) struct Line {
    text: heapless::Vec<u8, PIECE_LEN, u8>,
    /// The text has been passed on, and goes when the next byte comes.
    is_complete: bool,
    /// The text continues a piece that has been passed on.
    is_continued: bool,
    after_carriage_return: bool,
    /// A frame has begun since the last command. If it was cut short, what is left of it stands
    /// before the next command, which therefore need only end its line.
    follows_frame: bool,
}

impl Line {
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    /// Drops the line, at the start of a frame or for any other reason.
    pub(crate) fn discard(&mut self, at_frame: bool) {
        *self = Self { follows_frame: self.follows_frame || at_frame, ..Self::default() };
    }

    /// Takes a byte that may as well be part of a frame, and gives the command that it ends.
    pub(crate) fn find_command(&mut self, byte: u8) -> Option<Command> {
        // Frames are mostly bytes that nobody types, so little of one stays in the line.
        if byte == DELIMITER || byte == CTRL_C || !byte.is_ascii() {
            self.discard(byte == DELIMITER);
        } else if let Some(Typed::Command(command)) = self.push(byte) {
            return Some(command);
        }
        None
    }

    /// Whether `byte` would be dropped as the second half of a CRLF.
    pub(crate) fn would_drop(&self, byte: u8) -> bool {
        self.after_carriage_return && byte == b'\n'
    }

    pub(crate) fn push(&mut self, byte: u8) -> Option<Typed> {
        let is_dropped = self.would_drop(byte);
        self.after_carriage_return = byte == b'\r';
        if is_dropped {
            return None;
        }
        if core::mem::take(&mut self.is_complete) {
            self.is_continued = self.text.last() != Some(&b'\n');
            self.text.clear();
        }
        if matches!(byte, BACKSPACE | DELETE) && self.text.pop().is_some() {
            return None;
        }
        let ends_line = matches!(byte, b'\r' | b'\n');
        // A full piece is complete, so there is always room.
        let _ = self.text.push(if ends_line { b'\n' } else { byte });
        self.is_complete = ends_line || self.text.is_full();
        let command = if ends_line { self.command() } else { None };
        self.follows_frame &= command.is_none();
        self.is_complete.then(|| command.map_or(Typed::Text, Typed::Command))
    }

    fn command(&self) -> Option<Command> {
        let word = self.text.trim_ascii();
        let &(_, command) = COMMANDS.iter().find(|(name, _)| {
            let skipped =
                if self.follows_frame { word.len().saturating_sub(name.len()) } else { 0 };
            word.get(skipped..).is_some_and(|word| word.eq_ignore_ascii_case(name.as_bytes()))
        })?;
        (!self.is_continued).then_some(command)
    }
}

/// Whether a board would take part of `frame` for a command. It cannot wait to see whether a frame
/// is whole, since that of a killed host never will be, so a host must send no such frame.
pub(super) fn spells_a_command(frame: &[u8]) -> bool {
    let mut line = Line::default();
    frame.iter().any(|&byte| line.find_command(byte).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(bytes: &[u8]) -> Vec<Result<Command, String>> {
        let mut line = Line::default();
        let mut complete = |byte: &u8| match line.push(*byte)? {
            Typed::Command(command) => Some(Ok(command)),
            Typed::Text => Some(Err(String::from_utf8_lossy(line.text()).into_owned())),
        };
        bytes.iter().filter_map(&mut complete).collect()
    }

    #[test]
    fn a_command_is_a_whole_line() {
        let expected =
            [Ok(Command::Info), Err("no help\n".into()), Ok(Command::Help), Err("\n".into())];
        assert_eq!(typed(b" Info \r\nno help\rhelo\x7fp\n\n"), expected);
        let long = [&[b'x'; PIECE_LEN][..], b"help\n"].concat();
        assert_eq!(typed(&long), [Err("x".repeat(PIECE_LEN)), Err("help\n".into())]);
    }
}
