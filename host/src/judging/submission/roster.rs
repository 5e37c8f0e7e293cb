//! Telling whose each item of a download is, by the names that the platforms give them.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::Submission;
use super::gather::is_wanted;
use super::item::{IsWanted, Item};
use crate::failure::{Exit, Outcome, unreadable};
use crate::judging::zip::is_zip;
use crate::judging::{Language, natural_order};
use crate::output::{self, abridged, counted};
use crate::terminal::{WARNING, printable};

/// A name, an id, the kind of submission, and in a flat download the file's own name.
static MOODLE: LazyLock<Regex> = pattern!(r"(?s)^(.*?)_(\d+)_assignsubmission_[a-z]+_?(.*)$");
/// A name, a mark if late, an id, the file's id and its own name. Typed text and links have no file's id.
static CANVAS: LazyLock<Regex> =
    pattern!(r"(?s)^(.*?)(_LATE|_late)?_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$");
/// Canvas numbers a file that is sent again.
static SENT_AGAIN: LazyLock<Regex> = pattern!(r"(?:-\d{1,2})+(\.[^.]+)$");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Platform {
    Moodle,
    Canvas,
    /// One folder or file for each student, from GitHub Classroom or by hand.
    Plain,
}

pub(crate) struct Student {
    pub(crate) name: String,
    pub(crate) id: Option<String>,
    pub(crate) platform: Platform,
    /// A sentence for each thing that the download tells of their work.
    pub(crate) remarks: Vec<String>,
    /// By the names that the student gave them.
    items: Vec<(PathBuf, Item)>,
}

impl Student {
    pub(crate) fn submission(&self, added: &[Language]) -> Outcome<Submission> {
        Submission::of(&self.items, added)
    }
}

/// An item of a download, under the platform's name for it.
struct Listed {
    name: String,
    item: Item,
}

/// What such a name says.
struct Label {
    student: String,
    id: Option<String>,
    platform: Platform,
    /// Empty for a folder that holds the student's files.
    own_name: String,
    /// A later file has a greater one.
    file_id: u128,
    is_late: bool,
}

/// Each student once, in the order of their names. One path is a download. Several are one each, if a
/// platform has named what they hold, and else are its items. What `is_ours` is no student's.
pub(crate) fn students_in(
    paths: &[PathBuf],
    added: &[Language],
    is_ours: impl Fn(&Path) -> bool,
) -> Outcome<Vec<Student>> {
    let is_wanted = &|path: &Path| is_wanted(path, added);
    let mut listed = Vec::new();
    for path in paths {
        let name = path.file_name().unwrap_or(path.as_os_str());
        let named = Item::named(path).map(|item| Listed::new(name, item));
        let items = named.and_then(|named| named.opened(paths.len() == 1, is_wanted, &is_ours));
        listed.extend(items.map_err(|error| unreadable(path, error))?);
    }
    let has_platform = listed.iter().any(Listed::is_named_by_platform);
    let (listed, strays): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(|listed| !listed.is_stray(has_platform, is_wanted));
    if !strays.is_empty() {
        output::aside(format_args!(
            "{WARNING}warning:{WARNING:#} passed over {} of no student's: {}",
            counted(strays.len(), "file"),
            abridged(strays.iter().map(|stray| printable(&stray.name))),
        ));
    }

    let mut by_student = BTreeMap::<_, Vec<_>>::new();
    for listed in listed {
        let label = listed.label();
        let key = (label.platform, label.id.clone(), label.student.clone());
        by_student.entry(key).or_default().push((label, listed));
    }
    let mut students: Vec<_> = by_student.into_values().map(student).collect();
    students.sort_by(|a, b| natural_order(a.name.as_ref(), b.name.as_ref()));
    add_usernames(&mut students, paths);
    if students.is_empty() {
        let hint = "name the zip or the folder that holds the whole class";
        return Err(Exit::BadInput.because("no student to grade").with_hint(hint));
    }
    Ok(students)
}

impl Listed {
    fn new(name: &OsStr, item: Item) -> Self {
        Self { name: name.to_string_lossy().into(), item }
    }

