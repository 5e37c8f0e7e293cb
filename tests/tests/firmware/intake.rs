//! The gates on taking in Meteor's 50,000 strikes: as text in the usual spacings, and packed.

use sidestep_core::Problem;
use sidestep_tests::shapes;

use crate::instructions::over_the_link;
use crate::meter::{self, kib};
use crate::pinned;
use crate::workloads::Workload;

/// A spacing's name, the most instructions that it may take, and how it writes a strike.
type Spacing = (&'static str, u64, fn(&str, &str, &str) -> String);

const SPACINGS: [Spacing; 9] = [
    ("the judge's", 9_000_000, |x, y, t| format!("{x} {y} {t}\n")),
    ("CRLF", 9_000_000, |x, y, t| format!("{x} {y} {t}\r\n")),
    ("tabs", 9_000_000, |x, y, t| format!("{x}\t{y}\t{t}\n")),
    ("trailing spaces", 9_000_000, |x, y, t| format!("{x} {y} {t} \n")),
    ("aligned columns", 18_000_000, |x, y, t| format!("{x:>4} {y:>4} {t:>4}\n")),
    ("a value a line", 18_000_000, |x, y, t| format!("{x}\r\n{y}\r\n{t}\r\n")),
    ("tabs and padding", 18_000_000, |x, y, t| format!("\t{x:>3}\t{y:>3}\t{t:>4}\t\r\n")),
    ("80 columns", 18_000_000, |x, y, t| format!("{:80}\n", format!("{x} {y} {t}"))),
    ("plus signs", 18_000_000, |x, y, t| format!("+{x} +{y} +{t}\n")),
];

/// What the meter's flash holds. A longer text is cut, and its count is scaled up to all its lines.
const MOST_BYTES: usize = 760_000;

#[test]
fn pinned_meteor_reading_in_each_spacing() {
    let text = shapes::generate(Problem::Meteor, "flood");
    let values: Vec<_> = text.split_whitespace().skip(1).collect();
    let counts = SPACINGS.map(|(name, most, line)| {
        let lines: Vec<_> = values.as_chunks().0.iter().map(|[x, y, t]| line(x, y, t)).collect();
        let kept = lines.len().min(lines.len() * MOST_BYTES / lines.concat().len());
        let mut workload = Workload::generate(Problem::Meteor, "flood");
        workload.text = format!("{kept}\n{}", lines[..kept].concat());
        let read = meter::count("read", kib(116), &workload).total;
        let read = read * lines.len() as u64 / kept as u64;
        assert!(read <= most, "{name}: {read}");
        (name, read)
    });
    pinned::hold("meteor: instructions to read flood, by spacing", counts);
}

#[test]
fn pinned_meteor_timed_shapes_packed() {
    let timed = shapes::TIMED.into_iter().filter(|(problem, _)| *problem == Problem::Meteor);
    let counts = timed.map(|(problem, shape)| {
        let instructions = over_the_link(&Workload::generate(problem, shape), None);
        assert!(instructions <= 16_000_000, "{shape}: {instructions}");
        (shape, instructions)
    });
    pinned::hold("meteor: instructions over the link, packed", counts);
}
