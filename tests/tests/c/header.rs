//! `sidestep.h`.

use std::{env, fs};

use crate::CRATE;

#[test]
fn the_header_is_what_cbindgen_makes_of_the_crate() {
    let config = cbindgen::Config::from_file(format!("{CRATE}/cbindgen.toml")).unwrap();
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
