//! Who calls whom, with how much on the stack, once the user's assumptions are applied.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::graphmap::DiGraphMap;

use super::assumptions::{Assumptions, Pattern};
use super::frame::{Call, Callee, Frame, Frames};
use super::obstacle::{NoBound, Obstacle};
use super::pointers::Pointers;
use super::program::Program;

/// The deepest of one function's calls of another.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) depth: u32,
    pub(super) by_pointer: bool,
}

pub(super) struct CallGraph<'a> {
    pub(super) calls: DiGraphMap<u32, Edge>,
    /// The most that each function has on the stack itself.
    pub(super) bytes: BTreeMap<u32, u64>,
    /// How often some functions are assumed to be on the stack at most.
    pub(super) most_times: BTreeMap<u32, u32>,
    program: &'a Program<'a>,
    frames: &'a Frames,
}

/// For some functions, the only others that they are paired with.
type Pairs = BTreeMap<u32, BTreeSet<u32>>;

impl<'a> CallGraph<'a> {
    /// Fails if any function that can be reached has an obstacle.
    pub(super) fn reached_from(
        entries: impl Iterator<Item = u32>,
        reset: Option<u32>,
        (program, frames, pointers): (&'a Program<'a>, &'a Frames, &Pointers),
        assumptions: &Assumptions,
    ) -> Result<Self, NoBound> {
        let stacks = by_function(&assumptions.stacks, program, |size| size.0);
        let (targets, callers) =
            (pairs(&assumptions.targets, program), pairs(&assumptions.callers, program));
        let most_times = by_function(&assumptions.depths, program, |times| times.get());
        let mut graph =
            Self { calls: DiGraphMap::new(), bytes: BTreeMap::new(), most_times, program, frames };
        let start_up = graph.start_up_code(reset);

        let (mut waiting, mut obstacles) = (Vec::from_iter(entries), Vec::new());
        while let Some(caller) = waiting.pop() {
            let frame = frames.of(caller);
            let bytes = stacks.get(&caller).copied().unwrap_or(frame.bytes.into());
            graph.calls.add_node(caller);
            if graph.bytes.insert(caller, bytes).is_some() || stacks.contains_key(&caller) {
                continue;
            }
            let switch = frame.sets_stack_at.filter(|_| !start_up.contains(&caller));
            let mut obstacle = switch.map(|at| (at, Obstacle::SwitchOfStacks)).or(frame.obstacle);
            for &Call { at, depth, callee, .. } in &frame.calls {
                let callees: Vec<_> = match (callee, targets.get(&caller)) {
                    (Callee::Function(function), _) => vec![function],
                    (_, Some(stated)) => stated.iter().copied().collect(),
                    (_, None) => {
                        let may_call = |target: &u32| {
                            callers.get(target).is_none_or(|only| only.contains(&caller))
                        };
                        pointers
                            .targets(caller, callee, program)
                            .iter()
                            .copied()
                            .filter(may_call)
                            .collect()
                    }
                };
                if callees.is_empty() && !program.runs_constructors(caller) {
                    obstacle.get_or_insert((at, Obstacle::PointerWithNoTarget));
                }
                let by_pointer = !matches!(callee, Callee::Function(_));
                for callee in callees {
                    if graph.add_call(caller, callee, Edge { depth, by_pointer }) {
                        waiting.push(callee);
                    }
                }
            }
            obstacles.extend(obstacle.map(|(at, obstacle)| (program.name(caller), at, obstacle)));
        }
        obstacles.sort_by_key(|&(_, at, _)| at);
        if obstacles.is_empty() { Ok(graph) } else { Err(NoBound::Obstacles(obstacles)) }
    }

    /// Says whether it is the caller's first of that callee.
    fn add_call(&mut self, caller: u32, callee: u32, call: Edge) -> bool {
        let known = self.calls.edge_weight(caller, callee).copied().unwrap_or(call);
        let both = Edge {
            depth: known.depth.max(call.depth),
            by_pointer: known.by_pointer && call.by_pointer,
        };
        self.calls.add_edge(caller, callee, both).is_none()
    }

    /// The code that may set the stack pointer: that for reset, what it jumps on to before `main`, and a
    /// C library's start.
    fn start_up_code(&self, reset: Option<u32>) -> BTreeSet<u32> {
        let is_named = |function, names: &[&str]| {
            self.program.symbols_at(function).iter().any(|name| names.contains(name))
        };
        let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(reset));
        while let Some(function) = waiting.pop() {
            if found.insert(function) {
                waiting.extend(self.frames.of(function).calls.iter().filter_map(|call| {
                    match call.callee {
                        Callee::Function(next)
                            if is_named(next, &["_start", "_mainCRTStartup"]) =>
                        {
                            Some(next)
                        }
                        Callee::Function(next) if call.is_tail && !is_named(next, &["main"]) => {
                            Some(next)
                        }
                        _ => None,
                    }
                }));
            }
        }
        found
    }

    pub(super) fn name(&self, function: u32) -> String {
        self.program.name(function)
    }

    pub(super) fn frame(&self, function: u32) -> &Frame {
        self.frames.of(function)
    }
}

/// Where two patterns match one function, the later holds.
fn by_function<T, U>(
    stated: &[(Pattern, T)],
    program: &Program<'_>,
    convert: impl Fn(&T) -> U,
) -> BTreeMap<u32, U> {
    let each = stated.iter().flat_map(|(pattern, value)| {
        program.functions_named(pattern).map(move |function| (function, value))
    });
    each.map(|(function, value)| (function, convert(value))).collect()
}

fn pairs(stated: &[(Pattern, Pattern)], program: &Program<'_>) -> Pairs {
    let mut pairs = Pairs::new();
    for (first, second) in stated {
        let seconds: Vec<_> = program.functions_named(second).collect();
        program
            .functions_named(first)
            .for_each(|function| pairs.entry(function).or_default().extend(&seconds));
    }
    pairs
}
