//! How many probes to spend on a mistake, and how much evidence its name takes.
//!
//! The values were chosen on programs with two mistakes each, to name as many as can be without a false name.

use super::Diagnose;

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
    /// The wins that name a mistake, if no more can be had.
    pub(super) least_wins: usize,
    /// The wins after which no more are sought.
    pub(super) ample_wins: usize,
    /// An unknown mistake may undo a known one, unseen by twins, on one probe in so many.
    pub(super) wins_per_loss: f64,
    /// And it may spoil so many probes for each that it leaves alone.
    pub(super) spoilt_per_win: f64,
    /// Fewer of those may have twins that are partly right.
    pub(super) erratic_per_win: f64,
    /// And so many, for each win with exact twins, may go against the mistake.
    pub(super) excused_per_win: f64,
    /// The bits against a mistake for a probe that is spoilt, since the next may well be spoilt too.
    pub(super) bits_per_spoilt: f64,
    /// What a probe that a rival wins weighs against one that it loses.
    pub(super) weight_of_rival: f64,
    /// The bits against a mistake each time that it leaves an answer open, and the answer is right.
    pub(super) bits_per_chance: f64,
}

impl Effort {
    /// Each case costs a run.
    const ONE_AT_A_TIME: Self = Self {
        screening: 1,
        tests_at_once: 60,
        twins: 1,
        nudges: 80,
        least_wins: 3,
        ample_wins: 5,
        wins_per_loss: 6.0,
        spoilt_per_win: 1.0,
        erratic_per_win: 0.75,
        excused_per_win: 3.0,
        bits_per_spoilt: 0.8,
        weight_of_rival: 1.0,
        bits_per_chance: 2.5,
    };
    const IN_BATCHES: Self = Self {
        screening: 3,
        tests_at_once: 30,
        twins: 2,
        nudges: 60,
        least_wins: 6,
        ample_wins: 9,
        spoilt_per_win: 5.0,
        weight_of_rival: 0.6,
        ..Self::ONE_AT_A_TIME
    };
    /// An answer is often right by chance, and rounding seldom shows.
    const YES_OR_NO: Self = Self {
        screening: 8,
        tests_at_once: 100,
        twins: 3,
        nudges: 120,
        least_wins: 6,
        ample_wins: 16,
        wins_per_loss: 10.0,
        spoilt_per_win: 15.0,
        erratic_per_win: 1.5,
        excused_per_win: 1.0,
        bits_per_spoilt: 0.25,
        weight_of_rival: 0.3,
        bits_per_chance: 0.1,
    };
    /// Each case is slow for the program and for the model.
    pub(super) const AT_THE_BOUNDS: Self =
        Self { nudges: 6, ample_wins: 4, wins_per_loss: 8.0, ..Self::ONE_AT_A_TIME };

    pub(super) fn on_small_probes<C: Diagnose>(cases_per_run: usize) -> Self {
        match cases_per_run {
            1 => Self::ONE_AT_A_TIME,
            _ if C::IS_YES_OR_NO => Self::YES_OR_NO,
            _ => Self::IN_BATCHES,
        }
    }
}
