//! The new contents of a file. They have no name until they are put in place, so a killed run
//! leaves nothing behind.

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::system;
use crate::interrupt;

/// Whether to wait until the disk has a file, so that a power cut cannot empty it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    Synced,
    Cached,
}

pub struct Draft {
    pub contents: File,
    path: PathBuf,
}

impl Draft {
    /// Starts to replace `path`, which is full and ends in no link. It fails where `>` would.
    pub fn new(path: PathBuf) -> io::Result<Self> {
        let exists = open_existing(&path)?.is_some();
        let contents = match system::unnamed_file(folder(&path)) {
            // A file can be writable though its folder is not.
            Err(_) if exists => tempfile::tempfile(),
            contents => contents,
        }?;
        Ok(Self { contents, path })
    }

    /// Replaces the file: atomically, unless a new file could not be all that the old one is.
    pub fn commit(mut self, durability: Durability) -> io::Result<()> {
        let path = self.path.clone();
        interrupt::shielded(|| {
            let Some(mut old) = open_existing(&path)? else {
                return self.stage(&path, None, durability)?.rename(&path, durability);
            };
            if !system::has_other_names(&old.metadata()?)
                && let Ok(staged) = self.stage(&path, Some(&old), durability)
                && staged.is_alike
                && staged.rename(&path, durability).is_ok()
            {
                return Ok(());
            }
            self.overwrite(&mut old)
        })
    }

    /// Leaves the file as it is, and puts the contents at `path`, as private as the file.
    pub fn set_aside(mut self, path: &Path) -> io::Result<()> {
        let model = open_existing(&self.path)?;
        interrupt::shielded(|| {
            self.stage(path, model.as_ref(), Durability::Synced)?.rename(path, Durability::Synced)
        })
    }

    /// Gives the contents a hidden name beside `path`, and the owner and permissions of `model`.
    fn stage(
        &mut self,
        path: &Path,
        model: Option<&File>,
        durability: Durability,
    ) -> io::Result<Staged> {
        let prepare = |file: &File| {
            // On a file system with no locks, only two runs with one output can disturb each other.
            file.lock().ok();
            model.is_none_or(|model| system::imitate(file, model))
        };
        let sync =
            |file: &File| if durability == Durability::Synced { file.sync_all() } else { Ok(()) };
        let hash = rustc_hash::FxBuildHasher.hash_one(path.file_name());
        let path = path.with_file_name(format!(".pavane-{hash:016x}.tmp"));

        let is_alike = prepare(&self.contents);
        sync(&self.contents)?;
        if claim(&path, || system::link(&self.contents, &path)).is_ok() {
            return Ok(Staged { file: self.contents.try_clone()?, path, is_alike });
        }
        let file = claim(&path, || system::new_file(&path, model.is_some()))?;
        let mut staged = Staged { is_alike: prepare(&file), file, path };
        self.contents.rewind()?;
        io::copy(&mut self.contents, &mut staged.file)?;
        sync(&staged.file).map(|()| staged)
    }

    /// Writes the contents over those of `old`. Any growth comes first, so a full disk spares them.
    fn overwrite(&mut self, old: &mut File) -> io::Result<()> {
        let (length, old_length) = (self.contents.metadata()?.len(), old.metadata()?.len());
        let mut copy = |old: &mut File, start, bytes| {
            self.contents.seek(SeekFrom::Start(start))?;
            old.seek(SeekFrom::Start(start))?;
            io::copy(&mut (&self.contents).take(bytes), old)
        };
        if let Err(error) = copy(old, old_length, length.saturating_sub(old_length)) {
            return old.set_len(old_length).and(Err(error));
        }
        copy(old, 0, old_length)?;
        old.set_len(length)?;
        old.sync_all()
    }
}

/// A locked file with a hidden name, which it loses when this is dropped.
struct Staged {
    file: File,
    path: PathBuf,
    /// Whether it has all the attributes of the file that it stands in for.
    is_alike: bool,
}

impl Staged {
    fn rename(self, path: &Path, durability: Durability) -> io::Result<()> {
        if !is_named(&self.file, &self.path) {
            return Err(io::Error::other("another run is writing it"));
        }
        fs::rename(&self.path, path)?;
        if durability == Durability::Synced {
            // The file is in place, even where its folder cannot be read or synced.
            File::open(folder(path)).and_then(|folder| folder.sync_all()).ok();
        }
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if is_named(&self.file, &self.path) {
            fs::remove_file(&self.path).ok();
        }
    }
}

/// Calls `create` to make `path`. What is there already is waited for if its run is alive, and
/// removed if that was killed.
fn claim<T>(path: &Path, create: impl Fn() -> io::Result<T>) -> io::Result<T> {
    loop {
        match create() {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            created => return created,
        }
        let holder = path.is_file().then(|| open_existing(path).ok()).flatten().flatten();
        holder.iter().for_each(|file| drop(file.lock()));
        if holder.as_ref().is_none_or(|file| path.is_symlink() || is_named(file, path)) {
            match fs::remove_file(path) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

fn is_named(file: &File, path: &Path) -> bool {
    match (file.metadata(), fs::symlink_metadata(path)) {
        (Ok(own), Ok(named)) => cfg!(not(unix)) || system::is_same(&own, &named),
        _ => false,
    }
}

fn open_existing(path: &Path) -> io::Result<Option<File>> {
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        file => file.map(Some),
    }
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
