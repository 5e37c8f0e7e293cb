//! Reads and solves any bytes as Meteor's input.

#![no_main]

use sidestep_core::Problem;

libfuzzer_sys::fuzz_target!(|text: &[u8]| sidestep_fuzz::reading::check(Problem::Meteor, text));
