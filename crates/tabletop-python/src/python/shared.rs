//! What a Python object holds, which threads take turns at and `pickle` stores.

use crate::Error;
use pyo3::{Python, sync::MutexExt};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What Python's threads take turns at.
pub(super) struct Shared<T>(Mutex<T>);

impl<T> Shared<T> {
    pub(super) fn new(value: T) -> Self {
        Self(Mutex::new(value))
    }

    /// Other threads run while it waits. Run no Python code while holding it, as that could ask for it again.
    pub(super) fn get(&self) -> MutexGuard<'_, T> {
        Python::attach(|py| self.0.lock_py_attached(py)).unwrap_or_else(PoisonError::into_inner)
    }
}

/// What `pickle` stores.
pub(super) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("games and moves are always JSON")
}

pub(super) fn from_json<T: serde::de::DeserializeOwned>(saved: &str) -> crate::Result<T> {
    serde_json::from_str(saved).map_err(Error::value)
}
