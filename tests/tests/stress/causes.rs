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
    ("keeps-first", &["order of the list"]),
    ("never-is-0", &["time of 0"]),
    ("never-is-1000", &["time of 1,000"]),
    ("spares-centre", &["spares the cell"]),
    ("closes-centre-only", &["only the cell that is struck"]),
    ("safe-beside-centre", &["only the cell that is struck"]),
    ("blast-above-0", &["blast from spreading"]),
    ("blast-to-300", &["past 300 for safe"]),
    ("walks-to-300", &["walk to 302"]),
    ("walks-to-301", &["walk to 302"]),
    ("right-and-up", &["turn back"]),
    ("never-down", &["turn back"]),
    ("map-by-centre", &["by their centre"]),
    ("packs-bytes", &["eight bits"]),
    ("packs-key", &["eight bits"]),
    ("time-in-a-byte", &["eight bits"]),
    ("place-in-bytes", &["eight bits"]),
    ("place-in-bytes time-in-a-byte", &["eight bits"]),
    ("stops-at-300", &["about 300 seconds"]),
    ("blast-of-four", &["spares one of the four"]),
    ("skips-first", &["leaves out the first"]),
    ("skips-struck-cells", &["already destroyed"]),
    ("one-short", &["one less"]),
    ("prints-one-less", &["one less"]),
    ("no-way-is-0", &["other than -1"]),
    ("no-way-is-never", &["other than -1"]),
    ("no-dead-origin no-safe-origin", &["destroyed at time 0", "whether the origin is safe"]),
    ("no-dead-origin walks-to-300", &["destroyed at time 0", "walk to 302"]),
    ("overwrites old-time", &["overwrite", "strictly earlier"]),
    // Sidestep has no model of these.
    ("origin-needs-2", &[]),
    ("breaks-at-crater", &[]),
    ("prints-distance", &[]),
    ("goes-on-after-0", &[]),
    ("stops-while-intact", &[]),
    ("swaps-y-and-t", &[]),
    // Too much else looks like these for them to be named.
    ("rereads-size", &[]),
    ("time-first", &[]),
];

const ESCAPE: &[Variant] = &[
    ("late", &["d + 1"]),
    ("late table", &["d + 1"]),
    ("energy-first", &["exactly time d"]),
    ("negative-time", &["before time 0"]),
    ("after-0", &["the shot at time 0"]),
    ("forward", &["step back"]),
    ("four-moves", &["routes that wait"]),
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
    ("mixed-compass", &["mixes up the directions"]),
    ("half-turn", &["mixes up the directions"]),
    ("speed-first", &["the period and the speed"]),
    ("never-north", &["step back"]),
    ("three-ways", &["one of the four directions"]),
    ("latest-shot", &["latest bullet"]),
    ("gone-after-next-shot", &["latest bullet"]),
    ("stays-deadly", &["keeps a cell deadly"]),
    ("hits-twice", &["keeps a cell deadly"]),
    ("any-heading", &["all four directions"]),
    ("present-time", &["the present time"]),
    ("speed-twice", &["the period and the speed"]),
    ("table starts-one-cell-out", &["only one cell"]),
    ("counts-cells", &["one more than the time"]),
    ("table reloads", &["t + 1 seconds"]),
    ("table spares-edges", &["on an edge"]),
    ("table flies-99", &["at most 99 cells"]),
    ("n-first", &["swaps m and n"]),
    ("y-first", &["a castle's x and y"]),
    ("keeps-castles", &["cases before it"]),
    ("one-case", &["only the first case"]),
    ("late negative-time", &["d + 1", "before time 0"]),
    ("table jumps forward", &["jump a castle", "step back"]),
    // Sidestep has no model of these.
    ("waits-unhurt", &[]),
    ("table range-is-time", &[]),
    ("table last-never-fires", &[]),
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
    ("stride-of-2", &["well over 1.5 m"]),
    ("box", &["x and y apart"]),
    ("rounds-strides", &["rounds each stride"]),
    ("truncates", &["truncates"]),
    ("whole-d", &["decimals of d"]),
    ("small-infinity", &["infinity"]),
    ("breadth-first", &["first walk"]),
    ("forward", &["step back"]),
    ("never-left", &["step back"]),
    ("toward-goal", &["step back"]),
    ("sorts one-way", &["step back"]),
    ("one-way", &["back up the list"]),
    ("roots-in-cm bare-walk", &["some walks of exactly d"]),
    ("divides-last bare-walk", &["some walks of exactly d"]),
    ("nearest-first set-by-length", &["keyed by distance alone"]),
    ("goal-over-last", &["first or the last point"]),
    ("no-upright", &["the same x"]),
    ("sorts sweep-breaks", &["stops looking"]),
    ("sweeps-by-y", &["stops looking"]),
    ("swaps-sides", &["(h, w)"]),
    ("square-in-32-bits x-first", &["overflows"]),
    ("keeps-points", &["cases before it"]),
    ("bare-walk bare-stride", &["some walks of exactly d", "some strides of exactly 1.5 m"]),
    ("bare-walk bare-square forward", &["some walks", "some strides", "step back"]),
    ("forward walk-under", &["step back", "refuses a walk of exactly d"]),
    // Together they err both ways near a limit, as single precision does.
    ("walk-under stride-of-2", &["refuses a walk of exactly d", "well over"]),
    // Sidestep has no model of these.
    ("keyed-by-sum", &[]),
    ("ends-at-last-point", &[]),
    ("queues-once", &[]),
    ("stride-of-1.4", &[]),
    ("whole-walk", &[]),
    ("d-in-tenths", &[]),
    ("first-digit-of-w", &[]),
    // Too much else looks like these for them to be named.
    ("adds-squares", &[]),
    ("straight-line", &[]),
    ("needs-w-plus-h", &[]),
    ("metre-buckets", &[]),
    ("adds-sides", &[]),
    ("whole-strides", &[]),
    ("free-last-stride", &[]),
    ("goal-past-corner", &[]),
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
        (Problem::Meteor, ("old-time stops-while-intact", &["strictly earlier"][..])),
        (Problem::Meteor, ("spare-second prints-distance", &["a second early"])),
        (Problem::Meteor, ("keeps-first breaks-at-crater", &["order of the list"])),
        (Problem::Meteor, ("overwrites time-first", &["overwrite"])),
        (Problem::Escape, ("late table range-is-time", &["d + 1"])),
        (Problem::Escape, ("seen-by-cell table range-is-time", &["come back to a cell"])),
        (Problem::Escape, ("seen-by-parity", &["come back to a cell"])),
        (Problem::Escape, ("negative-time waits-unhurt", &["before time 0"])),
        (Problem::Minefield, ("stride-under queues-once", &["of exactly 1.5 m"])),
        (
            Problem::Minefield,
            ("epsilon-subtracted metre-buckets", &["refuses a walk of exactly d"]),
        ),
        (Problem::Minefield, ("unsigned-square queues-once", &["overflows"])),
        (Problem::Minefield, ("breadth-first needs-w-plus-h", &["first walk"])),
        (Problem::Minefield, ("bare-stride adds-squares", &["strides of exactly 1.5 m"])),
        (Problem::Minefield, ("centimetre-over n-strides", &["a little longer than d"])),
        (Problem::Minefield, ("goal-not-added octal-decimals", &["needs a corner"])),
        (Problem::Minefield, ("forward whole-walk", &["step back"])),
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
