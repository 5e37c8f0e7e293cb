//! What was written against a release, or stored with it, still works.
//!
//! Each commit in `tests/releases` is taken from git history and built. Nothing of a release is
//! kept in the tree, so nothing here can be edited to agree with a break.

mod checkout;
mod manifests;

mod clients;
mod commands;
mod features;
mod items;
mod link;
mod loosened;
mod stored;
