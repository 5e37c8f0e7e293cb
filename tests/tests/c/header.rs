//! `sidestep.h`.

use std::process::Command;
use std::{env, fs};

use sidestep_core::{Bytes, Cell, Seconds, escape, meteor, minefield};
use sidestep_tests::file;

use crate::CRATE;
use crate::build::{compiler, link, output};

/// Each name of a bound on steps, less its prefix, and its value.
fn most_steps() -> [(&'static str, u64); 6] {
    use escape::{MAX_CASTLES, MAX_ENERGY, MAX_SIDE, WORKSPACE_WITH_ROUTE};
    let corner = Cell::new(MAX_SIDE, MAX_SIDE);
    let route = escape::most_route_steps(corner, MAX_CASTLES, MAX_ENERGY, WORKSPACE_WITH_ROUTE);
    [
        ("MINEFIELD_MOST_STEPS", minefield::most_steps(minefield::MAX_POINTS)),
        ("MINEFIELD_MOST_ROUTE_STEPS", minefield::most_route_steps(minefield::MAX_POINTS)),
        ("METEOR_MOST_STEPS", meteor::most_steps(meteor::MAX_COORDINATE)),
        ("METEOR_MOST_ROUTE_STEPS", meteor::most_route_steps(meteor::MAX_COORDINATE)),
        ("ESCAPE_MOST_STEPS", escape::most_steps(corner, MAX_CASTLES, MAX_ENERGY)),
        ("ESCAPE_MOST_ROUTE_STEPS", route),
    ]
}

#[test]
fn the_header_is_what_cbindgen_makes_of_the_crate() {
    let mut config = cbindgen::Config::from_file(format!("{CRATE}/cbindgen.toml")).unwrap();
    let macros = most_steps().map(|(name, steps)| format!("#define SIDESTEP_{name} {steps}ull"));
    let with_macros = |text: String| text.replace("@MOST_STEPS@", &macros.join("\n"));
    config.after_includes = config.after_includes.map(with_macros);
    let builder = cbindgen::Builder::new().with_config(config);
    let mut generated = Vec::new();
    builder.with_src(format!("{CRATE}/src/lib.rs")).generate().unwrap().write(&mut generated);
    let path = format!("{CRATE}/include/sidestep.h");
    if env::var_os("SIDESTEP_WRITE_HEADER").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read(path).unwrap() == generated,
        "stale: run this test with SIDESTEP_WRITE_HEADER=1"
    );
}

/// The program links only if the header gives C++ the functions' C names.
#[test]
fn it_is_clean_as_c99_and_as_cpp() {
    let source = file(
        "#include \"sidestep.h\"\n\
         #include \"sidestep.h\"\n\
         static uint64_t buffer[(SIDESTEP_MINEFIELD_WORKSPACE + SIDESTEP_METEOR_WORKSPACE +\
             SIDESTEP_ESCAPE_WORKSPACE_FOR(0, 0) + SIDESTEP_MINEFIELD_PRECISE_WORKSPACE_FOR(5)) / 8];\
         static sidestep_meteor_plan plan;\
         int main(void) { return sidestep_meteor_begin(&plan, buffer, sizeof buffer, NULL); }\n",
    );
    for (name, language, standard) in
        [("gcc", "c", "c99"), ("g++", "c++", "c++11"), ("g++", "c++", "c++20")]
    {
        let mut compiler = compiler(name);
        compiler.args([&format!("-std={standard}"), "-x", language]).arg(source.path());
        output(&mut Command::new(link(&mut compiler, standard)));
    }
}

