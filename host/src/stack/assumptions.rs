//! What a user may state where the machine code does not tell.

use std::fmt;
use std::str::FromStr;

use bytesize::ByteSize;
use wildmatch::WildMatch;

/// A function's name, in which `*` stands for any text.
#[derive(Clone)]
pub(crate) struct Pattern(WildMatch);

impl Pattern {
    /// GCC names a function's copies and parts like `parse.constprop.0`, and those match too.
    pub(super) fn matches(&self, name: &str) -> bool {
        let is_copy =
            |(original, _): (&str, _)| !original.contains('$') && self.0.matches(original);
        self.0.matches(name) || name.split_once('.').is_some_and(is_copy)
    }
}

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self(WildMatch::new(text)))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0.pattern())
    }
}

// A doc comment here would replace the command's help.
#[derive(clap::Args)]
#[command(
    next_help_heading = "Assumptions, where the code does not tell (* in a name is any text)"
)]
pub(crate) struct Assumptions {
    /// The function takes at most this much stack, with all that it calls
    #[arg(long = "assume-stack", value_name = "FUNCTION=SIZE", value_parser = pair::<ByteSize>)]
    pub(super) stacks: Vec<(Pattern, ByteSize)>,
    /// The function is on the stack at most so many times at once
    #[arg(long = "assume-depth", value_name = "FUNCTION=N", value_parser = pair::<std::num::NonZeroU32>)]
    pub(super) depths: Vec<(Pattern, std::num::NonZeroU32)>,
    /// The caller's calls through pointers reach only this target, or others that you give for it
    #[arg(long = "assume-targets", value_name = "CALLER=TARGET", value_parser = pair::<Pattern>)]
    pub(super) targets: Vec<(Pattern, Pattern)>,
    /// Only this caller, or others that you give for it, calls the target through a pointer
    #[arg(long = "assume-callers", value_name = "TARGET=CALLER", value_parser = pair::<Pattern>)]
    pub(super) callers: Vec<(Pattern, Pattern)>,
    /// No interrupt or fault handler interrupts another
    #[arg(long = "assume-no-nesting")]
    pub(super) no_nesting: bool,
}

fn pair<T: FromStr<Err: fmt::Display>>(text: &str) -> Result<(Pattern, T), String> {
    let (function, value) = text.rsplit_once('=').ok_or("it has no `=`")?;
    Ok((function.parse()?, value.parse().map_err(|error| format!("after the `=`: {error}"))?))
}

impl Assumptions {
    pub(crate) fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        let pairs = self.targets.iter().chain(&self.callers).flat_map(|(one, other)| [one, other]);
        let stacks = self.stacks.iter().map(|(function, _)| function);
        stacks.chain(self.depths.iter().map(|(function, _)| function)).chain(pairs)
    }

    /// A sentence for each.
    pub(crate) fn statements(&self) -> Vec<String> {
        let stacks = self.stacks.iter().map(|(function, ByteSize(bytes))| {
            format!("{function} takes at most {bytes} bytes of stack, with all that it calls")
        });
        let depths = self.depths.iter().map(|(function, times)| {
            format!("{function} is on the stack to a depth of at most {times}")
        });
        let targets = grouped(&self.targets)
            .map(|(caller, targets)| format!("through a pointer, {caller} calls only {targets}"));
        let callers = grouped(&self.callers)
            .map(|(target, callers)| format!("through a pointer, only {callers} calls {target}"));
        let nesting = self.no_nesting.then(|| "no handler interrupts another".to_owned());
        stacks.chain(depths).chain(targets).chain(callers).chain(nesting).collect()
    }
}

/// Each first pattern once, with all its seconds.
fn grouped(pairs: &[(Pattern, Pattern)]) -> impl Iterator<Item = (String, String)> {
    let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (first, second) in pairs {
        groups.entry(first.to_string()).or_default().push(second.to_string());
    }
    groups.into_iter().map(|(first, seconds)| (first, seconds.join(" or ")))
}
