//! What the solvers can tell of a case that is being made or shrunk. Each case must be in bounds.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::ControlFlow;

use sidestep_core::minefield::{Centimetres, Point};
use sidestep_core::{Cell, Seconds, Word, escape};

use super::walk::Length;
use crate::local::Workspace;
use crate::model::{Escape, Meteor, Minefield, Model};

fn with_buffer<T>(solve: impl FnOnce(&mut [Word]) -> Option<T>) -> Option<T> {
    thread_local! {
        static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::full());
    }
    WORKSPACE.with_borrow_mut(|workspace| solve(workspace.buffer()))
}

/// The shortest walk from the far corner back to the origin: empty if there is none, and `None` if
/// the case is undecided.
fn walk_back(case: &Minefield) -> Option<Vec<Point>> {
    with_buffer(|buffer| {
        let explored = case.load(buffer).ok()?.explore(&mut || ControlFlow::Continue(())).ok()?;
        Some(explored.route_back().collect())
    })
}

/// The least limit that the shortest walk is within, if there is a walk.
pub(crate) fn least_limit(case: &Minefield) -> Option<Centimetres> {
    let walk = walk_back(case).filter(|walk| !walk.is_empty())?;
    Some(Length::of_walk(&walk).rounded_up())
}

/// Her cell at each second of a quickest way to safety, if there is one.
pub(crate) fn way_to_safety(case: &Meteor) -> Option<Vec<Cell>> {
    with_buffer(|buffer| {
        let explored = case.load(buffer).ok()?.explore(&mut || ControlFlow::Continue(())).ok()?;
        let mut route: Vec<_> = explored.route_back().collect();
        route.reverse();
        explored.answer().map(|_| route)
    })
}

/// His earliest time on the goal, given all the energy that the statement allows.
pub(crate) fn arrival(case: &Escape) -> Option<Seconds> {
    let tireless = Escape { energy: escape::MAX_ENERGY, ..case.clone() };
    with_buffer(|buffer| tireless.load(buffer).ok()?.solve().ok()?.answer)
}

/// Whether the statement alone decides the answer, so that a fair solution must give it.
pub(crate) fn is_settled(case: &Model) -> bool {
    match case {
        Model::Minefield(case) => {
            walk_back(case).is_some_and(|walk| !is_near_tie(&walk, case.limit))
        }
        Model::Meteor(_) => true,
        Model::Escape(case) => {
            let mut taken = HashSet::from([Cell::ORIGIN]);
            case.castles.iter().all(|castle| taken.insert(castle.cell))
        }
    }
}

/// Doubles can be 2·10⁻⁸ m out over the longest walk, so a fair epsilon for accepting exact ties is
/// anything up to 10⁻⁷ m. It cannot tell a walk so near the limit from a tie.
fn is_near_tie(walk: &[Point], limit: Centimetres) -> bool {
    const DOUBT: u128 = 120 * Length::NANOMETRE.0;
    (1..=DOUBT).contains(&Length::of_walk(walk).distance_to(limit).0)
}
