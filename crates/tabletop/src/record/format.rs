//! The version of the record format.

/// The newest format: the one that is written.
pub const FORMAT: u64 = 1;
