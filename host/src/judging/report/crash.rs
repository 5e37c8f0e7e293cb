//! Finding the lines that matter in what a crashed program wrote to standard error.

use crate::output::shortened;

/// A program may put a whole input into its message.
const MOST_CHARS: usize = 300;
const MOST_LINES: usize = 5;

/// What went wrong and where, in the program's own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Crash {
    /// The one line to show where there is room for no more.
    pub(super) message: String,
    /// The file and line, which tell one crash from another with the same message.
    pub(super) place: Option<String>,
    /// The lines that hold both.
    pub(super) lines: Vec<String>,
}

impl Crash {
    /// The report of a runtime whose form is known.
    pub(super) fn recognise(stderr: &str) -> Option<Self> {
        let lines: Vec<_> = stderr.lines().collect();
        [sanitizer, java, python, rust].iter().find_map(|find| find(&lines))
    }

    /// Most other programs say last why they stop, as `assert` and C++'s `terminate` do.
    pub(super) fn last_words(stderr: &str) -> Option<Self> {
        let lines: Vec<_> = stderr.trim_end().lines().collect();
        Some(Self::new(lines.last()?, &lines[lines.len().saturating_sub(MOST_LINES)..]))
    }

    fn new(message: &str, lines: &[&str]) -> Self {
        let lines = lines.iter().take(MOST_LINES).map(|line| shortened(line, MOST_CHARS)).collect();
        Self { message: shortened(message.trim(), MOST_CHARS), place: None, lines }
    }

    fn at(self, place: Option<&str>) -> Self {
        Self { place: place.map(|place| shortened(place, MOST_CHARS)), ..self }
    }
}

/// The address sanitizer buries its summary under a map of memory. The one for undefined behaviour
/// says more in its first line than in its summary.
fn sanitizer(lines: &[&str]) -> Option<Crash> {
    let undefined = lines.iter().rfind(|line| line.contains(": runtime error: "));
    let summary = lines.iter().rfind(|line| {
        line.starts_with("SUMMARY: ") && line.contains("Sanitizer") && !line.contains("Undefined")
    });
    let found: Vec<_> = undefined.into_iter().chain(summary).copied().collect();
    let message = found.last()?;
    let place = message.split(": runtime error: ").next();
    Some(Crash::new(message, &found).at(place))
}

/// The innermost exception, and its first frame outside the standard library.
fn java(lines: &[&str]) -> Option<Crash> {
    let report =
        &lines[lines.iter().rposition(|line| line.contains("Exception in thread \""))?..];
    let cause = report.iter().rposition(|line| line.starts_with("Caused by: ")).unwrap_or(0);
    let frame = report[cause..].iter().find(|line| {
        let method = line.strip_prefix("\tat ");
        method
            .is_some_and(|method| !["java.", "jdk.", "sun."].iter().any(|p| method.starts_with(p)))
    });
    let heading = report[cause];
    let exception =
        heading.strip_prefix("Caused by: ").or_else(|| Some(heading.split_once("\" ")?.1));
    let found: Vec<_> = [heading].into_iter().chain(frame.copied()).collect();
    Some(Crash::new(exception.unwrap_or(heading), &found).at(frame.copied()))
}

/// The last frame with its line of source, and the exception under it.
fn python(lines: &[&str]) -> Option<Crash> {
    let report = &lines[lines.iter().rposition(|line| line.starts_with("  File \""))?..];
    let exception = report.iter().position(|line| !line.starts_with(' '))?;
    let frame = &report[..exception.min(MOST_LINES - 1)];
    Some(Crash::new(report[exception], &[frame, &[report[exception]]].concat()).at(Some(report[0])))
}

/// A panic gives its place, and its message on the next line.
fn rust(lines: &[&str]) -> Option<Crash> {
    let start = lines.iter().position(|line| {
        line.contains("thread '")
            && (line.contains(" panicked at ") || line.ends_with(" has overflowed its stack"))
    })?;
    let found = &lines[start..lines.len().min(start + 2)];
    let place = found[0].split_once(" panicked at ").map(|(_, place)| place);
    Some(Crash::new(found.last()?, found).at(place))
}
