//! A small text file that came with the entries.

use std::{io, path::Path};
use tabletop_files::{Decoded, decode, read_up_to};

const MOST_BYTES: usize = 1 << 20;

pub(super) fn read(path: &Path) -> io::Result<Decoded> {
    let bytes = read_up_to(path, MOST_BYTES)?;
    if bytes.len() > MOST_BYTES {
        return Err(io::Error::other("it is larger than 1 MiB"));
    }
    let decoded = decode(&bytes);
    match decoded.text.contains('\0') {
        true => Err(io::Error::other("it is not a text file; save a workbook as CSV first")),
        false => Ok(decoded),
    }
}
