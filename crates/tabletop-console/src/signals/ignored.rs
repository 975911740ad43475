//! Which signals the program was started to ignore, as `nohup` does for a closed terminal.
//! Asking the system directly would take `unsafe` code.

use std::process::{Command, Stdio};
use tabletop_text::join;

/// Those of `signals` that are not ignored. If that cannot be found out, it is all of them.
pub(super) fn all_but_ignored(signals: &[i32]) -> Vec<i32> {
    let found = cfg!(unix).then(|| from_proc(signals).or_else(|| from_shell("", signals)));
    found.flatten().unwrap_or_else(|| signals.to_vec())
}

/// Linux lists the ignored signals as a mask, with signal 1 in the lowest bit.
fn from_proc(signals: &[i32]) -> Option<Vec<i32>> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u128::from_str_radix(mask.trim(), 16).ok()?;
    Some(signals.iter().copied().filter(|number| mask >> (number - 1) & 1 == 0).collect())
}

/// A shell inherits the ignored signals, and POSIX forbids it to trap them. So it sends itself
/// each one, and reports those that it caught. `setup` is run in the parent shell first.
fn from_shell(setup: &str, signals: &[i32]) -> Option<Vec<i32>> {
    let probe =
        format!("for n in {}; do trap \"echo $n\" $n; kill -$n $$; done", join(signals, " "));
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("{setup}\nexec /bin/sh -c \"$0\""), &probe]).stdin(Stdio::null());
    let caught = shell.output().ok().filter(|output| output.status.success())?.stdout;
    String::from_utf8(caught).ok()?.lines().map(|number| number.parse().ok()).collect()
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn a_shell_tells_which_signals_are_ignored() {
        assert_eq!(super::from_shell("trap '' 1", &[1, 15]), Some(vec![15]));
        assert_eq!(super::from_shell("trap '' 15", &[15]), Some(vec![]));
    }
}
