//! Whether a folder is on this machine's own disk.

use std::path::Path;

/// A file system that is not known to be local counts as remote, which costs only speed.
#[cfg(any(target_os = "linux", target_os = "android"))]
pub(super) fn is_local(folder: &Path) -> bool {
    const EXT: u32 = 0xEF53;
    const BTRFS: u32 = 0x9123_683E;
    const XFS: u32 = 0x5846_5342;
    const ZFS: u32 = 0x2FC1_2FC1;
    const F2FS: u32 = 0xF2F5_2010;
    const BCACHEFS: u32 = 0xCA45_1A4E;
    const TMPFS: u32 = 0x0102_1994;
    const OVERLAY: u32 = 0x794C_7630;
    let local = [EXT, BTRFS, XFS, ZFS, F2FS, BCACHEFS, TMPFS, OVERLAY];
    rustix::fs::statfs(folder).is_ok_and(|system| local.contains(&(system.f_type as u32)))
}

#[cfg(any(target_vendor = "apple", target_os = "freebsd"))]
pub(super) fn is_local(folder: &Path) -> bool {
    const MNT_LOCAL: u16 = 0x1000;
    rustix::fs::statfs(folder).is_ok_and(|system| system.f_flags as u16 & MNT_LOCAL != 0)
}

/// On Windows, the true name of a mapped drive is that of its share.
#[cfg(not(any(target_os = "linux", target_os = "android", target_vendor = "apple", target_os = "freebsd")))]
pub(super) fn is_local(folder: &Path) -> bool {
    use std::path::{Component, Prefix};
    let Ok(name) = folder.canonicalize() else { return false };
    matches!(name.components().next(), Some(Component::Prefix(it)) if matches!(it.kind(), Prefix::VerbatimDisk(_)))
}
