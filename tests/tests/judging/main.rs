//! `sidestep judge` and `sidestep check`, as a user runs them.
#![cfg(unix)]

mod desk;
mod harness;

mod answers;
mod check;
mod data;
mod downloads;
mod export;
mod files;
mod gradebook;
mod grading;
mod habits;
mod hazards;
mod limits;
mod machine;
mod marks;
mod omissions;
mod projects;
mod reports;
mod right_programs;
mod sandbox;
mod scale;
mod slips;
mod sources;
mod streams;
mod verdicts;
