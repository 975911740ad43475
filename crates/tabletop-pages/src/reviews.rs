//! The latest reviews, which take far longer to work out than to show.

use crate::{code::Code, error::Result};
use serde_json::Value;
use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use tabletop::Seat;

const KEPT: usize = 2_000;

/// A table, a game's number and a seat.
type Key = (Code, u32, Seat);

/// Each is kept as JSON, which is small whatever its game's deck.
#[derive(Default)]
pub(crate) struct Reviews(Mutex<VecDeque<(Key, String)>>);

impl Reviews {
    pub(crate) fn get_or_insert(
        &self,
        key: Key,
        work_out: impl FnOnce() -> Result<Value>,
    ) -> Result<String> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, review)) = all().iter().find(|(kept, _)| *kept == key) {
            return Ok(review.clone());
        }
        let review = work_out()?.to_string();
        let mut all = all();
        all.truncate(KEPT);
        all.push_front((key, review.clone()));
        Ok(review)
    }
}
