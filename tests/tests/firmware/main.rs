//! The firmware images, end to end in emulators.

mod boards;
mod cases;
mod meter;
mod pinned;
mod workloads;

mod c_library;
mod console;
mod emulate;
mod footprint;
mod foreign;
mod instructions;
mod intake;
mod pauses;
mod pico;
mod port;
mod porting;
mod release;
mod silicon;
mod socket;
mod stack;
mod trips;
