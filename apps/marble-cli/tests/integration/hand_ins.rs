//! Hand-ins as course sites export them, and as students make them.
#![cfg(unix)]

use crate::league::{SOUND, bot, row};
use serde_json::Value;
use std::io::{Cursor, Write};
use tabletop_checks::sandbox::Sandbox;

const FLAGS: &str = "--with random,greedy --games 16 --seed 1 --json";

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn marble() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_marble"))
}

fn script() -> Vec<u8> {
    format!("#!/bin/sh\n{SOUND}").into()
}

fn zip(files: Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(content).unwrap();
    packed.finish().unwrap()
}

/// Its names and sizes are not checked, as they would be by a careful program.
fn tar_header(name: &str, size: u64) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_size(size);
    header.set_cksum();
    header
}

fn tar_gz(files: Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    files.iter().for_each(|(name, content)| {
        tar.append(&tar_header(name, content.len() as u64), *content).unwrap()
    });
    gzip(&tar.into_inner().unwrap())
}

/// The labels of those who played, and of those who did not with the cause.
fn outcome(standings: &Value) -> Vec<String> {
    let rows = standings["standings"].as_array().unwrap().iter();
    let told = |row: &Value| {
        let fault = row["faults"][0].as_str().map(|fault| format!(": {fault}")).unwrap_or_default();
        format!("{}{fault}", row["label"].as_str().unwrap())
    };
    let mut told: Vec<_> =
        rows.map(told).filter(|told| told != "random" && told != "greedy").collect();
    told.sort();
    told
}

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
            "Sam Poe: could not be run, as it has several programs: a.sh, b.sh; call one main, or add a command.txt",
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

#[test]
fn a_students_own_archive_is_one_entry() {
    let marble = marble();
    marble.write(
        "mine.tgz",
        tar_gz(&[("bot.sh", b"#!/bin/sh\n. lib/moves"), ("lib/moves", SOUND.as_bytes())]),
    );
    assert_eq!(marble.run("league mine.tgz --check").ok(), "ok      mine played 8 games.\n");
}

#[test]
fn an_archive_cannot_leave_its_folder_or_pass_the_limits() {
    let (marble, script) = (marble(), &*script());
    let outside = marble.path("outside.sh").display().to_string();
    let mut link = tar_header("link", 0);
    link.set_entry_type(tar::EntryType::Symlink);
    link.set_link_name(marble.path("")).unwrap();
    link.set_cksum();
    let through_a_link = [gzip(link.as_bytes()), tar_gz(&[("link/outside.sh", script)])].concat();
    let deep = (0..4).fold(script.to_vec(), |inner, depth| {
        zip(&[(if depth == 0 { "bot.sh" } else { "a.zip" }, &inner)])
    });
    let cases = [
        ("up.zip", zip(&[("../../../outside.sh", script)]), "leads outside it"),
        ("root.tgz", tar_gz(&[(&outside, script)]), "leads outside it"),
        ("huge.tgz", gzip(tar_header("bot.sh", 1 << 40).as_bytes()), "more than 200 MB"),
        ("long.zip", zip(&[(&"a/b".repeat(40), script)]), "more than 32 deep"),
        ("deep.zip", deep, "more than 3 deep"),
        ("cut.zip", zip(&[("bot.sh", script)])[..40].to_vec(), "cannot be unpacked"),
        ("link.tgz", through_a_link, "ok      link"),
    ];
    cases.iter().for_each(|(name, content, _)| marble.write(&format!("bots/{name}"), content));
    let told = marble.run("league bots --check").ends(1, &["6 of 7 failed"]).out;
    for (name, _, why) in cases {
        let line =
            told.lines().find(|line| line[8..].starts_with(&name[..name.len() - 4])).unwrap();
        assert!(line.contains(why), "{line}");
    }
    assert_eq!(marble.files(), ["bots"]);
    marble.run("league bots/huge.tgz --check").ends(1, &["cannot unpack", "more than 1 GB"]);
}

#[test]
fn what_was_handed_in_is_what_counts() {
    let marble = marble();
    let writes = format!("#!/bin/sh\ngrep -q 1 weights.json || exit 1\necho $$ >cache.py\n{SOUND}");
    for folder in ["bots/ash/", "bots/", "class/kim/"] {
        marble.write(&format!("{folder}play.sh"), &writes);
        marble.write(&format!("{folder}weights.json"), "[1]");
    }
    marble.write("class/lee.sh", "sh inner.sh");
    marble.write("class/inner.sh", bot(""));
    marble.write("class/roster.csv", "Kim,sh -c 'cd kim && sh play.sh'\nLee,env A=1 sh lee.sh");
    for (entries, file) in [
        ("bots", "bots/ash/weights.json"),
        ("bots", "bots/weights.json"),
        ("class/roster.csv", "class/kim/weights.json"),
        ("class/roster.csv", "class/inner.sh"),
    ] {
        let league = format!("league {entries} {FLAGS} --out out-{}", file.replace('/', "-"));
        let first = marble.run(&league).json();
        assert!(first["games"] == 16 && marble.run(&league).json() == first, "{first}");
        marble.write(file, marble.read(file) + "\n");
        marble.run(&league).ends(1, &["has changed: see", file.rsplit('/').next().unwrap()]);
    }
    assert!(!marble.path("bots/cache.py").exists() && !marble.path("bots/ash/cache.py").exists());
}

