//! Taking a mutex.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread that panics ends the league anyway, so a poisoned mutex is taken too.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
