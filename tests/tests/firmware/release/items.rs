//! Every public item of a release is still there with its signature, whether or not a client uses it.
//!
//! The same rustdoc documents the release and today's code, and the declarations on its pages are
//! compared. Its JSON would be easier to read, but needs a nightly toolchain.

use std::collections::BTreeSet;
use std::fs;
use std::iter::zip;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::checkout::{Release, cargo, releases, succeed, today};
use super::features::features;
use super::loosened::is_loosened;

const LIBRARIES: [&str; 2] = ["sidestep_core", "sidestep_app"];

/// Both libraries are documented at once for this board, whose macros are built already.
const FOLDER: &str = "firmware-example/microbit";
const PAGES: &str = "thumbv6m-none-eabi/doc";

macro_rules! regex {
    ($pattern:literal) => {{
        static REGEX: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).unwrap());
        &*REGEX
    }};
}

/// All that the pages in a folder and below it promise, each with its page.
fn promises(folder: &Path, module: &str) -> BTreeSet<String> {
    let mut all = BTreeSet::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{module}/{}", path.file_stem().unwrap().display());
        if path.is_dir() {
            all.extend(promises(&path, &name));
        } else if path.extension().is_some_and(|extension| extension == "html") {
            let page = fs::read_to_string(&path).unwrap();
            all.extend(promises_on(&page).iter().map(|promise| format!("{name}: {promise}")));
        }
    }
    all
}

fn promises_on(page: &str) -> Vec<String> {
    // Blanket implementations come last, and are other crates' promises.
    let page = page.split("<h2 id=\"blanket-implementations\"").next().unwrap();
    // A page with no item is an index, or a redirection from a private module.
    let Some(item) = regex!(r#"(?s)item-decl">(.*?)</pre>"#).captures(page) else { return vec![] };
    let item = plain(&item[1]);

    let members = regex!(r#"(?s)class="code-header">(.*?)</h[34]>"#).captures_iter(page);
    let fields = regex!(r#"(?s)id="[^"]*field\.[^"]*".*?<code>(.*?)</code>"#).captures_iter(page);
    let mut promises: Vec<_> = members.chain(fields).map(|found| plain(&found[1])).collect();

    // Clients may list all of a type's fields or variants, so none can be added unless it says so.
    let may_grow = item.contains("non_exhaustive") || item.contains("private fields");
    if item.starts_with("pub trait") {
        let required = regex!(r#"id="tymethod\.(\w+)""#).captures_iter(page);
        let required: BTreeSet<_> = required.map(|found| found[1].to_owned()).collect();
        promises.push(format!("{} requires {required:?}", item.split('{').next().unwrap()));
    } else if may_grow {
        promises.push("exists".into());
    } else {
        // A constant's value may change, as the workspace sizes do.
        promises.push(regex!(r"^(pub const \w+:.*?) = .*").replace(&item, "$1").into_owned());
    }

    // A `const fn` also keeps the promise of a plain one, and an enum with a layout that of one without.
    let weaker = |promise: &String| {
        let promise = promise.replace("const fn", "fn");
        let has_layout = item.contains("#[repr(u32)]");
        let layout = regex!(r"#\[repr\(u32\)\] ?| = \d+");
        if has_layout { layout.replace_all(&promise, "").into_owned() } else { promise }
    };
    let weaker: Vec<_> = promises.iter().map(weaker).collect();
    [promises, weaker].concat()
}

/// A declaration without its markup and layout, or the names that no client can depend on.
fn plain(html: &str) -> String {
    let text = regex!(r"(?s)<summary.*?</summary>|<[^>]*>|ⓘ").replace_all(html, "");
    let text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    let text = regex!(r"\s+").replace_all(text.trim(), " ").replace("( ", "(").replace(", )", ")");
    let text = regex!(r"'(static)|'\w+").replace_all(&text, "'$1");
    // `impl<'a> T<'a>` and `impl T<'_>` are the same.
    let text = text.replace("impl<'> ", "impl ");
    // defmt's derive lists the fields' types as bounds. With no type parameter, they always hold.
    let text = regex!(r"^(impl Format for \w+?)where .*").replace(&text, "$1").into_owned();
    if text.contains("fn ") {
        return regex!(r"(\(|, )([a-z_]\w*|\w+\(\w+\)|[A-Z]\w*): ")
            .replace_all(&text, "$1")
            .into_owned();
    }
    text
}

/// Cargo's words that document a checkout's libraries, with all of the core's features.
fn doc_command(root: &Path) -> String {
    let command = "doc --locked --no-deps --release -p sidestep-core -p sidestep-app".to_owned();
    let of_core = &features(root)["sidestep-core"];
    of_core.iter().fold(command, |words, feature| words + " --features=sidestep-core/" + feature)
}

#[test]
fn every_released_item_keeps_its_signature() {
    let of_each = |output: &Path| LIBRARIES.map(|l| promises(&output.join(PAGES).join(l), l));
    // Rustdoc leaves the page of an item that has gone, so this starts with none.
    let output = tempfile::tempdir().unwrap();
    succeed(&mut cargo(today(), FOLDER, &doc_command(today()), output.path()));
    let current = of_each(output.path());

    for Release { commit, source, .. } in releases() {
        source.cargo(FOLDER, &doc_command(&source.root));
        for (library, (released, current)) in
            zip(LIBRARIES, zip(of_each(&source.output()), &current))
        {
            for kind in ["pub fn ", "pub const ", "pub trait ", ": fn "] {
                let is_found = released.iter().any(|promise| promise.contains(kind));
                assert!(is_found, "no `{kind}` in {library}: has rustdoc's markup changed?");
            }
            let changed = released.difference(current).map(String::as_str);
            let broken: Vec<_> = changed.filter(|promise| !is_loosened(commit, promise)).collect();
            assert!(broken.is_empty(), "gone or changed since {commit}:\n{}", broken.join("\n"));
            println!("{library}: {} declarations of {commit} are kept", released.len());
        }
    }
}
