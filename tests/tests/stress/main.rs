//! `sidestep gen` and `sidestep stress`, through the binary.

#![cfg(unix)]

mod causes;
mod command;
mod coverage;
mod generate;
mod harness;
mod solvers;
