//! What each tested probe says of a suspect, and what they come to together.

use super::effort::Effort;

/// However many probes are tested, a mistake that is narrower than the suspect loses its share of them.
const LEAST_WINS_PER_LOSS: f64 = 4.0;
/// A suspect is given up when so many times the weight that would name it stands against it.
const LOSING_WEIGHTS: f64 = 1.5;

/// What a probe and its twins say of a suspect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bearing {
    /// The suspect foretells the answer, and the program is right on exact twins.
    BorneOut,
    /// The same, but the twins are inexact, or only their times are wrong.
    Likely,
    /// The suspect foretells the answer, but a twin goes wrong too.
    Spoilt,
    /// The same, in a way that points to some other cause of that very answer.
    Suspicious,
    /// The suspect does not foretell the answer, but a twin goes wrong too, so another mistake may be hiding it.
    Excused,
    /// The suspect does not foretell the answer, and nothing excuses that.
    Refuted,
}

impl Bearing {
    pub(super) fn is_win(self) -> bool {
        matches!(self, Self::BorneOut | Self::Likely)
    }

    /// These were fitted to programs with and without the suspect, and came out much alike for each problem.
    fn weight(self, effort: &Effort) -> f64 {
        match self {
            Self::BorneOut => 1.0,
            Self::Likely => 0.6,
            Self::Spoilt => -effort.spoilt,
            Self::Suspicious => -1.2,
            Self::Excused => -effort.excused,
            Self::Refuted => -2.2,
        }
    }
}

/// From the suspect's side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    /// Of all the probes.
    pub(super) weight: f64,
    /// The weight of those that it wins.
    pub(super) wins: f64,
    /// How many refute it.
    pub(super) losses: f64,
    /// How many do neither.
    pub(super) undecided: f64,
}

impl Score {
    pub(super) fn of(bearings: impl Iterator<Item = Bearing>, effort: &Effort) -> Self {
        let mut score = Self::default();
        for bearing in bearings {
            let weight = bearing.weight(effort);
            score.weight += weight;
            match bearing {
                _ if bearing.is_win() => score.wins += weight,
                Bearing::Refuted => score.losses += 1.0,
                _ => score.undecided += 1.0,
            }
        }
        score
    }

    pub(super) fn is_won(self, least_weight: f64) -> bool {
        self.weight >= least_weight && self.wins >= LEAST_WINS_PER_LOSS * self.losses
    }

    /// Whether more probes are not worth running.
    pub(super) fn is_lost(self, effort: &Effort) -> bool {
        self.weight <= -LOSING_WEIGHTS * effort.ample_weight || self.is_mostly_undecided(effort)
    }

    pub(super) fn is_mostly_undecided(self, effort: &Effort) -> bool {
        self.undecided > (effort.ample_weight + self.wins + self.losses) * effort.most_undecided
    }

    /// The suspect's lead over a rival, as a share of what settles their comparison.
    pub(super) fn lead_over_rival(self, effort: &Effort) -> f64 {
        (self.wins - self.losses * effort.weight_of_rival) / effort.lead_over_rival
    }

    /// Whether the suspect beats a rival or loses to it, if either is clear. Where few probes tell two mistakes
    /// apart, it is enough to win all of those.
    pub(super) fn beats_rival(self, effort: &Effort) -> Option<bool> {
        let lead = self.lead_over_rival(effort);
        let has_won_all = self.losses == 0.0 && self.wins >= 1.0;
        (has_won_all || lead.abs() >= 1.0).then_some(lead > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use std::iter::repeat_n;

    use super::Bearing::*;
    use super::*;

    const EFFORT: Effort = Effort::AT_THE_BOUNDS;

    fn score(probes: &[(Bearing, usize)]) -> Score {
        Score::of(probes.iter().flat_map(|&(bearing, count)| repeat_n(bearing, count)), &EFFORT)
    }

    fn is_won(probes: &[(Bearing, usize)]) -> bool {
        score(probes).is_won(EFFORT.ample_weight)
    }

    #[test]
    fn a_win_takes_more_probes_if_their_twins_are_inexact() {
        assert!(is_won(&[(BorneOut, 4)]) && !is_won(&[(BorneOut, 3)]));
        assert!(is_won(&[(Likely, 7)]) && !is_won(&[(Likely, 6)]));
    }

    #[test]
    fn a_loss_weighs_most_and_a_spoilt_probe_least() {
        let wins_needed = |against| (0..).find(|&wins| is_won(&[(BorneOut, wins), (against, 1)]));
        assert_eq!([Spoilt, Suspicious, Refuted].map(wins_needed), [5, 6, 7].map(Some));
    }

    #[test]
    fn many_probes_do_not_make_up_for_a_large_share_of_losses() {
        assert!(is_won(&[(BorneOut, 80), (Refuted, 20)]));
        assert!(!is_won(&[(BorneOut, 79), (Refuted, 21)]));
    }

    #[test]
    fn a_suspect_is_given_up_if_it_is_refuted_or_little_is_decided() {
        let is_lost = |probes: &[_]| score(probes).is_lost(&EFFORT);
        assert!(is_lost(&[(Refuted, 3)]) && !is_lost(&[(Refuted, 2)]));
        assert!(is_lost(&[(Spoilt, 9)]) && !is_lost(&[(Spoilt, 9), (BorneOut, 1)]));
    }

    #[test]
    fn a_rival_is_beaten_by_a_clear_lead_or_on_every_probe() {
        let results = [(0, 0), (1, 0), (2, 1), (3, 1), (0, 1), (1, 3)].map(|(wins, losses)| {
            score(&[(BorneOut, wins), (Refuted, losses)]).beats_rival(&EFFORT)
        });
        assert_eq!(results, [None, Some(true), None, Some(true), None, Some(false)]);
    }
}
