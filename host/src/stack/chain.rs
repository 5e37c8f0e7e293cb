//! The deepest chain of calls from each function: the longest path in the call graph.
//!
//! A caller's whole frame counts, even at a tail call, so the bound is never under the sum of the frames
//! that a compiler reports.
//!
//! Functions that can call each other make a *group*, and groups are taken callees first. Within one, a
//! cycle of tail calls takes no stack. Any other must pass a function whose depth is assumed. A chain then
//! falls into rounds from one such function to the next, and a last part that leaves the group.

use std::collections::BTreeMap;
use std::rc::Rc;

use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graphmap::DiGraphMap;

use super::graph::{CallGraph, Edge};
use super::obstacle::NoBound;

/// Chains share their ends.
#[derive(Clone, Default)]
pub(super) struct Chain(Option<Rc<Step>>);

pub(super) struct Step {
    pub(super) function: u32,
    /// For all its `times` together.
    pub(super) bytes: u64,
    pub(super) times: u32,
    total: u64,
    rest: Chain,
}

impl Chain {
    pub(super) fn bytes(&self) -> u64 {
        self.0.as_ref().map_or(0, |first| first.total)
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = &Step> {
        std::iter::successors(self.0.as_deref(), |step| step.rest.0.as_deref())
    }

    /// This chain, called by a `function` that has so many `bytes` on the stack.
    pub(super) fn under(self, function: u32, bytes: u64) -> Self {
        self.under_repeated(function, bytes, 1)
    }

    fn under_repeated(self, function: u32, bytes: u64, times: u32) -> Self {
        let bytes = bytes.saturating_mul(times.into());
        Self(Some(Rc::new(Step {
            function,
            bytes,
            times,
            total: self.bytes().saturating_add(bytes),
            rest: self,
        })))
    }
}

/// The deepest chain from each function.
#[derive(Default)]
pub(super) struct Chains(BTreeMap<u32, Chain>);

impl Chains {
    pub(super) fn through(graph: &CallGraph<'_>) -> Result<Self, NoBound> {
        let mut chains = Self::default();
        for group in kosaraju_scc(&graph.calls) {
            let within = chains.of_group(&group, graph)?;
            chains.0.extend(within.0);
        }
        Ok(chains)
    }

    pub(super) fn from(&self, function: u32) -> Chain {
        self.0.get(&function).cloned().unwrap_or_default()
    }

    /// For a group whose callees outside it are all known.
    fn of_group(&self, group: &[u32], graph: &CallGraph<'_>) -> Result<Self, NoBound> {
        let (mut inner, mut leaving, mut rounds) =
            (DiGraphMap::new(), Self::default(), Self::default());
        for &caller in group {
            inner.add_node(caller);
            leaving.offer(caller, Chain::default().under(caller, graph.bytes[&caller]));
            for (_, callee, &call) in graph.calls.edges(caller) {
                match self.0.get(&callee) {
                    Some(outside) => {
                        leaving.offer(caller, outside.clone().under(caller, graph.bytes[&caller]));
                    }
                    None if graph.most_times.contains_key(&callee) => {
                        rounds.offer(caller, Chain::default().under(caller, call.depth.into()));
                    }
                    None => _ = inner.add_edge(caller, callee, call),
                }
            }
        }
        for tail_calling in kosaraju_scc(&inner) {
            if let Some(cycle) = cycle_among(&tail_calling, &inner) {
                let named = cycle
                    .into_iter()
                    .map(|(function, by_pointer)| (graph.name(function), by_pointer));
                return Err(NoBound::Recursion(named.collect()));
            }
            leaving.extend_to(&tail_calling, &inner);
            rounds.extend_to(&tail_calling, &inner);
        }

        // Each limited function makes all its rounds, but for one that leaves in place of its last.
        let limited = group.iter().filter(|function| rounds.0.contains_key(function));
        let limited: Vec<_> = limited
            .filter_map(|&function| Some((function, *graph.most_times.get(&function)?)))
            .collect();
        let gain = |&(function, _): &(u32, u32)| {
            i128::from(leaving.from(function).bytes()) - i128::from(rounds.from(function).bytes())
        };
        let Some((last, _)) = limited.iter().copied().max_by_key(gain) else { return Ok(leaving) };
        let all_rounds = limited.iter().fold(leaving.from(last), |chain, &(function, times)| {
            match times - u32::from(function == last) {
                0 => chain,
                times => chain.under_repeated(function, rounds.from(function).bytes(), times),
            }
        });
        for &function in group {
            let chain = match graph.most_times.contains_key(&function) {
                true => all_rounds.clone(),
                false => all_rounds.clone().under(function, rounds.from(function).bytes()),
            };
            leaving.offer(function, chain);
        }
        Ok(leaving)
    }

    /// Gives some `callers` the chains by way of their callees. No cycle among them may take stack.
    fn extend_to(&mut self, callers: &[u32], calls: &DiGraphMap<u32, Edge>) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (caller, callee, call) in callers.iter().flat_map(|&caller| calls.edges(caller)) {
                if let Some(rest) = self.0.get(&callee).cloned() {
                    has_changed |= self.offer(caller, rest.under(caller, call.depth.into()));
                }
            }
        }
    }

    /// Keeps the deeper, and says whether that is the new one.
    fn offer(&mut self, function: u32, chain: Chain) -> bool {
        let is_deeper = self.0.get(&function).is_none_or(|known| known.bytes() < chain.bytes());
        if is_deeper {
            self.0.insert(function, chain);
        }
        is_deeper
    }
}

/// A short cycle that takes stack, among functions that can all reach each other. Direct calls come
/// first, since those are certain. It says which go through a pointer.
fn cycle_among(functions: &[u32], calls: &DiGraphMap<u32, Edge>) -> Option<Vec<(u32, bool)>> {
    const MOST_TRIED: usize = 100;
    let cost = |call: &Edge| if call.by_pointer { 1000 } else { 1 };
    let edges = functions.iter().flat_map(|&caller| calls.edges(caller));
    let taking_stack =
        edges.filter(|(_, callee, call)| call.depth > 0 && functions.contains(callee));
    let cycles = taking_stack.take(MOST_TRIED).filter_map(|(caller, callee, call)| {
        let (length, back) =
            astar(calls, callee, |function| function == caller, |(.., call)| cost(call), |_| 0)?;
        Some((length + cost(call), back))
    });
    let (_, cycle) = cycles.min()?;
    let callees = cycle.iter().cycle().skip(1);
    Some(
        cycle
            .iter()
            .zip(callees)
            .map(|(&caller, &callee)| (caller, calls[(caller, callee)].by_pointer))
            .collect(),
    )
}
