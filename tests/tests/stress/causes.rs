//! The likely cause that `sidestep stress` gives for the programs in `tests/programs/wrong`.

use sidestep_core::Problem;

use crate::harness::{program, sentences, stress};

/// A program's switches, and words from the sentence for each mistake that they make.
type Variant = (&'static str, &'static [&'static str]);

const METEOR: &[Variant] = &[
    ("no-dead-origin", &["origin can be destroyed at time 0"]),
    ("dead-origin-is-0", &["origin can be destroyed at time 0"]),
    ("no-safe-origin", &["whether the origin is safe"]),
    ("old-time", &["strictly earlier"]),
    ("blast-spreads-slowly", &["strictly earlier"]),
    ("spare-second", &["a second early"]),
    ("overwrites", &["overwrite"]),
    ("overwrites-centre", &["overwrite"]),
    ("sorts-and-overwrites", &["latest strike"]),
    ("keeps-first", &["first strike listed"]),
    ("never-is-0", &["time of 0"]),
    ("never-is-1000", &["time of 1,000"]),
    ("spares-centre", &["spares the cell"]),
    ("blast-above-0", &["blast from spreading"]),
    ("blast-to-300", &["past 300 for safe"]),
    ("walks-to-300", &["walk to 302"]),
    ("walks-to-301", &["walk to 302"]),
    ("right-and-up", &["turn back"]),
    ("never-down", &["turn back"]),
    ("no-dead-origin no-safe-origin", &["destroyed at time 0", "whether the origin is safe"]),
    ("no-dead-origin walks-to-300", &["destroyed at time 0", "walk to 302"]),
    ("overwrites old-time", &["overwrite", "strictly earlier"]),
    // Sidestep has no model of these.
    ("blast-of-four", &[]),
    ("no-way-is-0", &[]),
    ("one-short", &[]),
    ("time-in-a-byte", &[]),
    ("origin-needs-2", &[]),
    ("skips-first", &[]),
    ("skips-struck-cells", &[]),
    ("stops-while-intact", &[]),
    ("swaps-y-and-t", &[]),
];

const ESCAPE: &[Variant] = &[
    ("late", &["d + 1"]),
    ("late table", &["d + 1"]),
    ("energy-first", &["exactly time d"]),
    ("negative-time", &["before time 0"]),
    ("after-0", &["the shot at time 0"]),
    ("forward", &["step back"]),
    ("four-moves", &["never waits"]),
    ("seen-by-cell", &["only once"]),
    ("goal-first", &["hits the goal"]),
    ("open-castles", &["walk through castles"]),
    ("no-remainder", &["flies over"]),
    ("looks-past", &["fly through castles"]),
    ("table flies-through", &["fly through castles"]),
    ("table jumps", &["jump a castle"]),
    ("table fires-as-read", &["read them first"]),
    ("table ends-before-d", &["end before time d"]),
    ("table starts-at-1", &["a second off"]),
    ("old-time", &["a second off"]),
    ("mirrored", &["swaps east and west"]),
    ("map-compass", &["along y"]),
    ("speed-first", &["the period and the speed"]),
    ("keeps-castles", &["cases before it"]),
    ("one-case", &["only the first case"]),
    ("late negative-time", &["d + 1", "before time 0"]),
    ("table jumps forward", &["jump a castle", "step back"]),
    // Sidestep has no model of these.
    ("seen-by-parity", &[]),
    ("three-ways", &[]),
    ("table range-is-time", &[]),
    ("table reloads", &[]),
    ("table spares-edges", &[]),
];

const MINEFIELD: &[Variant] = &[
    ("bare-walk", &["some walks of exactly d"]),
    ("bare-stride", &["some strides of exactly 1.5 m"]),
    ("bare-square", &["some strides of exactly 1.5 m"]),
    ("walk-under", &["refuses a walk of exactly d"]),
    ("epsilon-subtracted", &["refuses a walk of exactly d"]),
    ("epsilon-1e-6", &["a little longer than d"]),
    ("epsilon-1e-4", &["a little longer than d"]),
    ("rounds-walk", &["a little longer than d"]),
    ("float", &["single precision"]),
    ("stride-under", &["refuses a stride"]),
    ("stride-slack", &["a little over 1.5 m"]),
    ("square-to-1.5", &["square with 1.5"]),
    ("box", &["x and y apart"]),
    ("rounds-strides", &["rounds each stride"]),
    ("truncates", &["truncates"]),
    ("whole-d", &["decimals of d"]),
    ("small-infinity", &["infinity"]),
    ("breadth-first", &["first walk"]),
    ("forward", &["step back"]),
    ("never-left", &["step back"]),
    ("sorts one-way", &["step back"]),
    ("one-way", &["later in the list"]),
    ("keeps-points", &["cases before it"]),
    ("bare-walk bare-stride", &["some walks of exactly d", "some strides of exactly 1.5 m"]),
    ("bare-walk bare-square forward", &["some walks", "some strides", "step back"]),
    ("forward walk-under", &["step back", "refuses a walk of exactly d"]),
    // Sidestep has no model of these.
    ("adds-sides", &[]),
    ("adds-squares", &[]),
    ("ends-at-last-point", &[]),
    ("queues-once", &[]),
    ("straight-line", &[]),
    ("no-upright", &[]),
    ("stride-of-1.4", &[]),
    ("stride-of-2", &[]),
    ("swaps-sides", &[]),
    ("whole-walk", &[]),
    // Together they err both ways near a limit, as single precision does.
    ("walk-under stride-of-2", &[]),
];

const THERE_IS_MORE: &str = "There is more";

/// Checks the mistakes that are named, and gives whether it is said that there are more.
fn names_just(problem: Problem, (switches, phrases): &Variant) -> bool {
    let program = program(problem, switches);
    let (_, report) = stress(&format!("{problem} --runs 300 --shrink-time 0s"), &program);
    assert_eq!(report["verdict"], "WA", "{switches}");
    let (more, named): (Vec<_>, Vec<_>) =
        sentences(&report).into_iter().partition(|sentence| sentence.starts_with(THERE_IS_MORE));
    let is_named = |phrase| named.iter().any(|sentence| sentence.contains(phrase));
    assert!(named.len() == phrases.len() && phrases.iter().all(is_named), "{switches}: {named:?}");
    !more.is_empty()
}

fn names_just_the_mistakes_of(problem: Problem, variants: &[Variant]) {
    for variant in variants {
        assert!(!names_just(problem, variant), "{} has no more", variant.0);
    }
}

#[test]
fn a_known_mistake_is_named_beside_an_unknown_one() {
    for (problem, variant) in [
        (Problem::Meteor, ("old-time blast-of-four", &["strictly earlier"][..])),
        (Problem::Escape, ("late seen-by-parity", &["d + 1"])),
        (Problem::Minefield, ("stride-under no-upright", &["of exactly 1.5 m"])),
    ] {
        assert!(names_just(problem, &variant), "{} has more", variant.0);
    }
}

#[test]
fn minefield_mistakes_are_named_and_never_guessed() {
    names_just_the_mistakes_of(Problem::Minefield, MINEFIELD);
}

#[test]
fn meteor_mistakes_are_named_and_never_guessed() {
    names_just_the_mistakes_of(Problem::Meteor, METEOR);
}

#[test]
fn escape_mistakes_are_named_and_never_guessed() {
    names_just_the_mistakes_of(Problem::Escape, ESCAPE);
}
