//! How large a table is, and how that is shown.

use std::fmt;

/// How large a table is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Positions for each host.
    pub positions: u128,
    /// The memory needed.
    pub bytes: u128,
    /// False if counting stopped early, so that these are lower bounds.
    pub exact: bool,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bound = if self.exact { "" } else { "at least " };
        write!(f, "{bound}{} positions for each host, in {}", self.positions, in_units(self.bytes))
    }
}

pub(super) fn in_units(bytes: impl Into<u128>) -> String {
    let bytes = bytes.into();
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
    match (bytes.max(1).ilog2() as usize / 10).min(units.len() - 1) {
        0 => format!("{bytes} bytes"),
        unit => format!("{:.1} {}", bytes as f64 / (1u64 << (10 * unit)) as f64, units[unit]),
    }
}
