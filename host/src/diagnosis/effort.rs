//! How many probes to spend on a mistake, and how much evidence its name takes.
//!
//! The values were chosen on programs with two mistakes each, to name as many as can be without a false name.

use super::Diagnose;

/// Weights are in probes that their twins bear out.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// The probes that one run has for a mistake that nothing points to yet.
    pub(super) screening: usize,
    /// The probes that are set aside at a time for one that something does. Rare ones take long to find.
    pub(super) tests_at_once: usize,
    /// For each probe that it wins.
    pub(super) twins: usize,
    /// How many small changes to a probe are tried in the search for them, and for a loss how many larger ones.
    pub(super) nudges: usize,
    /// The hints for one side, with none for the other, after which no twins are worth running.
    pub(super) decisive_hints: usize,
    /// What names a mistake, if no more can be had.
    pub(super) least_weight: f64,
    /// No more is sought after this.
    pub(super) ample_weight: f64,
    /// What a spoilt probe weighs against a mistake.
    pub(super) spoilt: f64,
    /// And one that is excused.
    pub(super) excused: f64,
    /// A comparison is given up when it has so many of those for each probe that counts.
    pub(super) most_undecided: f64,
    /// The bits against a mistake for each of them, since the next probe may well go the same way.
    pub(super) bits_per_undecided: f64,
    /// The bits against it each time that it leaves an answer open, and the answer is right.
    pub(super) bits_per_chance: f64,
    /// What beats a rival.
    pub(super) lead_over_rival: f64,
    /// What a probe that the rival wins takes from that lead.
    pub(super) weight_of_rival: f64,
}

impl Effort {
    /// Each case costs a run.
    const ONE_AT_A_TIME: Self = Self {
        screening: 1,
        tests_at_once: 60,
        twins: 1,
        nudges: 80,
        decisive_hints: 8,
        least_weight: 3.0,
        ample_weight: 4.0,
        spoilt: 0.0,
        excused: 0.0,
        most_undecided: 2.0,
        bits_per_undecided: 0.4,
        bits_per_chance: 2.5,
        lead_over_rival: 1.5,
        weight_of_rival: 1.0,
    };
    const IN_BATCHES: Self = Self {
        screening: 3,
        tests_at_once: 30,
        twins: 2,
        nudges: 60,
        least_weight: 4.0,
        ample_weight: 6.0,
        excused: 0.3,
        most_undecided: 4.0,
        bits_per_undecided: 0.8,
        lead_over_rival: 3.0,
        weight_of_rival: 0.6,
        ..Self::ONE_AT_A_TIME
    };
    /// An answer is often right by chance, and rounding seldom shows.
    const YES_OR_NO: Self = Self {
        screening: 8,
        tests_at_once: 100,
        twins: 3,
        nudges: 120,
        decisive_hints: 50,
        least_weight: 5.0,
        ample_weight: 8.0,
        spoilt: 0.35,
        excused: 0.0,
        most_undecided: 10.0,
        bits_per_undecided: 0.05,
        bits_per_chance: 0.1,
        lead_over_rival: 3.0,
        weight_of_rival: 0.3,
    };
    /// Each case is slow for the program and for the model.
    pub(super) const AT_THE_BOUNDS: Self =
        Self { nudges: 6, spoilt: 0.5, excused: 0.5, ..Self::ONE_AT_A_TIME };

    pub(super) fn on_small_probes<C: Diagnose>(cases_per_run: usize) -> Self {
        match cases_per_run {
            1 => Self::ONE_AT_A_TIME,
            _ if C::IS_YES_OR_NO => Self::YES_OR_NO,
            _ => Self::IN_BATCHES,
        }
    }
}
