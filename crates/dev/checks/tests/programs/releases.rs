//! A game's program against the output and files of each release. Both programs' tests include this.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};
use tabletop_checks::released::{assert_json_keeps, stored_by};
use tabletop_checks::{data, sandbox::Sandbox};

/// The content of a file of release 0.1.0.
pub(crate) fn released(name: &str) -> String {
    fs::read_to_string(data(&format!("release-0.1.0/{name}"))).unwrap()
}

/// The program, in a folder that has copies of these files from one folder of the release's.
pub(crate) fn sandbox_with(program: &'static str, folder: &str, names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new(program);
    names.iter().for_each(|name| sandbox.write(name, released(&format!("{folder}/{name}"))));
    sandbox
}

/// Checks that each command in the folder's `seeds.txt` prints just what the release did, but for
/// the key `rules`, which `sim --json` has gained since.
pub(crate) fn assert_seeds_give_the_same_output(program: &'static str, folder: &str) {
    for line in released(&format!("{folder}/seeds.txt")).lines() {
        let (name, arguments) = line.split_once(' ').unwrap();
        let mut output = Sandbox::new(program).run(arguments).ok();
        if arguments.starts_with("sim") && arguments.contains("--json") {
            let start = output.find("\"rules\":{").unwrap();
            output.drain(start..start + output[start..].find("},").unwrap() + 2);
        }
        assert_eq!(output, released(&format!("{folder}/{name}")), "{arguments}");
    }
}

/// Checks a game's program against what release 0.1.1 printed and stored.
pub(crate) fn assert_0_1_1_is_kept(program: &'static str, game: &str) {
    let sandbox = Sandbox::new(program);
    let stored =
        |name: &str| fs::read_to_string(stored_by("0.1.1", &format!("{game}/{name}"))).unwrap();
    for line in stored("seeds.txt").lines() {
        let (name, arguments) = line.split_once(' ').unwrap();
        // A seed does not promise the play of `expert`. Marble Master's is pinned by a test of its own.
        if game != "marble" || !arguments.contains("expert") {
            assert_eq!(sandbox.run(arguments).ok(), stored(name), "{arguments}");
        }
    }
    sandbox.run("sim --seed 9 --games 5 --csv games.csv --rounds-csv rounds.csv").ok();
    assert_eq!(sandbox.read("games.csv"), stored("games.csv"));
    // The rounds have gained a last column.
    let rounds = sandbox.read("rounds.csv");
    assert!(
        rounds.lines().map(|row| row.rsplit_once(',').unwrap().0).eq(stored("rounds.csv").lines())
    );

    copy_folder(stored_by("0.1.1", "state").as_ref(), &sandbox.state_home());
    assert_eq!(sandbox.run("games").ok(), stored("kept.txt"));
    sandbox.typing("play --resume", "auto\n".repeat(200)).ok();
    assert_eq!(sandbox.run("replay 23 --game-number 1 --json").json()["finished"], true);

    if cfg!(unix) {
        copy_folder(stored_by("0.1.1", "league").as_ref(), &sandbox.path(""));
        for games in [16, 32] {
            let league = format!(
                "league bots --no-sandbox --with random,greedy --json --games {games} --out {game}"
            );
            let standings = serde_json::from_str(&sandbox.read(&format!("{game}-{games}.json")));
            assert_json_keeps(&sandbox.run(&league).json(), &standings.unwrap());
            if games == 16 {
                let sheet =
                    fs::read_to_string(stored_by("0.1.1", &format!("league/{game}/standings.csv")));
                assert_eq!(sandbox.read(&format!("{game}/standings.csv")), sheet.unwrap());
            }
        }
    }
}

/// Checks that the two games that release 0.1.2 kept are listed, and that the last goes on.
pub(crate) fn assert_kept_games_of_0_1_2_go_on(program: &'static str, game: &str) {
    let sandbox = Sandbox::new(program);
    copy_folder(stored_by("0.1.2", "state").as_ref(), &sandbox.state_home());
    let listed = fs::read_to_string(stored_by("0.1.2", &format!("{game}-games.txt"))).unwrap();
    assert_eq!(sandbox.run("games").ok(), listed);
    assert_eq!(sandbox.run("replay 1 --json").json()["finished"], true);
    sandbox.typing("play --resume", "auto\n".repeat(200)).ok();
    assert_eq!(sandbox.run("replay 2 --game-number 1 --json").json()["finished"], true);
}

/// Kept games go by their times, which git does not keep. So files get times in the order of their names.
pub(crate) fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    let mut names: Vec<_> =
        fs::read_dir(from).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    for (age, name) in names.iter().rev().enumerate() {
        let (from, to) = (from.join(name), to.join(name));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            fs::copy(from, &to).unwrap();
            let time = SystemTime::now() - Duration::from_millis(100 * age as u64);
            File::options().write(true).open(to).unwrap().set_modified(time).unwrap();
        }
    }
}
