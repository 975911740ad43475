//! An amount that may be held at one time.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) struct Quota {
    most: usize,
    held: Arc<AtomicUsize>,
}

/// A part of a quota, which is given back when this is dropped.
pub(crate) struct Lease {
    amount: usize,
    held: Arc<AtomicUsize>,
}

impl Quota {
    pub(crate) fn new(most: usize) -> Self {
        Self { most, held: Arc::default() }
    }

    pub(crate) fn lease(&self, amount: usize) -> Option<Lease> {
        self.lease_within(amount, self.most)
    }

    /// Leaves the last quarter of the quota for others.
    pub(super) fn lease_sparingly(&self, amount: usize) -> Option<Lease> {
        self.lease_within(amount, self.most / 4 * 3)
    }

    pub(super) fn held(&self) -> usize {
        self.held.load(Relaxed)
    }

    fn lease_within(&self, amount: usize, most: usize) -> Option<Lease> {
        let more = |held: usize| held.checked_add(amount).filter(|&sum| sum <= most);
        self.held.fetch_update(Relaxed, Relaxed, more).ok()?;
        Some(Lease { amount, held: Arc::clone(&self.held) })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.held.fetch_sub(self.amount, Relaxed);
    }
}
