//! Whose hand-in each file of an export is.
#![cfg(unix)]

use crate::hand_ins::{FLAGS, Files, marble, outcome, script, tar_gz, zip};
use crate::league::{SOUND, row};
use serde_json::Value;

/// It must be the same from an archive and from a folder, and for a folder inside the archive.
fn league_of(files: Files) -> Value {
    let marble = marble();
    files.iter().for_each(|(name, content)| marble.write(&format!("export/{name}"), content));
    let wrapped: Vec<_> = files.iter().map(|(name, _)| format!("./Week 9/{name}")).collect();
    marble.write("export.zip", zip(files));
    marble.write(
        "wrapped.ZIP",
        zip(&wrapped.iter().zip(files).map(|(name, file)| (&**name, file.1)).collect::<Vec<_>>()),
    );
    let listing = || marble.run_script("ls -lR export").ok();
    let before = listing();
    let standings = marble.run(&format!("league export {FLAGS} --out a")).json();
    assert_eq!(marble.run(&format!("league export.zip {FLAGS} --out b")).json(), standings);
    assert_eq!(marble.run(&format!("league wrapped.ZIP {FLAGS} --out b")).json(), standings);
    assert_eq!(listing(), before);
    standings
}

#[test]
fn moodle_has_a_folder_for_each_student() {
    let script = &*script();
    let nested = zip(&[
        ("a/b.tar.gz", &tar_gz(&[("c/play", script), ("c/.play.swp", script)])),
        ("__MACOSX/._b", script),
    ]);
    let standings = league_of(&[
        ("Ada King_4100_assignsubmission_file/bot.sh", script),
        ("Ada King_4100_assignsubmission_onlinetext/onlinetext.html", b"Hello"),
        ("Zoë Li_4101_assignsubmission_file_/handin.zip", &nested),
        ("Kim Lee_4102_assignsubmission_file/handin/play.sh", script),
        ("Kim Lee_4102_assignsubmission_file/handin/play.sh~", b"#!/bin/false"),
        ("Kim Lee_4103_assignsubmission_file_main.sh", script),
        ("Max Roe_4104_assignsubmission_file/essay.docx", b""),
        ("Sam Poe_4105_assignsubmission_file/a.sh", script),
        ("Sam Poe_4105_assignsubmission_file/b.sh", script),
    ]);
    assert_eq!(
        outcome(&standings),
        [
            "Ada King",
            "Kim Lee (4102)",
            "Kim Lee (4103)",
            "Max Roe: could not be run, as it has no program and no command.txt, but only essay.docx",
            "Sam Poe",
            "Zoë Li",
        ]
    );
    assert_eq!(row(&standings, "Ada King_4100_assignsubmission_file")["label"], "Ada King");
}

#[test]
fn canvas_has_loose_files_with_numbers_added() {
    let standings = league_of(&[
        ("kingada_4337541_54310684_bot-1.sh", b"#!/bin/sh\n. ./moves.txt"),
        ("kingada_4337541_54310685_moves-2.txt", SOUND.as_bytes()),
        ("van_roemax_LATE_4337542_54310686_my_bot.zip", &zip(&[("bot\\play.sh", &script())])),
        ("poesam_4337543_text.html", b"Sorry"),
    ]);
    let told = outcome(&standings);
    assert!(
        told[0] == "kingada" && told[1].starts_with("poesam: could not") && told[2] == "van_roemax",
        "{told:?}"
    );
    assert_eq!(row(&standings, "kingada_4337541_54310684_bot-1")["games"], 16);
}

#[test]
fn blackboard_has_a_long_title_and_several_attempts() {
    let name = |rest: &str| format!("Week_9 Marble Master bot contest{}_{rest}", "!".repeat(70));
    let standings = league_of(&[
        (&name("a_king_attempt_2026-03-02-10-15-00_bot.sh"), &script()),
        (&name("mroe_attempt_2026-03-01-09-00-00_old.sh"), b"#!/bin/false"),
        (&name("mroe_attempt_2026-03-02-10-15-00_new.sh"), &script()),
        (
            &name("mroe_attempt_2026-03-02-10-15-00.txt"),
            b"Name: Max Roe (mroe)\r\nAssignment: Week 9",
        ),
    ]);
    assert_eq!(outcome(&standings), ["Max Roe (mroe)", "a_king"]);
}

