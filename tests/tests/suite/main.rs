//! Every integration test, in one binary so that it links once.

mod cases;
mod harness;

mod agreement;
mod async_reading;
mod bounds;
mod buffers;
mod checkers;
mod cli;
mod commands;
mod explorations;
mod full_size;
mod hooks;
mod jobs;
mod near_ties;
mod pausing;
mod reading;
mod routes;
mod rules;
mod sizing;
mod splitting;
mod steps;
mod trips;
