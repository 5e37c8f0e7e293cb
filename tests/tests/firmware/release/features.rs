//! Every Cargo feature of a release is still there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::checkout::{releases, today};
use super::manifests::members;

/// The crates that only the tests build.
const INTERNAL: [&str; 3] = ["sidestep-tests", "sidestep-no-panic", "sidestep-meter"];

/// The features of each crate in a checkout that users build, by the crate's name.
pub(super) fn features(root: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut crates = BTreeMap::new();
    for member in [members(root), members(&root.join("firmware-example"))].concat() {
        let name = member["name"].as_str().unwrap();
        if name.starts_with("sidestep") && !INTERNAL.contains(&name) {
            let features = member["features"].as_object().unwrap().keys().cloned().collect();
            crates.insert(name.to_owned(), features);
        }
    }
    crates
}

#[test]
fn every_feature_stays() {
    let current = features(today());
    for release in releases() {
        let released = features(&release.source.root);
        assert!(released["sidestep-core"].contains("defmt"), "{released:?}");
        for (name, features) in released {
            let lost: Vec<_> = features.difference(&current[&name]).collect();
            assert!(lost.is_empty(), "{name} has lost {lost:?} since {}", release.commit);
        }
    }
}
