//! The handlers that may be on the stack together.

use std::collections::{BTreeMap, BTreeSet};

use super::chain::{Chain, Chains};
use super::graph::CallGraph;
use super::obstacle::NoBound;
use super::pointers::Pointers;
use super::roots::Roots;

pub(super) struct Handler {
    pub(super) address: u32,
    takes_every_trap: bool,
}

impl Handler {
    /// Each distinct one. With a vector table in RAM, any function whose address is taken may be one.
    pub(super) fn all(roots: &Roots, pointers: &Pointers) -> Vec<Self> {
        let installed = pointers
            .taken
            .iter()
            .filter(|&&function| roots.has_moved_vectors && Some(function) != roots.reset);
        let addresses: BTreeSet<_> =
            roots.vectored.iter().chain(&roots.direct).chain(installed).collect();
        addresses
            .into_iter()
            .map(|&address| Self { address, takes_every_trap: roots.direct.contains(&address) })
            .collect()
    }

    /// An entry for every trap calls the true handlers through pointers. This gives a chain for each.
    pub(super) fn dispatched(
        &self,
        graph: &CallGraph<'_>,
        chains: &Chains,
    ) -> Result<Vec<Chain>, NoBound> {
        if !self.takes_every_trap {
            return Ok(Vec::new());
        }
        let most = chains.from(self.address).bytes();
        let (mut depths, mut changed) = (BTreeMap::from([(self.address, 0)]), vec![self.address]);
        let mut handlers = BTreeSet::new();
        while let Some(caller) = changed.pop() {
            for (_, callee, call) in graph.calls.edges(caller) {
                handlers.extend(call.by_pointer.then_some(callee));
                // An assumed depth of recursion would let it grow for ever.
                let depth = most.min(depths[&caller] + u64::from(call.depth));
                if depths.get(&callee).is_none_or(|&known| known < depth) {
                    depths.insert(callee, depth);
                    changed.push(callee);
                }
            }
        }
        if handlers.is_empty() && depths.keys().any(|&function| graph.enables_interrupts(function))
        {
            return Err(NoBound::Reentry(graph.name(self.address)));
        }
        Ok(handlers
            .into_iter()
            .map(|handler| chains.from(handler).under(self.address, depths[&handler]))
            .collect())
    }
}
