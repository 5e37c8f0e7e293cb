//! Reading Cargo's manifests, and fitting a release's to the dependencies that today's has built.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use sidestep_tests::run;

/// What `cargo metadata` says of each member of a workspace.
pub(super) fn members(workspace: &Path) -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(workspace);
    let (_, metadata, error) = run(&mut cargo);
    serde_json::from_value(metadata.parse::<Value>().expect(&error)["packages"].take()).unwrap()
}

/// Cargo reuses a dependency only at the same version, profile and features. So the `released`
/// workspace gets today's lock file and profiles, and for each of today's members an empty crate
/// that asks for the same features.
pub(super) fn share_dependencies(today: &Path, released: &Path) {
    fs::copy(today.join("Cargo.lock"), released.join("Cargo.lock")).unwrap();

    let [old, new] =
        [released, today].map(|root| fs::read_to_string(root.join("Cargo.toml")).unwrap());
    let profiles = |manifest: &str| manifest.find("\n[profile.").unwrap();
    let workspace = old[..profiles(&old)].replace("members = [", r#"members = ["todays/*", "#);
    fs::write(released.join("Cargo.toml"), workspace + &new[profiles(&new)..]).unwrap();

    for member in members(today) {
        let name = member["name"].as_str().unwrap();
        let folder = released.join("todays").join(name);
        fs::create_dir_all(folder.join("src")).unwrap();
        fs::write(folder.join("src/lib.rs"), "").unwrap();

        let dependencies = member["dependencies"].as_array().unwrap().iter();
        let is_built = |it: &&Value| it["path"].is_null() && it["optional"] == false;
        let tables: String = dependencies.filter(is_built).map(table).collect();
        let package = format!("[package]\nname = \"todays-{name}\"\nedition = \"2024\"\n");
        fs::write(folder.join("Cargo.toml"), package + &tables).unwrap();
    }
}

/// A dependency as a manifest's table. JSON's strings, lists and booleans are TOML's too.
fn table(dependency: &Value) -> String {
    let [name, version, defaults, features] =
        ["name", "req", "uses_default_features", "features"].map(|key| &dependency[key]);
    let target = dependency["target"].as_str().unwrap_or("cfg(all())");
    let kind = dependency["kind"].as_str().map_or(String::new(), |kind| format!("{kind}-"));
    format!(
        "[target.'{target}'.{kind}dependencies.{name}]\n\
         version = {version}\ndefault-features = {defaults}\nfeatures = {features}\n"
    )
}