    /// What it holds if it is a download, as it must be if it `is_alone`. Else itself.
    fn opened(
        self,
        is_alone: bool,
        is_wanted: IsWanted<'_>,
        is_ours: &dyn Fn(&Path) -> bool,
    ) -> io::Result<Vec<Self>> {
        let is_archive = !self.item.is_folder() && is_zip(self.name.as_ref());
        if self.is_named_by_platform() || !(is_archive || self.item.is_folder()) {
            return Ok(vec![self]);
        }
        let children = match is_archive {
            true => self.item.to_zip().and_then(|zip| zip.children(is_wanted)),
            false => self.item.children(),
        };
        // A student's damaged zip belongs in their row.
        let children = if is_alone { children? } else { children.unwrap_or_default() };
        let is_theirs = |item: &Item| !matches!(item, Item::FileOnDisk(path) | Item::FolderOnDisk(path) if is_ours(path));
        let children = children.into_iter().filter(|(_, item)| is_theirs(item));
        let mut children: Vec<_> = children.map(|(name, item)| Self::new(&name, item)).collect();
        if !is_alone && !children.iter().any(Self::is_named_by_platform) {
            return Ok(vec![self]);
        }
        // Unpacking or zipping a download often puts one more folder around it.
        match children.pop_if(|_| true) {
            Some(only) if children.is_empty() => {
                let is_class = (is_archive && only.item.is_folder()) || only.holds_a_class();
                only.opened(is_class, is_wanted, is_ours)
            }
            last => Ok(children.into_iter().chain(last).collect()),
        }
    }

    /// Whether it holds several folders, and none is named as a project's are.
    fn holds_a_class(&self) -> bool {
        let children = self.item.children().unwrap_or_default();
        let folders = children.values().filter(|child| child.is_folder()).count();
        folders > 1
            && !["src", "include", "build"]
                .iter()
                .any(|name| children.contains_key(OsStr::new(name)))
    }

    fn is_named_by_platform(&self) -> bool {
        self.label().platform != Platform::Plain
    }

    /// Such as a `README.md` or a gradebook. Any other file may be all that some student sent.
    fn is_stray(&self, has_platform: bool, is_wanted: IsWanted<'_>) -> bool {
        let name = self.name.to_lowercase();
        let is_teachers =
            name.starts_with("readme") || name.contains(".csv") || name == "index.html";
        let may_hold_source = self.item.is_folder() || is_wanted(self.name.as_ref());
        !self.is_named_by_platform() && !may_hold_source && (has_platform || is_teachers)
    }

    fn label(&self) -> Label {
        let (name, is_folder) = (self.name.as_str(), self.item.is_folder());
        let label = |platform, student: &str, id: Option<&str>, own_name: &str| Label {
            student: student.into(),
            id: id.map(String::from),
            platform,
            own_name: own_name.into(),
            file_id: 0,
            is_late: false,
        };
        if let Some(parts) = MOODLE.captures(name) {
            return label(Platform::Moodle, &parts[1], Some(&parts[2]), &parts[3]);
        }
        if let Some(parts) = CANVAS.captures(name) {
            let own_name = parts.get(5).or(parts.get(6)).map_or("", |part| part.as_str());
            return Label {
                file_id: parts.get(4).and_then(|id| id.as_str().parse().ok()).unwrap_or(0),
                is_late: parts.get(2).is_some(),
                ..label(
                    Platform::Canvas,
                    &parts[1],
                    Some(&parts[3]),
                    &SENT_AGAIN.replace(own_name, "$1"),
                )
            };
        }
        if is_folder {
            return label(Platform::Plain, name, None, "");
        }
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        label(Platform::Plain, stem.strip_suffix(".tar").unwrap_or(&stem), None, name)
    }
}

/// One student, of all the items that have their label.
fn student(mut labelled: Vec<(Label, Listed)>) -> Student {
    labelled.sort_by_key(|(label, _)| std::cmp::Reverse(label.file_id));
    let Label { student, id, platform, .. } = &labelled[0].0;
    let (name, id, platform) = (student.clone(), id.clone(), *platform);
    let mut student = Student { name, id, platform, remarks: Vec::new(), items: Vec::new() };
    if labelled.iter().any(|(label, _)| label.is_late) {
        student.remarks.push("Canvas marks it as late.".into());
    }
    for (Label { own_name, .. }, Listed { name, item }) in labelled {
        let is_taken = student.items.iter().any(|(taken, _)| *taken == Path::new(&own_name));
        match (is_taken, platform) {
            (true, Platform::Canvas) => student
                .remarks
                .push(format!("{name} is left out, since a later {own_name} was sent.")),
            // Two folders of one name, each of which the user has named.
            (true, _) => student.items.push((Path::new(&name).join(own_name), item)),
            (false, _) => student.items.push((own_name.into(), item)),
        }
    }
    student
}

/// GitHub Classroom clones `ASSIGNMENT-USERNAME` into `ASSIGNMENT-submissions`.
fn add_usernames(students: &mut [Student], paths: &[PathBuf]) {
    let stem = paths.first().and_then(|path| path.file_name()?.to_str());
    let prefix = stem.and_then(|stem| stem.trim_end_matches(".zip").strip_suffix("submissions"));
    for student in students.iter_mut().filter(|student| student.id.is_none()) {
        let username = prefix
            .filter(|prefix| !prefix.is_empty())
            .and_then(|prefix| student.name.strip_prefix(prefix));
        student.id = username.map(String::from);
    }
}
