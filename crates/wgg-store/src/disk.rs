//! Reading card files, within their limit.

use crate::error::{StoreError, failed};
use crate::file::{CardFile, MAX_FILE_BYTES};
use crate::parse::Totals;
use std::io;
use std::path::Path;

/// False only when the file is surely not there: any other trouble is for the read to report.
pub(crate) fn exists(path: &Path) -> bool {
    path.try_exists().unwrap_or(true)
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    tabletop_files::read_up_to(path, MAX_FILE_BYTES)
}

pub(crate) fn read_cards(path: &Path, totals: Totals) -> Result<CardFile, StoreError> {
    let bytes = read(path).map_err(failed("read", path))?;
    CardFile::read(bytes, totals)
        .map_err(|problems| StoreError::Invalid { path: path.into(), problems })
}
