//! The games that are kept without being asked for, and going on with them.

use std::fs;
use std::path::PathBuf;
use tabletop_checks::sandbox::{Running, Sandbox};

fn marble() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_marble"))
}

fn folder(marble: &Sandbox) -> PathBuf {
    marble.state_home().join("marble").join("records")
}

#[test]
fn only_the_latest_twenty_are_kept() {
    let marble = marble();
    (0..22).for_each(|_| _ = marble.typing("play", "auto\n").ends(0, &["The record is kept in"]));
    assert_eq!(folder(&marble).read_dir().unwrap().count(), 20);
    assert!(!folder(&marble).join("000002.jsonl").exists());
    assert!(!marble.typing("play --no-record", "auto\n").err.contains("is kept"));
    assert!(!folder(&marble).join("000023.jsonl").exists());
}

#[test]
fn a_run_with_no_move_and_an_empty_or_cut_off_record_displace_nothing() {
    let marble = marble();
    marble.typing("play --seed 8", "auto\nauto\n").ok();
    let left = marble.run("replay").ok();
    (0..21).for_each(|_| _ = marble.run("play").ends(0, &["You made no move", "--resume"]));
    assert_eq!(folder(&marble).read_dir().unwrap().count(), 1);

    let record = fs::read_to_string(folder(&marble).join("000001.jsonl")).unwrap();
    let header_ends = record.find('\n').unwrap();
    for number in 2..30 {
        let cut = &record[..[0, 20, header_ends + 1][number % 3]];
        fs::write(folder(&marble).join(format!("{number:06}.jsonl")), cut).unwrap();
    }
    assert_eq!(marble.run("replay").ok(), left);
    marble.typing("play", "auto\n").ok();
    assert_eq!(fs::read_to_string(folder(&marble).join("000001.jsonl")).unwrap(), record);
}

#[test]
fn failing_to_keep_a_game_is_only_a_warning() {
    let marble = marble();
    marble.write("file", "");
    let mut homeless = marble.command("play");
    homeless.env("TABLETOP_STATE_HOME", marble.path("file"));
    let mut running = Running::new(homeless);
    running.type_in("auto\n");
    running.finish().ends(0, &["warning: this game will not be kept"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_state_folder_is_where_xdg_says_and_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let marble = marble();
    marble.run_script("echo auto | TABLETOP_STATE_HOME= XDG_STATE_HOME=$PWD/xdg $0 play").ok();
    for folder in ["xdg", "xdg/marble", "xdg/marble/records"] {
        assert_eq!(marble.path(folder).metadata().unwrap().permissions().mode() & 0o777, 0o700);
    }
}

#[cfg(unix)]
#[test]
fn quit_gives_a_command_that_goes_on_with_the_game() {
    let whole = marble();
    whole.write("autos", "auto\n".repeat(200));
    whole.typing("play --seed 8 --record game", whole.read("autos")).ok();
    for record in ["", "--record 'my game'", "--record=-x"] {
        let marble = marble();
        let left = marble.typing(&format!("play --seed 8 {record}"), "auto\nquit\n").ends(0, &[]);
        let input = format!("<'{}'", whole.path("autos").display());
        let ended = marble.run_printed(&left.err, "To go on with this game:", &input).ends(0, &[]);
        assert!(!ended.err.contains("To go on"));
        let file = record.get(9..).unwrap_or("").replace("-x", "./-x");
        assert_eq!(marble.run(&format!("replay {file}")).ok(), whole.run("replay game").ok());
    }
}

#[test]
fn any_kept_game_can_be_resumed_replayed_or_reviewed_by_its_number() {
    let (marble, autos) = (marble(), "auto\n".repeat(200));
    assert!(marble.run("games").ok().contains("No game is kept yet"));
    marble.typing("play --seed 8 --goal 40", "auto\n").ok();
    marble.typing("play --seed 9 --goal 40 --seats human,random,random,bluffer", &autos).ok();
    let listed = marble.run("games").ok();
    let rows: Vec<_> =
        listed.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert!(rows[1].starts_with("2 just now bluffer, random "), "{listed}");
    assert!(rows[2].starts_with("1 just now greedy left in round"), "{listed}");

    assert!(marble.run("replay 1").ok().contains("the game is not finished"));
    marble
        .typing("play --resume 1", "quit\n")
        .ends(0, &["To go on with this game: marble play --resume 1"]);
    marble.typing("play --resume 1", &autos).ok();
    assert_eq!(marble.run("replay 1 --json").json()["finished"], true);
    assert!(marble.run("review 1").ok().contains("Review of game 1 for Anny\nYou made"));
    marble.run("replay 3").ends(1, &["no file or kept game 3", "marble games"]);
    marble.run("review 1 --game-number 2").ends(2, &["has no game 2"]);

    marble.run("--seed 1 --record 1").ok();
    marble.run("review 1").ends(2, &["no person played", "--as"]);
}

#[test]
fn results_outlast_the_records_and_count_each_game_once() {
    let (marble, mut won) = (marble(), 0);
    for seed in 0..23 {
        let seats =
            if seed < 22 { "human,random,random,random" } else { "greedy,human,greedy,greedy" };
        marble
            .typing(&format!("play --seed {seed} --goal 21 --seats {seats}"), "auto\n".repeat(200))
            .ok();
        won += u32::from(seed < 22 && marble.run("replay --json").json()["winner"] == 0);
        if seed == 0 {
            marble.write("first", fs::read(folder(&marble).join("000001.jsonl")).unwrap());
        }
    }
    // As if a crash had come between storing the first record's results and removing it.
    fs::copy(marble.path("first"), folder(&marble).join("000001.jsonl")).unwrap();
    let listed = marble.run("games").ok();
    let results: Vec<_> = listed.lines().filter(|row| row.starts_with("You")).collect();
    assert_eq!(results[0], format!("You     random   won {won} of 22"), "{listed}");
    assert!(
        results[1].starts_with("You     greedy   won") && results[1].ends_with(" of 1"),
        "{listed}"
    );
}

#[test]
fn a_review_of_an_unfinished_game_keeps_people_s_secrets_apart() {
    let marble = marble();
    marble.typing("play --seed 8 --seats human,human,greedy,greedy", "\nauto\n".repeat(4)).ok();
    marble.run("review").ends(2, &["not over", "--as"]);
    assert!(!marble.run("review --as Beth").ok().contains("for Anny"));
}
