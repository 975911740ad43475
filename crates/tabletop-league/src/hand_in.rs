//! One student's files. No program runs among them: each process gets a copy of its own.

use crate::{fingerprint::Fingerprint, workspace::Workspace};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tabletop_files::printable;

/// What follows an archive's name in that of the folder with its content.
const UNPACKED: &str = " (unpacked)";
const MOST_REMARKS: usize = 12;

#[derive(Debug)]
pub(crate) struct HandIn {
    /// It has the [`tree`](Self::tree), and whatever is compiled from that.
    pub(crate) home: PathBuf,
    /// The names that its files and folders had in the export.
    pub(crate) parts: Vec<String>,
    /// For a loose file, its name. The files that it has taken along are no programs of its own.
    pub(crate) only_program: Option<String>,
    /// Why it cannot be run at all.
    pub(crate) problem: Option<String>,
    /// Why the first archive that could not be unpacked could not.
    pub(crate) unopened: Option<String>,
    /// Sentences on what was not taken as it came.
    pub(crate) remarks: Vec<String>,
    _workspace: Arc<Workspace>,
}

impl HandIn {
    pub(crate) fn new(workspace: &Arc<Workspace>) -> Self {
        Self {
            home: workspace.new_path(),
            parts: Vec::new(),
            only_program: None,
            problem: None,
            unopened: None,
            remarks: Vec::new(),
            _workspace: Arc::clone(workspace),
        }
    }

    pub(crate) fn tree(&self) -> PathBuf {
        self.home.join("files")
    }

    /// An archive counts by what is in it, as the same files seldom pack to the same bytes.
    pub(crate) fn fingerprint(&self) -> Fingerprint {
        let tree = self.tree();
        let mut fingerprint = Fingerprint::of(&tree, std::slice::from_ref(&tree), None);
        fingerprint.files.retain(|file, _| !Self::unpacked(&tree.join(file)).exists());
        fingerprint
    }

    /// The folder that an archive is unpacked into.
    pub(crate) fn unpacked(archive: &Path) -> PathBuf {
        let mut folder = archive.as_os_str().to_owned();
        folder.push(UNPACKED);
        folder.into()
    }

    /// How many archives a file of the tree lay in.
    pub(crate) fn archives_round(file: &Path) -> usize {
        file.to_string_lossy().matches(UNPACKED).count()
    }

    /// A path in the tree, as its student would say it.
    pub(crate) fn shown(&self, path: &Path) -> String {
        Self::as_handed_in(path.strip_prefix(self.tree()).unwrap_or(path))
    }

    pub(crate) fn as_handed_in(inner: &Path) -> String {
        printable(inner).replace(std::path::MAIN_SEPARATOR, "/").replace(UNPACKED, "")
    }

    pub(crate) fn remark(&mut self, remark: String) {
        if self.remarks.len() < MOST_REMARKS && !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }
}
