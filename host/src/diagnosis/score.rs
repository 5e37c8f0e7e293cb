//! The tally of a comparison, and what it takes to win.

use std::ops::AddAssign;

use super::effort::Effort;

/// With so many wins of any kind, one more probe may go against a suspect.
const WINS_PER_EXCUSE: f64 = 3.0;

/// Evidence, in halves of a probe that its twins bear out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Worth(u32);

impl Worth {
    pub(super) const HALF: Self = Self(1);
    pub(super) const FULL: Self = Self(2);

    pub(super) fn in_probes(self) -> f64 {
        f64::from(self.0) / f64::from(Self::FULL.0)
    }
}

impl AddAssign for Worth {
    fn add_assign(&mut self, more: Self) {
        self.0 += more.0;
    }
}

/// From the suspect's side.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub(super) wins: Worth,
    /// Those among them that exact twins bear out.
    pub(super) borne_out: Worth,
    pub(super) losses: Worth,
    /// The probes on whose twins the program is wrong.
    pub(super) spoilt: Worth,
    /// Those among them that the suspect foretells, and whose twins are partly right. A program that answers so
    /// can win a probe by luck.
    pub(super) erratic: Worth,
    /// The spoilt probes that it does not foretell, and that would otherwise be losses.
    pub(super) excused: Worth,
}

impl Score {
    fn in_probes(self) -> [f64; 3] {
        [self.wins, self.losses, self.spoilt].map(Worth::in_probes)
    }

    /// Wins less losses.
    pub(super) fn lead(self) -> f64 {
        self.wins.in_probes() - self.losses.in_probes()
    }

    /// A narrower mistake than the suspect would lose some probes, and a broader one would spoil them.
    pub(super) fn is_won(self, least_wins: usize, effort: &Effort) -> bool {
        let [wins, losses, spoilt] = self.in_probes();
        // A few wins among many probes that go otherwise may be luck, so they allow less.
        let allowance = wins * (wins / effort.ample_wins as f64).min(1.0);
        // Only a win with exact twins has passed the test that a loss is excused for failing.
        let excuses = self.borne_out.in_probes().min(allowance) * effort.excused_per_win
            + wins / WINS_PER_EXCUSE;
        wins >= least_wins as f64
            && losses * effort.wins_per_loss <= allowance
            && losses + self.excused.in_probes() <= excuses
            && spoilt <= allowance * effort.spoilt_per_win
            && self.erratic.in_probes() <= allowance * effort.erratic_per_win
    }

    /// Whether it has twice the losses that a win allows, or is mostly spoilt.
    pub(super) fn is_lost(self, effort: &Effort) -> bool {
        let [wins, losses, _] = self.in_probes();
        losses * effort.wins_per_loss > 2.0 * wins.max(effort.ample_wins as f64)
            || self.is_mostly_spoilt(effort)
    }

    /// Whether so few probes count that more are not worth running.
    pub(super) fn is_mostly_spoilt(self, effort: &Effort) -> bool {
        let [wins, losses, spoilt] = self.in_probes();
        spoilt > 2.0 * (effort.ample_wins as f64 + (wins + losses) * effort.spoilt_per_win)
    }

    /// The suspect's lead over a rival, as a share of what settles their comparison.
    pub(super) fn lead_over_rival(self, effort: &Effort) -> f64 {
        let [wins, losses, _] = self.in_probes();
        (wins - losses * effort.weight_of_rival) / (effort.least_wins as f64 / 2.0)
    }

    /// Whether the suspect beats a rival or loses to it, if either is clear. Where few probes tell two mistakes
    /// apart, it is enough to win all of those.
    pub(super) fn beats_rival(self, effort: &Effort) -> Option<bool> {
        let lead = self.lead_over_rival(effort);
        let has_won_all = self.losses.0 == 0 && self.wins.0 >= Worth::FULL.0;
        (has_won_all || lead.abs() >= 1.0).then_some(lead > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EFFORT: Effort = Effort::AT_THE_BOUNDS;

    fn score(wins: u32, losses: u32, spoilt: u32) -> Score {
        let [wins, losses, spoilt] =
            [wins, losses, spoilt].map(|count| Worth(count * Worth::FULL.0));
        Score { wins, borne_out: wins, losses, spoilt, ..Score::default() }
    }

    #[test]
    fn a_win_takes_enough_probes_with_few_lost_or_spoilt() {
        assert!(score(8, 1, 8).is_won(8, &EFFORT));
        for short in [score(7, 0, 0), score(8, 2, 0), score(8, 0, 9)] {
            assert!(!short.is_won(8, &EFFORT) && !short.is_lost(&EFFORT), "{short:?}");
        }
        assert!(score(8, 3, 0).is_lost(&EFFORT) && score(0, 0, 9).is_lost(&EFFORT));
    }

    #[test]
    fn erratic_twins_weigh_more_than_twins_that_are_all_wrong() {
        let effort = Effort { spoilt_per_win: 5.0, erratic_per_win: 1.0, ..EFFORT };
        let steady = score(8, 0, 9);
        assert!(steady.is_won(8, &effort));
        assert!(!Score { erratic: steady.spoilt, ..steady }.is_won(8, &effort));
    }

    #[test]
    fn a_few_wins_allow_less_for_each() {
        let effort = Effort { ample_wins: 8, ..EFFORT };
        assert!(score(8, 0, 8).is_won(4, &effort) && score(4, 0, 2).is_won(4, &effort));
        assert!(!score(4, 0, 3).is_won(4, &effort));
    }

    #[test]
    fn wins_without_exact_twins_excuse_few_losses() {
        let unexcused = score(6, 0, 3);
        let excused = Score { excused: unexcused.spoilt, ..unexcused };
        let without_twins = |score| Score { borne_out: Worth::default(), ..score };
        assert!(excused.is_won(6, &EFFORT) && without_twins(unexcused).is_won(6, &EFFORT));
        assert!(!without_twins(excused).is_won(6, &EFFORT));
    }

    #[test]
    fn a_rival_is_beaten_by_a_clear_lead_or_on_every_probe() {
        let results = [(0, 0), (1, 0), (2, 1), (3, 1), (0, 1), (1, 3)]
            .map(|(wins, losses)| score(wins, losses, 0).beats_rival(&EFFORT));
        assert_eq!(results, [None, Some(true), None, Some(true), None, Some(false)]);
    }
}
