//! What each model foretells for each case. It is worked out when first wanted, and only once.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Index;

use super::{Diagnose, Prediction};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CaseId(usize);

/// The model solution with some list of mistakes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Model(usize);

struct Row<M> {
    mistakes: Vec<M>,
    /// By case.
    foretold: Vec<Option<Prediction>>,
}

pub(super) struct Predictions<C: Diagnose> {
    /// The probes, and then the twins.
    cases: Vec<C>,
    probe_count: usize,
    /// A twin may be a probe as well, or the twin of several, and is still run only once.
    ids: HashMap<C, CaseId>,
    rows: RefCell<Vec<Row<C::Mistake>>>,
    worked_out: Cell<usize>,
}

impl<C: Diagnose> Predictions<C> {
    pub(super) fn new(probes: Vec<C>) -> Self {
        let ids = probes.iter().cloned().zip((0..).map(CaseId)).collect();
        Self {
            probe_count: probes.len(),
            cases: probes,
            ids,
            rows: RefCell::default(),
            worked_out: Cell::new(0),
        }
    }

    /// In the order in which they are tried.
    pub(super) fn probes(&self) -> impl Iterator<Item = CaseId> + Clone + use<C> {
        (0..self.probe_count).map(CaseId)
    }

    pub(super) fn is_probe(&self, CaseId(index): CaseId) -> bool {
        index < self.probe_count
    }

    pub(super) fn add_twin(&mut self, twin: C) -> CaseId {
        *self.ids.entry(twin).or_insert_with_key(|twin| {
            self.cases.push(twin.clone());
            CaseId(self.cases.len() - 1)
        })
    }

    pub(super) fn model(&self, mistakes: &[C::Mistake]) -> Model {
        let mut rows = self.rows.borrow_mut();
        Model(rows.iter().position(|row| row.mistakes == mistakes).unwrap_or_else(|| {
            rows.push(Row { mistakes: mistakes.to_vec(), foretold: Vec::new() });
            rows.len() - 1
        }))
    }

    pub(super) fn mistakes(&self, Model(row): Model) -> Vec<C::Mistake> {
        self.rows.borrow()[row].mistakes.clone()
    }

    pub(super) fn of(&self, Model(row): Model, CaseId(index): CaseId) -> Prediction {
        let Row { mistakes, foretold } = &mut self.rows.borrow_mut()[row];
        foretold.resize(foretold.len().max(index + 1), None);
        *foretold[index].get_or_insert_with(|| self.work_out(mistakes, &self.cases[index]))
    }

    /// For a case that is not kept.
    pub(super) fn work_out(&self, mistakes: &[C::Mistake], case: &C) -> Prediction {
        self.worked_out.update(|count| count + 1);
        case.predict(mistakes)
    }

    /// How often the model solution has been run.
    pub(super) fn worked_out(&self) -> usize {
        self.worked_out.get()
    }

    pub(super) fn right(&self, case: CaseId) -> Prediction {
        self.of(self.model(&[]), case)
    }
}

impl<C: Diagnose> Index<CaseId> for Predictions<C> {
    type Output = C;

    fn index(&self, CaseId(index): CaseId) -> &C {
        &self.cases[index]
    }
}
