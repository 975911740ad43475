//! A class of 30 in Java and Python, with the sandbox and without. Each run is the whole command.

use std::process::Command;
use std::{env, fs, path::Path, time::Instant};

const PAIRS: usize = 3;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..30 {
        let file = ["bot.py", "Bot.java"][number % 2];
        let own =
            folder.path().join(format!("export/Student {number}_{number}_assignsubmission_file"));
        fs::create_dir_all(&own).unwrap();
        fs::copy(Path::new("../../docs").join(file), own.join(file)).unwrap();
    }
    // The sandbox skips a version manager's slow `python3`, so the other side must too.
    let python = Command::new("python3")
        .args(["-c", "import os, sys; print(os.path.dirname(sys.executable))"])
        .output();
    let path = format!(
        "{}:{}",
        str::from_utf8(&python.unwrap().stdout).unwrap().trim(),
        env::var("PATH").unwrap()
    );

    let run = |flags: &[&str]| {
        let (out, began) = (tempfile::tempdir().unwrap(), Instant::now());
        let mut league = Command::new(env!("CARGO_BIN_EXE_marble"));
        league.args("league export --seed 1 --with random --json --out".split(' ')).arg(out.path());
        let standings =
            league.args(flags).current_dir(&folder).env("PATH", &path).output().unwrap().stdout;
        (began.elapsed().as_secs_f64(), String::from_utf8(standings).unwrap())
    };
    let pair = |_| {
        let ((free, standings), (confined, same)) = (run(&["--no-sandbox"]), run(&[]));
        assert!(
            standings == same
                && standings.contains("rating")
                && !standings.contains("\"withdrawn\":true")
        );
        (free / confined, free, confined)
    };
    let mut pairs: Vec<_> = (0..PAIRS).map(pair).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (ratio, free, confined) in pairs {
        println!(
            "{free:.0} s without the sandbox and {confined:.0} s with it: {ratio:.2} of the rate"
        );
    }
}
