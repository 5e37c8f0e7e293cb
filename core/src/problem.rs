//! The three problems behind one set of types, for callers that choose at run time.

use core::fmt;
use core::str::FromStr;

use crate::wording::{Sink, Wording, display};
use crate::{Bytes, GridRoute, Seconds, escape, meteor, minefield};

/// One of the three problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Problem {
    /// See [`minefield`].
    Minefield,
    /// See [`meteor`].
    Meteor,
    /// See [`escape`].
    Escape,
}

impl Problem {
    /// Every problem.
    pub const ALL: [Self; 3] = [Self::Minefield, Self::Meteor, Self::Escape];

    /// The name that the command line and the console use.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Minefield => "minefield",
            Self::Meteor => "meteor",
            Self::Escape => "escape",
        }
    }

    /// The buffer for any case within the statement's bounds.
    #[must_use]
    pub const fn workspace(self) -> Bytes {
        match self {
            Self::Minefield => minefield::WORKSPACE,
            Self::Meteor => meteor::WORKSPACE,
            Self::Escape => escape::WORKSPACE,
        }
    }

    /// Like [`Self::workspace`], for [`Case::route`](crate::Case::route).
    #[must_use]
    pub const fn workspace_with_route(self) -> Bytes {
        match self {
            Self::Minefield => minefield::WORKSPACE_WITH_ROUTE,
            Self::Meteor => meteor::WORKSPACE_WITH_ROUTE,
            Self::Escape => escape::WORKSPACE_WITH_ROUTE,
        }
    }
}

impl Wording for Problem {
    fn write_to(&self, sink: &mut impl Sink) {
        sink.put(self.name());
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

/// Parses a [`Problem::name`], exactly as it is spelt.
///
/// ```
/// use sidestep_core::Problem;
///
/// assert_eq!("meteor".parse(), Ok(Problem::Meteor));
/// let error = "chess".parse::<Problem>().unwrap_err();
/// assert_eq!(error.to_string(), "expected minefield, meteor or escape");
/// ```
impl FromStr for Problem {
    type Err = ParseProblemError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|problem| problem.name() == name).ok_or(ParseProblemError)
    }
}

/// The text is not the name of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ParseProblemError;

impl fmt::Display for ParseProblemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("expected minefield, meteor or escape")
    }
}

impl core::error::Error for ParseProblemError {}

/// A way to win a case of any problem, from its start to its end.
#[derive(Clone, Debug)]
pub enum Route<'w> {
    /// The points of the shortest walk.
    Minefield(minefield::Route<'w>),
    /// The cell in each second, up to a safe one.
    Meteor(GridRoute<'w>),
    /// The cell in each second, up to the goal.
    Escape(GridRoute<'w>),
}

/// One line of a case's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Item {
    /// A safe point in Minefield.
    Point(minefield::Point),
    /// A strike in Meteor.
    Strike(meteor::Strike),
    /// A castle in Escape.
    Castle(escape::Castle),
}

/// The answer to a case. It displays as the judge's line, without the line end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// The tag has a word of its own, for the reason that `Field` has.
#[repr(u32)]
pub enum Answer {
    /// Whether a short enough walk exists.
    Minefield(minefield::Verdict),
    /// The earliest time on a safe cell, if any.
    Meteor(Option<Seconds>),
    /// The earliest time on the goal, if any.
    Escape(Option<Seconds>),
}

impl Answer {
    /// Whether the case can be won, and so has a route.
    ///
    /// ```
    /// use sidestep_core::minefield::Verdict;
    /// use sidestep_core::{Answer, Seconds};
    ///
    /// assert!(Answer::Meteor(Some(Seconds(0))).is_win());
    /// assert!(Answer::Minefield(Verdict::Lucky).is_win());
    /// assert!(!Answer::Minefield(Verdict::Boom).is_win());
    /// assert!(!Answer::Escape(None).is_win());
    /// ```
    #[must_use]
    pub const fn is_win(self) -> bool {
        match self {
            Self::Minefield(verdict) => verdict.is_win(),
            Self::Meteor(time) | Self::Escape(time) => time.is_some(),
        }
    }
}

impl Wording for Answer {
    fn write_to(&self, sink: &mut impl Sink) {
        match self {
            Self::Minefield(verdict) => sink.put(verdict),
            Self::Meteor(Some(time)) | Self::Escape(Some(time)) => sink.put(time.0),
            Self::Meteor(None) => sink.put("-1"),
            Self::Escape(None) => sink.put("Bad luck!"),
        };
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}
