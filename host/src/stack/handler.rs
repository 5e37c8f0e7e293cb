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

    /// Its chains that can be on the stack together. An entry for every trap calls the true handlers
    /// through pointers, and has a chain for each.
    pub(super) fn nested(
        &self,
        graph: &CallGraph<'_>,
        chains: &Chains,
    ) -> Result<Vec<Chain>, NoBound> {
        if !self.takes_every_trap {
            return Ok(vec![chains.from(self.address)]);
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
        if handlers.is_empty() {
            let frames = || depths.keys().map(|&function| graph.frame(function));
            if frames().any(|frame| frame.enables_interrupts) {
                return Err(NoBound::Reentry(graph.name(self.address)));
            }
            // If it tells traps apart itself, an exception may enter it again during an interrupt.
            let times = if frames().any(|frame| frame.reads_trap_cause) { 2 } else { 1 };
            return Ok(vec![chains.from(self.address); times]);
        }
        let own =
            Some(chains.from(self.address)).filter(|_| !only_calls(self.address, &handlers, graph));
        let dispatched = handlers
            .iter()
            .map(|handler| chains.from(*handler).under(self.address, depths[handler]));
        Ok(own.into_iter().chain(dispatched).collect())
    }
}

/// Whether an `entry` leads, perhaps by way of one function, only to these `handlers`, with all of its
/// frame on the stack. Their chains then hold all that it takes.
fn only_calls(entry: u32, handlers: &BTreeSet<u32>, graph: &CallGraph<'_>) -> bool {
    let passes_on = |caller, is_target: &dyn Fn(u32) -> bool| {
        let deepest = graph.calls.edges(caller).map(|(.., call)| u64::from(call.depth)).max();
        deepest == Some(graph.bytes[&caller]) && graph.calls.neighbors(caller).all(is_target)
    };
    let is_handler = |function| handlers.contains(&function);
    passes_on(entry, &|callee| is_handler(callee) || passes_on(callee, &is_handler))
}
