//! A list that only grows, and is cheap to clone however long it is.

use std::{ops::Range, sync::Arc};

const CHUNK: usize = 64;

/// Clones share the chunks that are full, and copy only the last.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chunks<T> {
    full: Arc<Vec<Arc<[T]>>>,
    last: Vec<T>,
}

impl<T> Chunks<T> {
    pub(crate) fn new() -> Self {
        Self { full: Arc::default(), last: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        CHUNK * self.full.len() + self.last.len()
    }

    pub(crate) fn push(&mut self, item: T) {
        self.last.push(item);
        if self.last.len() == CHUNK {
            Arc::make_mut(&mut self.full).push(self.last.drain(..).collect());
        }
    }

    pub(crate) fn clear(&mut self) {
        Arc::make_mut(&mut self.full).clear();
        self.last.clear();
    }

    pub(crate) fn get(&self, at: usize) -> &T {
        &self.full.get(at / CHUNK).map_or(&self.last[..], |chunk| chunk)[at % CHUNK]
    }

    pub(crate) fn range(
        &self,
        range: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        range.map(|at| self.get(at))
    }
}
