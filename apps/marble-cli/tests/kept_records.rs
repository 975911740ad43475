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
    assert_eq!(marble.typing("play --no-record", "auto\n").err, "");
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
