//! A bound on a firmware's stack, from its machine code alone.
//!
//! ```text
//!   program    the ELF file's memory and symbols
//!   code       each instruction, as a few operations that both architectures share
//!   frame      for each function, how deep its stack is at each call
//!   roots      where the chip starts to run code: at reset, and at an interrupt
//!   pointers   what a call through a pointer may reach, which `vtables` narrows for Rust
//!   graph      who calls whom, under the user's assumptions
//!   chain      the deepest chain of calls from each function
//!   handler    the chains that interrupts can put on top
//! ```
//!
//! Every step errs toward more stack. Where one cannot, it gives an obstacle and there is no bound.

mod assumptions;
mod chain;
mod code;
mod frame;
mod graph;
mod handler;
mod obstacle;
mod pointers;
mod program;
mod roots;
mod vtables;

pub(crate) use assumptions::{Assumptions, Pattern};
use chain::{Chain, Chains};
use code::Code;
use frame::Frames;
use graph::CallGraph;
use handler::Handler;
pub(crate) use obstacle::NoBound;
use pointers::Pointers;
use program::Program;
use roots::Roots;
use serde::Serialize;

/// The most stack that some code can take, and the calls that take it.
pub(crate) struct Bound {
    pub(crate) bytes: u64,
    /// The outermost first, and then each handler's. Their bytes add up to the bound.
    pub(crate) chain: Vec<Link>,
}

/// One function's part in a [`Bound`].
#[derive(Serialize)]
pub(crate) struct Link {
    pub(crate) function: String,
    /// With `times` and `interrupt` counted in.
    pub(crate) bytes: u64,
    /// How often it is on the stack, which is once unless a depth is assumed.
    pub(crate) times: u32,
    /// If it is entered by an interrupt, the bytes that the hardware stacks first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) interrupt: Option<u64>,
}

/// What an image's machine code does with its stack.
pub(crate) struct Analysis<'elf> {
    program: Program<'elf>,
    frames: Frames,
    roots: Roots,
    pointers: Pointers,
}

impl<'elf> Analysis<'elf> {
    /// Takes time about in proportion to the code.
    pub(crate) fn of(elf: &'elf [u8]) -> Result<Self, NoBound> {
        let program = Program::read(elf)?;
        let code = Code::decode(&program)?;
        let mut frames = Frames::default();
        let roots = Roots::find(&program, &code, &mut frames);
        let pointers = Pointers::find(&program, &code, &roots, &mut frames);
        Ok(Self { program, frames, roots, pointers })
    }

    pub(crate) fn has_function(&self, pattern: &Pattern) -> bool {
        self.program.functions_named(pattern).next().is_some()
    }

    /// Whether it is for a Cortex-M, and yet shows no handlers.
    pub(crate) fn lacks_vector_table(&self) -> bool {
        self.program.architecture == program::Architecture::Thumb
            && self.roots.vector_table.is_empty()
    }

    /// For the whole image: the code that runs from reset, with the handlers on top.
    pub(crate) fn image_bound(&self, assumptions: &Assumptions) -> Result<Bound, NoBound> {
        let reset = self.roots.reset.ok_or(NoBound::NoEntry)?;
        let handlers = Handler::all(&self.roots, &self.pointers);
        let entries = handlers.iter().map(|handler| handler.address);
        let graph = self.graph([reset].into_iter().chain(entries), assumptions)?;
        let chains = Chains::through(&graph)?;

        let mut nested = Vec::new();
        for handler in &handlers {
            match assumptions.no_nesting {
                true => nested.push(chains.from(handler.address)),
                false => nested.extend(handler.nested(&graph, &chains)?),
            }
        }
        nested.sort_by_key(|chain| std::cmp::Reverse(chain.bytes()));
        nested.truncate(if assumptions.no_nesting { 1 } else { usize::MAX });
        let nested =
            nested.iter().flat_map(|chain| self.links(chain, Some(self.roots.entry_bytes)));
        Ok(Bound::of(self.links(&chains.from(reset), None).chain(nested)))
    }

    /// For one call of the deepest function so named, with no interrupt.
    pub(crate) fn function_bound(
        &self,
        entry: &Pattern,
        assumptions: &Assumptions,
    ) -> Result<Bound, NoBound> {
        let entries = || self.program.functions_named(entry);
        let chains = Chains::through(&self.graph(entries(), assumptions)?)?;
        let deepest = entries().map(|entry| chains.from(entry)).max_by_key(Chain::bytes);
        Ok(Bound::of(self.links(&deepest.ok_or(NoBound::NoEntry)?, None)))
    }

    fn graph(
        &self,
        entries: impl Iterator<Item = u32>,
        assumptions: &Assumptions,
    ) -> Result<CallGraph<'_>, NoBound> {
        let Self { program, frames, pointers, roots } = self;
        CallGraph::reached_from(entries, roots.reset, (program, frames, pointers), assumptions)
    }

    fn links(&self, chain: &Chain, mut interrupt: Option<u64>) -> impl Iterator<Item = Link> {
        let link = |step: &chain::Step| {
            let interrupt = interrupt.take();
            let bytes = step.bytes.saturating_add(interrupt.unwrap_or(0));
            Link { function: self.program.name(step.function), bytes, times: step.times, interrupt }
        };
        chain.steps().map(link).collect::<Vec<_>>().into_iter()
    }
}

impl Bound {
    fn of(links: impl Iterator<Item = Link>) -> Self {
        let chain: Vec<_> = links.collect();
        Self { bytes: chain.iter().fold(0, |sum, link| sum.saturating_add(link.bytes)), chain }
    }
}
