//! The gates on taking in Meteor's 50,000 strikes: as text in the usual spacings, and packed.

use sidestep_core::Problem;
use sidestep_tests::shapes;

use crate::instructions::over_the_link;
use crate::meter::{self, kib};
use crate::pinned;
use crate::workloads::Workload;

/// A spacing's name, the most instructions that it may take, and how it writes a strike.
type Spacing = (&'static str, u64, fn(&str, &str, &str) -> String);

const SPACINGS: [Spacing; 5] = [
    ("the judge's", 9_000_000, |x, y, t| format!("{x} {y} {t}\n")),
    ("CRLF", 9_000_000, |x, y, t| format!("{x} {y} {t}\r\n")),
    ("tabs", 9_000_000, |x, y, t| format!("{x}\t{y}\t{t}\n")),
    ("trailing spaces", 9_000_000, |x, y, t| format!("{x} {y} {t} \n")),
    ("aligned columns", 18_000_000, |x, y, t| format!("{x:>4} {y:>4} {t:>4}\n")),
];

#[test]
fn pinned_meteor_reading_in_each_spacing() {
    let mut workload = Workload::generate(Problem::Meteor, "flood");
    let text = workload.text.clone();
    let values: Vec<_> = text.split_whitespace().collect();
    let counts = SPACINGS.map(|(name, most, line)| {
        let lines = values[1..].as_chunks().0.iter().map(|[x, y, t]| line(x, y, t));
        workload.text = format!("{}\n{}", values[0], lines.collect::<String>());
        let read = meter::count("read", kib(116), &workload).total;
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
