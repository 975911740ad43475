//! A small text file, in whatever encoding it was saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MOST_BYTES: u64 = 1 << 20;

pub(super) fn read(path: &Path) -> io::Result<String> {
    // Opening a pipe would block.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    if File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
        return Err(io::Error::other("it is larger than 1 MiB"));
    }
    let encoding = match (str::from_utf8(&bytes), &bytes[..]) {
        (_, [_, 0, ..]) => encoding_rs::UTF_16LE,
        (_, [0, ..]) => encoding_rs::UTF_16BE,
        (Ok(_), _) => encoding_rs::UTF_8,
        // What Excel saves in the West. Any other 8-bit encoding still gives distinct names.
        (Err(_), _) => encoding_rs::WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    let (text, ..) = encoding.decode(&bytes);
    match text.contains('\0') {
        true => Err(io::Error::other("it is not a text file; save a workbook as CSV first")),
        false => Ok(text.into()),
    }
}
