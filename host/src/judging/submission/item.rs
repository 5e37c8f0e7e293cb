//! A file or a folder, whether on a disk or in a zip.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::left_out::{is_made_by_tools, may_be_build_folder};
use crate::judging::zip;

/// A download of 300 virtual environments has about half as many.
const MOST_ENTRIES: usize = 1_000_000;
/// What lies deeper is left out.
pub(super) const DEEPEST: usize = 32;

pub(super) type Children = BTreeMap<OsString, Item>;

/// Tells by a file's path whether its bytes may be needed.
pub(super) type IsWanted<'a> = &'a (dyn Fn(&Path) -> bool + Sync);

#[derive(Clone)]
pub(super) enum Item {
    FileOnDisk(PathBuf),
    FolderOnDisk(PathBuf),
    ZippedFile(Zip, Arc<zip::Entry>),
    ZippedFolder(Children),
    /// A link or a device, or a file in a zip that is not wanted. Only its name is kept.
    Unread,
}

#[derive(Clone)]
pub(super) enum Zip {
    /// Each reader opens it for itself, so several threads may read at once.
    OnDisk(Arc<Path>),
    /// A nameless copy of one that was in another. Only one student's thread reads it.
    Unpacked(Arc<File>),
}

impl Zip {
    fn open(&self) -> io::Result<File> {
        match self {
            Self::OnDisk(path) => File::open(path),
            Self::Unpacked(file) => file.try_clone(),
        }
    }

    /// What it holds, without what tools have made. That is dropped at once, to save memory.
    pub(super) fn children(&self, is_wanted: IsWanted<'_>) -> io::Result<Children> {
        let mut root = Children::new();
        zip::for_each_entry(&self.open()?, MOST_ENTRIES, |name, entry| {
            let path = Path::new(name);
            let mut names: Vec<_> = path
                .components()
                .filter_map(
                    |part| if let Component::Normal(name) = part { Some(name) } else { None },
                )
                .collect();
            let is_read = is_wanted(path) && !entry.is_symlink();
            // The folders above it are kept, so that their student still gets a row.
            let end = names.iter().enumerate().position(|(depth, name)| {
                is_made_by_tools(name)
                    || depth == DEEPEST
                    || (!is_read && depth > 1 && may_be_build_folder(names[depth - 1].as_ref()))
            });
            let is_file = end.is_none() && !name.ends_with('/');
            names.truncate(end.unwrap_or(names.len()));
            let file = names.pop_if(|_| is_file);
            let folder = names.into_iter().fold(&mut root, |folder, name| {
                folder.entry(name.into()).or_insert(Item::Unread).made_a_folder()
            });
            if let Some(name) = file {
                let item = if is_read {
                    Item::ZippedFile(self.clone(), entry.into())
                } else {
                    Item::Unread
                };
                folder.insert(name.into(), item);
            }
        })?;
        Ok(root)
    }
}

impl Item {
    /// What the user has named, through any link.
    pub(super) fn named(path: &Path) -> io::Result<Self> {
        Ok(Self::on_disk(path.into(), path.metadata()?.file_type()))
    }

    /// A link is not followed, since a student's could lead to the teacher's files.
    fn on_disk(path: PathBuf, kind: fs::FileType) -> Self {
        match (kind.is_dir(), kind.is_file()) {
            (true, _) => Self::FolderOnDisk(path),
            (_, true) => Self::FileOnDisk(path),
            _ => Self::Unread,
        }
    }

    fn made_a_folder(&mut self) -> &mut Children {
        match self {
            Self::ZippedFolder(children) => children,
            _ => {
                *self = Self::ZippedFolder(Children::new());
                self.made_a_folder()
            }
        }
    }

    pub(super) fn is_folder(&self) -> bool {
        matches!(self, Self::FolderOnDisk(_) | Self::ZippedFolder(_))
    }

    /// What a folder holds, without what tools have made. A file holds nothing.
    pub(super) fn children(&self) -> io::Result<Children> {
        match self {
            Self::ZippedFolder(children) => Ok(children.clone()),
            Self::FolderOnDisk(path) => {
                let mut children = Children::new();
                for entry in fs::read_dir(path)? {
                    let entry = entry?;
                    if !is_made_by_tools(&entry.file_name()) {
                        children.insert(
                            entry.file_name(),
                            Self::on_disk(entry.path(), entry.file_type()?),
                        );
                    }
                }
                Ok(children)
            }
            _ => Ok(Children::new()),
        }
    }

    /// A file's bytes, as far as is known without reading it.
    pub(super) fn len(&self) -> io::Result<u64> {
        match self {
            Self::FileOnDisk(path) => Ok(path.metadata()?.len()),
            Self::ZippedFile(_, entry) => Ok(entry.size()),
            _ => Ok(0),
        }
    }

    pub(super) fn copy_to(&self, copy: &mut impl Write) -> io::Result<()> {
        match self {
            Self::FileOnDisk(path) => io::copy(&mut File::open(path)?, copy).map(drop),
            Self::ZippedFile(zip, entry) => zip::unpack(&zip.open()?, entry, copy),
            _ => Ok(()),
        }
    }

    /// This file as a zip.
    pub(super) fn to_zip(&self) -> io::Result<Zip> {
        if let Self::FileOnDisk(path) = self {
            return Ok(Zip::OnDisk(path.as_path().into()));
        }
        let mut copy = tempfile::tempfile()?;
        self.copy_to(&mut copy)?;
        Ok(Zip::Unpacked(copy.into()))
    }
}