/// `.ci/run` runs these.
mod with_languages {
    use super::*;

    fn starter(file: &str) -> String {
        std::fs::read_to_string(format!("../../docs/{file}")).unwrap()
    }

    #[test]
    #[ignore = "it needs Python"]
    fn no_entry_affects_another_and_sets_have_one_order() {
        let marble = marble();
        let from_a_set = starter("bot.py").replace(
            "random.shuffle(legal)",
            "legal = [json.loads(it) for it in set(map(json.dumps, legal))]",
        );
        marble.write("bots/ash.py", from_a_set);
        marble.write("bots/kim.py", "from shared import main\nmain()");
        marble
            .write("bots/shared.py", "def main():\n    import lib.starter\n    lib.starter.main()");
        marble.write(
            "bots/lib/starter.py",
            starter("bot.py").replace("sys.stdin", "getattr(sys, 'std' + 'in')"),
        );
        marble.write("bots/random.py", "raise SystemExit('a classmate was imported')");
        let standings = marble.run(&format!("league bots {FLAGS} --out a")).json();
        assert!(
            row(&standings, "ash")["games"] == 16 && row(&standings, "kim")["games"] == 16,
            "{standings}"
        );
        assert_eq!(marble.run(&format!("league bots {FLAGS} --out b")).json(), standings);
    }

    #[cfg(target_os = "linux")]
    #[test]
    #[ignore = "it needs Python, a JDK, Node.js and Landlock"]
    fn an_export_becomes_feedback_in_one_command() {
        let (python, java) = (starter("bot.py"), starter("Bot.java"));
        let main = "package uni.app; import uni.bot.Plan; // class Old { void main(\n\
                    public class Main { public static void main(String[] a) throws Exception { Plan.run(a); } }";
        let plan = format!(
            "package uni.bot;\n{}",
            java.replace("class Bot", "class Plan")
                .replace("Bot.", "Plan.")
                .replace("void main", "void run")
        );
        let maven = tar_gz(&[
            ("p/mvnw", b"#!/bin/sh"),
            ("p/src/main/java/uni/app/Main.java", main.as_bytes()),
            ("p/src/main/java/uni/bot/Plan.java", plan.as_bytes()),
            ("p/src/test/java/PlanTest.java", b"import org.junit.Test; class PlanTest {}"),
        ]);
        let project = zip(&[
            ("player.py", b"from helpers import main\nmain()"),
            ("helpers.py", python.split("if __name__").next().unwrap().as_bytes()),
            ("test_player.py", b"import player"),
        ]);
        let node = "require('readline').createInterface({input: process.stdin}).on('line', (line) => {
            const {decide} = JSON.parse(line); if (decide) console.log(JSON.stringify(decide.legal[0])); });";
        let (notepad, wrong) = (
            format!("\u{feff}// Zoë\n{java}").replace('\n', "\r\n"),
            java.replace("int slot =", "int slot = 1 +;"),
        );
        let (crashes, silent) =
            (python.replace("[slot]", "[slot + 7]"), "import sys\nsys.stdin.read()");
        let marble = marble();
        marble.write(
            "export.zip",
            zip(&[
                ("Ada_1_assignsubmission_file/project.zip", &project),
                ("Bo_2_assignsubmission_file/maven.tar.gz", &maven),
                ("Cy_3_assignsubmission_file/My Bot (1).java", notepad.as_bytes()),
                ("Di_4_assignsubmission_file/bot.js", node.as_bytes()),
                ("Ed_5_assignsubmission_file/Bot.java", wrong.as_bytes()),
                ("Flo_6_assignsubmission_file/bot.py", crashes.as_bytes()),
                ("Gus_7_assignsubmission_file/bot.py", silent.as_bytes()),
            ]),
        );
        let flags = "--sandbox --bot-start-timeout 5";
        // Python is that of a virtual environment, which lies beside the export.
        let league = format!(
            "python3 -m venv --without-pip . && PATH=$PWD/bin:$PATH \"$0\" league export.zip {flags} {FLAGS} --out results"
        );
        let told = outcome(&marble.run_script(&league).json());
        assert_eq!(told[..4], ["Ada", "Bo", "Cy", "Di"]);
        let checked =
            marble.run(&format!("league export.zip --check {flags}")).ends(1, &["3 of 7"]).out;
        for (told, (student, cause, words)) in told[4..].iter().zip([
            ("Ed", "did not compile: Bot.java:24: error: illegal start", "int slot = 1 +;"),
            ("Flo", "IndexError: list index out of range", "bot.py"),
            ("Gus", "flush the output", "flush"),
        ]) {
            let page = marble.read(&format!("results/entries/{student}/index.html"));
            for text in [&page, &checked] {
                assert!(
                    told.contains(cause) && text.contains(cause) && text.contains(words),
                    "{told}\n{text}"
                );
            }
        }
        assert!(marble.read("results/entries/Bo/index.html").contains("Games that you lost"));
    }
}
