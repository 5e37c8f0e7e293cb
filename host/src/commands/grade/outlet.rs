//! Where finished rows go.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::row::Row;
use crate::failure::Outcome;
use crate::in_order::InOrder;
use crate::judging::is_interrupted;

/// Takes rows from any thread, and writes each once all before it are written.
pub(super) struct Outlet<'w>(Mutex<Queue<'w>>);

type WriteRow<'w> = &'w mut (dyn FnMut(&Row) -> Outcome + Send);

struct Queue<'w> {
    waiting: InOrder<Row>,
    write: WriteRow<'w>,
}

impl<'w> Outlet<'w> {
    pub(super) fn new(write: WriteRow<'w>) -> Self {
        Self(Mutex::new(Queue { waiting: InOrder::new(), write }))
    }

    pub(super) fn add(&self, number: u64, row: &Row) -> Outcome {
        let mut queue = self.lock();
        // The signal may have reached this row's program too.
        if is_interrupted() {
            return Ok(());
        }
        queue.waiting.insert(number, row.clone());
        while let Some(row) = queue.waiting.pop() {
            (queue.write)(&row)?;
        }
        Ok(())
    }

    /// After an interruption, the rows that these wait for will never come.
    pub(super) fn write_waiting(&self) -> Outcome {
        let Queue { waiting, write } = &mut *self.lock();
        waiting.waiting().try_for_each(write)
    }

    fn lock(&self) -> MutexGuard<'_, Queue<'w>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
