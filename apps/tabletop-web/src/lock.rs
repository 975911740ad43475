//! Taking a lock.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No panic leaves what our locks guard half changed, so poisoning is ignored.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
