//! What the tests of released data share.

use crate::data;
use serde_json::Value;

/// The path of a file that this version stored.
pub fn stored_by(version: &str, name: &str) -> String {
    data(&format!("release-{version}/{name}"))
}

/// Checks that `now` has all that `released` had. Objects may have gained keys.
#[track_caller]
pub fn assert_json_keeps(now: &Value, released: &Value) {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            for (key, value) in released {
                assert_json_keeps(now.get(key).unwrap_or_else(|| panic!("no {key}")), value);
            }
        }
        (Value::Array(now), Value::Array(released)) if now.len() == released.len() => {
            now.iter().zip(released).for_each(|(now, released)| assert_json_keeps(now, released));
        }
        _ => assert_eq!(now, released),
    }
}
