//! What the system's own files tell of signals.

/// Whether the program was started to ignore this signal, as under `nohup`. Only Linux tells it
/// without `unsafe` code.
pub fn is_ignored_signal(number: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (number - 1) & 1 == 1)
}
