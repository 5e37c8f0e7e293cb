//! What the linker takes from the library.

use std::fs;

use object::{Object, ObjectSymbol};
use sidestep_core::Problem;
use sidestep_tests::file;

use crate::build::{compiler, link};

/// The symbols of a program that makes every call of one problem.
fn symbols(problem: Problem) -> Vec<String> {
    let answer = if problem == Problem::Minefield { "length" } else { "arrival" };
    let calls = ["begin", "add", "poll", answer, "next", "needed", "steps", "most_route_steps"];
    let roots = calls.map(|call| format!("-Wl,--require-defined=sidestep_{problem}_{call}"));
    let source = file("int main(void) { return 0; }\n");
    let mut gcc = compiler("gcc");
    gcc.args(roots).args(["-Wl,--gc-sections", "-x", "c"]).arg(source.path());
    let program = fs::read(link(&mut gcc, problem.name())).unwrap();
    let program = object::File::parse(&*program).unwrap();
    program.symbols().map(|symbol| symbol.name().unwrap().into()).collect()
}

#[test]
fn only_the_problem_that_is_called_is_linked() {
    for called in Problem::ALL {
        let symbols = symbols(called);
        for problem in Problem::ALL {
            let own = symbols.iter().filter(|symbol| symbol.contains(problem.name()));
            let own: Vec<_> = own.collect();
            if problem == called {
                assert!(own.iter().any(|symbol| symbol.contains("sidestep_core")), "{own:?}");
            } else {
                assert!(own.is_empty(), "{called} links {own:?}");
            }
        }
    }
}