/// Each name, less its prefix, and the value that the header must give it.
const CONSTANTS: [(&str, usize); 13] = [
    ("MINEFIELD_MAX_SIDE_M", minefield::MAX_SIDE.0 as usize),
    ("MINEFIELD_MAX_POINTS", minefield::MAX_POINTS as usize),
    ("METEOR_MAX_COORDINATE", meteor::MAX_COORDINATE as usize),
    ("METEOR_MAX_START", meteor::MAX_START as usize),
    ("METEOR_MAX_TIME", meteor::MAX_TIME.0 as usize),
    ("METEOR_MAX_STRIKES", meteor::MAX_STRIKES as usize),
    ("ESCAPE_MAX_SIDE", escape::MAX_SIDE as usize),
    ("ESCAPE_MAX_CASTLES", escape::MAX_CASTLES as usize),
    ("ESCAPE_MAX_ENERGY", escape::MAX_ENERGY.0 as usize),
    ("ESCAPE_MAX_RATE", escape::MAX_RATE as usize),
    ("MINEFIELD_WORKSPACE", minefield::WORKSPACE_WITH_ROUTE.0),
    ("METEOR_WORKSPACE", meteor::WORKSPACE_WITH_ROUTE.0),
    ("ESCAPE_WORKSPACE", escape::WORKSPACE_WITH_ROUTE.0),
];

/// What a C program prints, as numbers.
fn printed(name: &str, statements: &str) -> Vec<u64> {
    let source = file(format!(
        "#include <stdio.h>\n#include \"sidestep.h\"\n\
         #define PRINT(value) printf(\"%llu\\n\", (unsigned long long)(value))\n\
         int main(void) {{ {statements} }}\n"
    ));
    let program = link(compiler("gcc").args(["-x", "c"]).arg(source.path()), name);
    output(&mut Command::new(program)).lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn its_constants_are_the_cores() {
    let constants = CONSTANTS.map(|(name, value)| (name, value as u64)).into_iter();
    let print = |(name, value)| (format!("PRINT(SIDESTEP_{name});"), value);
    let (statements, values): (String, Vec<_>) = constants.chain(most_steps()).map(print).unzip();
    assert_eq!(printed("constants", &statements), values);
}

/// Holds a macro's `call` to `size`, for each `i` from 0 to `last`, and for the greatest.
#[track_caller]
fn agrees(call: &str, last: u32, size: impl Fn(u32) -> Bytes) {
    let print = format!("PRINT(SIDESTEP_{call});");
    let statements =
        format!("uint32_t i; for (i = 0; i <= {last}; i++) {{ {print} }} i = UINT32_MAX; {print}");
    let sizes = printed("sizes", &statements);
    assert_eq!(sizes.len(), last as usize + 2);
    for (i, bytes) in (0..=last).chain([u32::MAX]).zip(sizes) {
        assert_eq!(Bytes(bytes as usize), size(i), "{call} with i = {i}");
    }
}

#[test]
fn its_size_formulas_are_the_cores_up_to_their_bounds_and_past_them() {
    let points = minefield::MAX_POINTS + 200;
    agrees("MINEFIELD_WORKSPACE_FOR(i)", points, minefield::workspace_with_route);
    agrees("MINEFIELD_PRECISE_WORKSPACE_FOR(i)", points, minefield::precise_workspace);
    agrees("METEOR_WORKSPACE_FOR(i)", meteor::MAX_COORDINATE + 9, meteor::workspace_with_route);
    // `&` binds less tightly than any operator in the macro, so this also tries its parentheses.
    agrees("ESCAPE_WORKSPACE_FOR(i >> 7, i & 127)", 128 * 128, |i| {
        escape::workspace_with_route(i >> 7, i & 127)
    });
}

#[test]
fn its_bounds_on_steps_for_a_size_are_the_cores() {
    let statements = "uint32_t i; for (i = 0; i < 120; i++) {\
         PRINT(sidestep_minefield_most_route_steps(i * i));\
         PRINT(sidestep_meteor_most_route_steps(3 * i));\
         PRINT(sidestep_escape_most_route_steps(i, i / 2, i / 3, 9 * i, 9000 + 99 * i)); }";
    let bounds = (0..120).flat_map(|i| {
        let (corner, buffer) = (Cell::new(i, i / 2), Bytes(9000 + 99 * i as usize));
        let escape = escape::most_route_steps(corner, i / 3, Seconds(9 * i), buffer);
        [minefield::most_route_steps(i * i), meteor::most_route_steps(3 * i), escape]
    });
    assert_eq!(printed("steps", statements), Vec::from_iter(bounds));
}
