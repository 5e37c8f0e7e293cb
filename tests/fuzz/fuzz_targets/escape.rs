//! Reads and solves any bytes as Escape's input.

#![no_main]

use sidestep_core::Problem;

libfuzzer_sys::fuzz_target!(|text: &[u8]| sidestep_fuzz::reading::check(Problem::Escape, text));