/// What `--check` prints for an export.
fn check(files: Files, status: i32, words: &[&str]) -> String {
    let marble = marble();
    marble.write("export.zip", zip(files));
    marble.run("league export.zip --check --no-sandbox").ends(status, words).out
}

#[test]
fn names_that_only_look_like_a_sites_are_not_merged() {
    let names = [121, 122, 123].map(|id| format!("CS_101_6530000{id}_bot.sh"));
    let lower = names.clone().map(|name| name.to_lowercase());
    for names in [names, lower] {
        let script = &*script();
        let standings = league_of(&Vec::from_iter(names.iter().map(|name| (&**name, script))));
        assert_eq!(outcome(&standings), names.map(|name| name.replace(".sh", "")));
    }
}

#[test]
fn a_group_may_have_any_name() {
    let script = &*script();
    let standings = league_of(&[
        ("#1 Team_7_assignsubmission_file/bot.sh", script),
        (".NET fans_8_assignsubmission_file/bot.sh", script),
        ("Default group_assignsubmission_file/bot.sh", script),
    ]);
    assert_eq!(outcome(&standings), ["#1 Team", ".NET fans", "Default group"]);
}

#[test]
fn canvas_hides_names_and_renames_files_that_are_sent_again() {
    let layers =
        format!("#!/bin/sh\ngrep -q 1 layer-1.txt && grep -q 2 layer-2.txt || exit 1\n{SOUND}");
    let told = check(
        &[
            ("anon_aB3dE_9001_bot.sh", b"#!/bin/sh\n. ./plan.txt"),
            ("anon_aB3dE_9002_plan-3f2504e0-4f89-11d3-9a0c-0305e82c3301.txt", SOUND.as_bytes()),
            ("anon_Zz9yX_9003_bot.sh", layers.as_bytes()),
            ("anon_Zz9yX_9004_layer-1.txt", b"1"),
            ("anon_Zz9yX_9005_layer-2.txt", b"2"),
        ],
        0,
        &["a Canvas export with 2 students."],
    );
    assert!(
        told.contains("ok      anon (aB3dE)") && told.contains("ok      anon (Zz9yX)"),
        "{told}"
    );
}

#[test]
fn the_latest_attempt_with_a_program_counts_in_any_language() {
    let told = check(
        &[
            ("Week 9_dejong_poging_2026-03-01-09-00-00_bot.sh", &script()),
            ("Week 9_dejong_poging_2026-03-02-10-15-00_verslag.pdf", b"%PDF"),
            ("Week 9_visser_poging_2026-03-01-09-00-00_bot.sh", b"#!/bin/false"),
            ("Week 9_visser_poging_2026-03-02-09-00-00_bot.sh", &script()),
        ],
        0,
        &["a Blackboard export with 2 students."],
    );
    assert!(
        told.contains("that of 2026-03-01-09-00-00 counts, as it is the latest that has a program"),
        "{told}"
    );
}

#[test]
fn one_students_file_fails_only_that_student() {
    let (long, deep) = ("n".repeat(270), "d/".repeat(33));
    let told = check(
        &[
            (&format!("Ada_1_assignsubmission_file/{long}.sh"), &script()),
            (&format!("Bo_2_assignsubmission_file/{deep}bot.sh"), &script()),
            ("Cy_3_assignsubmission_file/../bot.sh", &script()),
            ("Di_4_assignsubmission_file/bot.sh", &script()),
            ("Ed_5_assignsubmission_file/bot.sh", &script()),
            ("Ed_5_assignsubmission_file_bot.sh", &script()),
            ("grades.xlsx", b""),
        ],
        1,
        &["a Moodle export with 5 students.", "Passed over grades.xlsx", "4 of 5 failed"],
    );
    for part in [
        "Ada could not be run, as nnn",
        "d/bot.sh cannot be read",
        "ok      Di",
        "another file has the same name",
    ] {
        assert!(told.contains(part), "{part} in {told}");
    }
}
