//! The calls on files that differ between operating systems.

#[cfg(target_os = "linux")]
pub use linux::{link, unnamed_file};
#[cfg(not(target_os = "linux"))]
pub use not_linux::{link, unnamed_file};
#[cfg(not(unix))]
pub use not_unix::{has_other_names, imitate, is_same, new_file};
#[cfg(unix)]
pub use unix::{has_other_names, imitate, is_same, new_file};

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeMap;
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{self, AtFlags, CWD, Mode, OFlags, XattrFlags};

    /// A file in no folder, which [`link`] can name if the file system allows.
    pub fn unnamed_file(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = fs::open(folder, flags, Mode::from(0o666));
        file.map(File::from).or_else(|_| tempfile::tempfile_in(folder))
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(fs::linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    /// Gives `file` the extended attributes of `model`, access lists among them, if it can.
    pub fn copy_attributes(file: &File, model: &File) -> bool {
        let (Some(own), Some(wanted)) = (attributes(file), attributes(model)) else { return false };
        let mut spare = own.keys().filter(|&name| !wanted.contains_key(name));
        let mut lacking = wanted.iter().filter(|&(name, value)| own.get(name) != Some(value));
        spare.all(|name| fs::fremovexattr(file, &name[..]).is_ok())
            && lacking.all(|(name, value)| {
                fs::fsetxattr(file, &name[..], value, XattrFlags::empty()).is_ok()
            })
    }

    fn attributes(file: &File) -> Option<BTreeMap<Vec<u8>, Vec<u8>>> {
        // The kernel's limit for a list of names, and for a value.
        let mut buffer = vec![0; 1 << 16];
        let length = fs::flistxattr(file, &mut buffer[..]).unwrap_or(0);
        let names = buffer[..length].to_vec();
        let read = |name: &[u8]| {
            let length = fs::fgetxattr(file, name, &mut buffer[..]).ok()?;
            Some((name.to_vec(), buffer[..length].to_vec()))
        };
        names.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(read).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod not_linux {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn unnamed_file(folder: &Path) -> io::Result<File> {
        tempfile::tempfile_in(folder)
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(unix)]
mod unix {
    use std::fs::{File, Metadata, Permissions};
    use std::io;
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
    use std::path::Path;

    pub fn is_same(a: &Metadata, b: &Metadata) -> bool {
        (a.dev(), a.ino()) == (b.dev(), b.ino())
    }

    pub fn has_other_names(metadata: &Metadata) -> bool {
        metadata.nlink() > 1
    }

    pub fn new_file(path: &Path, is_private: bool) -> io::Result<File> {
        let mode = if is_private { 0o600 } else { 0o666 };
        File::options().write(true).create_new(true).mode(mode).open(path)
    }

    /// Gives `file` the owner, group and permissions of `model`, and returns whether it could. If
    /// not, it is open to no more people than `model` is.
    pub fn imitate(file: &File, model: &File) -> bool {
        let Ok(wanted) = model.metadata() else { return false };
        let has_group = fchown(file, None, Some(wanted.gid())).is_ok();
        #[cfg(target_os = "linux")]
        let has_group = has_group && super::linux::copy_attributes(file, model);
        let mode = wanted.mode() & if has_group { 0o777 } else { 0o700 };
        let has_mode = file.set_permissions(Permissions::from_mode(mode)).is_ok();
        has_group && has_mode && fchown(file, Some(wanted.uid()), None).is_ok()
    }
}

#[cfg(not(unix))]
mod not_unix {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;

    pub fn is_same(_: &Metadata, _: &Metadata) -> bool {
        false
    }

    pub fn has_other_names(_: &Metadata) -> bool {
        false
    }

    pub fn new_file(path: &Path, _: bool) -> io::Result<File> {
        File::create_new(path)
    }

    pub fn imitate(file: &File, model: &File) -> bool {
        model.metadata().and_then(|wanted| file.set_permissions(wanted.permissions())).is_ok()
    }
}
