//! What a program or its compiler has written to standard error.

use crate::lock::lock;
use std::path::Path;
use std::sync::{Arc, Mutex};
use tabletop::text::excerpt;

const KEPT_BYTES: usize = 2_000;

/// The end of it, as a crash's last words matter most.
#[derive(Clone, Default)]
pub(crate) struct Stderr(Arc<Mutex<Vec<u8>>>);

impl Stderr {
    pub(crate) fn listener(&self) -> impl FnMut(&[u8]) + Send + use<> {
        let stderr = self.clone();
        move |bytes| {
            let last = &mut *lock(&stderr.0);
            last.extend(without_greeting(bytes));
            last.drain(..last.len().saturating_sub(KEPT_BYTES));
        }
    }

    /// What has come since this was last called, or the end of that.
    pub(crate) fn take_last(&self, folder: &Path) -> String {
        readable(&std::mem::take(&mut *lock(&self.0)), folder)
    }
}

/// Java begins by repeating the options that the sandbox gives it.
pub(crate) fn without_greeting(bytes: &[u8]) -> &[u8] {
    let rest = bytes.strip_prefix(b"Picked up JAVA_TOOL_OPTIONS: ");
    rest.and_then(|rest| rest.splitn(2, |&byte| byte == b'\n').nth(1)).unwrap_or(bytes)
}

/// The line that says most of what went wrong, after a `lead`. It is empty if there is none.
pub(crate) fn gist<'a>(lead: &str, mut lines: impl Iterator<Item = &'a str> + Clone) -> String {
    let is_the_error = |line: &&str| {
        !line.starts_with(' ') && ["rror", "xception"].iter().any(|word| line.contains(word))
    };
    let line =
        lines.clone().find(is_the_error).or_else(|| lines.find(|line| !line.trim().is_empty()));
    line.map(|line| format!("{lead}{}", excerpt(line.trim(), 200))).unwrap_or_default()
}

/// With control codes spelled out, and files named as the student knows them.
pub(crate) fn readable(bytes: &[u8], folder: &Path) -> String {
    let mut text = String::from_utf8_lossy(bytes).replace('\t', "    ");
    if folder.is_absolute() {
        let (folder, separator) = (folder.display(), std::path::MAIN_SEPARATOR);
        for own in [format!("{folder}{separator}./"), format!("{folder}{separator}")] {
            text = text.replace(&own, "");
        }
    }
    text.lines().map(|line| excerpt(line, usize::MAX) + "\n").collect()
}
