//! A list that only grows, and is cheap to clone however long it is.

use std::{ops::Range, sync::Arc};

const CHUNK: usize = 128;

/// Clones share the chunks that are full, and copy only the last.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chunks<T> {
    full: Arc<Vec<Arc<[T]>>>,
    /// How many items those hold. With it, the latest items are reached without a look at them.
    closed: usize,
    last: Vec<T>,
}

impl<T> Chunks<T> {
    pub(crate) fn new() -> Self {
        Self { full: Arc::default(), closed: 0, last: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.closed + self.last.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        self.last.push(item);
        if self.last.len() == CHUNK {
            self.close_chunk();
        }
    }

    #[cold]
    fn close_chunk(&mut self) {
        Arc::make_mut(&mut self.full).push(self.last.drain(..).collect());
        self.closed += CHUNK;
    }

    pub(crate) fn clear(&mut self) {
        if std::mem::take(&mut self.closed) > 0 {
            Arc::make_mut(&mut self.full).clear();
        }
        self.last.clear();
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> &T {
        match at.checked_sub(self.closed) {
            Some(at) => &self.last[at],
            None => &self.full[at / CHUNK][at % CHUNK],
        }
    }

    pub(crate) fn range(
        &self,
        range: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        range.map(|at| self.get(at))
    }
}
