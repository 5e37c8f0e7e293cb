//! Adding up the files that a program writes: all in its scratch folder, any that it is seen to
//! have open, and new ones in its working folder.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, io};

use bytesize::ByteSize;
use rustix::fs::statvfs;
use rustix::process::geteuid;
use walkdir::WalkDir;

use super::procfs::Survey;

/// Even an empty file or folder counts as this much, so their number is bounded too.
const SMALLEST_FILE: ByteSize = ByteSize::kib(4);
/// A file system may refuse a write while it still shows a few free blocks.
const FULL_DISK_SLACK: ByteSize = ByteSize::kib(256);
/// Where programs put temporary files without looking at `TMPDIR`.
const SHARED_FOLDERS: [&str; 3] = ["/tmp", "/var/tmp", "/dev/shm"];

/// A command works in the user's folder, which may hold far too much to search whole.
const WORKING_FOLDER_DEPTH: usize = 2;

/// A device and an inode.
type FileId = (u64, u64);

pub(super) struct Files {
    folder: PathBuf,
    /// The folder as it was made. It tells when the run began, by the clock that stamps files.
    folder_at_start: Metadata,
    limit: ByteSize,
    /// The size of each file that we gave the program, for which it is not charged.
    given: HashMap<FileId, u64>,
    /// The files that it had open for writing, which still count once they are closed.
    opened: HashMap<FileId, PathBuf>,
    pub(super) wrote_any: bool,
    pub(super) was_disk_full: bool,
}

impl Files {
    /// Call this before the program starts.
    pub(super) fn new(folder: &Path, limit: ByteSize) -> io::Result<Self> {
        let input = File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata()?;
        Ok(Self {
            folder: folder.into(),
            folder_at_start: folder.metadata()?,
            limit,
            given: walk(WalkDir::new(folder))
                .chain([input])
                .map(|file| (id(&file), size(&file)))
                .collect(),
            opened: HashMap::new(),
            wrote_any: false,
            was_disk_full: false,
        })
    }

    pub(super) fn exceed_limit(&mut self, survey: &Survey) -> bool {
        self.was_disk_full |= is_disk_full(&self.folder);
        let began = changed_at(&self.folder_at_start);
        let mut open = survey.files_being_written();
        open.retain(|(_, file)| file.is_file() && changed_at(file) >= began);
        self.opened.retain(|known, path| path.metadata().is_ok_and(|file| id(&file) == *known));
        let earlier: Vec<_> = self.opened.values().flat_map(fs::metadata).collect();
        self.opened.extend(open.iter().map(|(path, file)| (id(file), path.clone())));

        // Others may write there too, so only a program that wrote enough can be the cause.
        let depth = if survey.bytes_written() > self.limit { WORKING_FOLDER_DEPTH } else { 0 };
        let nearby = walk(WalkDir::new(".").max_depth(depth));
        let nearby = nearby.filter(|file| is_newer(file, &self.folder_at_start));

        let (mut counted, mut total) = (self.given.clone(), 0_u64);
        let open = open.into_iter().map(|(_, file)| file);
        for file in open.chain(earlier).chain(walk(WalkDir::new(&self.folder))).chain(nearby) {
            // A file may be met twice: open, and in the folder.
            let already = counted.entry(id(&file)).or_default();
            total = total.saturating_add(size(&file).saturating_sub(*already));
            *already = size(&file).max(*already);
            self.wrote_any |= total > 0;
            if total > self.limit.0 {
                return true;
            }
        }
        false
    }

    /// Removes what a runaway created in the machine's temporary folders, where each run would add
    /// as much again. A file that was there before, or is in the user's own folder, is left.
    pub(super) fn remove_strays(&self) {
        let Ok(here) = env::current_dir() else { return };
        for (known, path) in &self.opened {
            let is_stray = SHARED_FOLDERS.iter().any(|shared| path.starts_with(shared))
                && !path.starts_with(&here);
            let is_new =
                |file: Metadata| id(&file) == *known && is_newer(&file, &self.folder_at_start);
            if is_stray && path.metadata().is_ok_and(is_new) {
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// What a folder holds. What vanishes during the walk is passed over.
fn walk(folder: WalkDir) -> impl Iterator<Item = Metadata> {
    folder.into_iter().skip(1).filter_map(|entry| entry.ok()?.metadata().ok())
}

/// Whether it is known to have been created no sooner than `other`.
fn is_newer(file: &Metadata, other: &Metadata) -> bool {
    matches!((file.created(), other.created()), (Ok(one), Ok(other)) if one >= other)
}

fn id(file: &Metadata) -> FileId {
    (file.dev(), file.ino())
}

fn size(file: &Metadata) -> u64 {
    file.len().max(SMALLEST_FILE.0)
}

fn changed_at(file: &Metadata) -> (i64, i64) {
    (file.ctime(), file.ctime_nsec())
}

fn is_disk_full(folder: &Path) -> bool {
    statvfs(folder).is_ok_and(|disk| {
        let free_blocks = if geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
        // A total of zero means that there is no limit.
        (disk.f_blocks > 0 && free_blocks.saturating_mul(disk.f_frsize) < FULL_DISK_SLACK.0)
            || (disk.f_files > 0 && disk.f_ffree == 0)
    })
}
