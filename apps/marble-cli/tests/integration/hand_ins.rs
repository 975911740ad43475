//! Hand-ins as students pack them.
#![cfg(unix)]

use crate::league::{SOUND, bot, row};
use serde_json::Value;
use std::io::{Cursor, Write};
use tabletop_checks::sandbox::Sandbox;

pub(crate) const FLAGS: &str = "--no-sandbox --with random,greedy --games 16 --seed 1 --json";

pub(crate) type Files<'a> = &'a [(&'a str, &'a [u8])];

pub(crate) fn marble() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_marble"))
}

pub(crate) fn script() -> Vec<u8> {
    format!("#!/bin/sh\n{SOUND}").into()
}

pub(crate) fn zip(files: Files) -> Vec<u8> {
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

pub(crate) fn tar_gz(files: Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    files.iter().for_each(|(name, content)| {
        tar.append(&tar_header(name, content.len() as u64), *content).unwrap()
    });
    gzip(&tar.into_inner().unwrap())
}

/// The labels of those who played, and of those who did not with the cause.
pub(crate) fn outcome(standings: &Value) -> Vec<String> {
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

#[test]
fn a_students_own_archive_is_one_entry() {
    let marble = marble();
    marble.write(
        "mine.tgz",
        tar_gz(&[("bot.sh", b"#!/bin/sh\n. lib/moves"), ("lib/moves", SOUND.as_bytes())]),
    );
    let told = marble.run("league mine.tgz --check").ok();
    assert_eq!(told, "ok      mine played 8 games, with mine.tgz/bot.sh.\n");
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
        ("up.zip", zip(&[("../../../outside.sh", script)]), "leads outside its archive"),
        ("root.tgz", tar_gz(&[(&outside, script)]), "leads outside its archive"),
        ("huge.tgz", gzip(tar_header("bot.sh", 1 << 40).as_bytes()), "more than 200 MB"),
        ("long.zip", zip(&[(&"a/b".repeat(40), script)]), "more than 32 deep"),
        ("deep.zip", deep, "more than 3 deep"),
        ("cut.zip", zip(&[("bot.sh", script)])[..40].to_vec(), "cannot be unpacked"),
        ("link.tgz", through_a_link, "ok      link"),
    ];
    cases.iter().for_each(|(name, content, _)| marble.write(&format!("bots/{name}"), content));
    let told = marble.run("league bots --check --no-sandbox").ends(1, &["6 of 7 failed"]).out;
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

#[test]
fn names_and_links_are_read_as_each_system_packs_them() {
    let (marble, script) = (marble(), &*script());
    let reads = |file: &str| format!("#!/bin/sh\ncat '{file}' >/dev/null || exit 1\n{SOUND}");
    let decomposed = zip(&[
        ("bot.sh", reads("strat\u{e9}gie.json").as_bytes()),
        ("strate\u{301}gie.json", b"1"),
    ]);
    let mut link = tar_header("same.txt", 0);
    link.set_entry_type(tar::EntryType::Link);
    link.set_link_name("plan.txt").unwrap();
    link.set_cksum();
    let mut linked = tar::Builder::new(Vec::new());
    let bot = reads("same.txt");
    linked.append(&tar_header("bot.sh", bot.len() as u64), bot.as_bytes()).unwrap();
    linked.append(&tar_header("plan.txt", 1), &b"1"[..]).unwrap();
    linked.append(&link, &b""[..]).unwrap();
    let packages = Vec::from_iter((0..21_000).map(|number| format!(".venv/lib/{number}.py")));
    let packages = packages.iter().map(|name| (&**name, &b""[..])).chain([("bot.sh", script)]);
    marble.write("bots/accent.zip", decomposed);
    marble.write("bots/linked.tar", linked.into_inner().unwrap());
    marble.write("bots/renamed.tar-1.gz", tar_gz(&[("bot.sh", script)]));
    marble.write("bots/venv.zip", zip(&Vec::from_iter(packages)));
    marble.write("bots/winrar.rar", b"Rar!\x1a\x07\x00 and the rest");
    let told = marble.run("league bots --check --no-sandbox").ends(1, &["1 of 5 failed"]).out;
    assert!(
        told.contains("it is a .rar file, so use zip") && told.contains(".venv was left out"),
        "{told}"
    );

    // Windows in China writes GBK, and does not say so.
    let names: [(&str, &[u8]); 2] =
        [("AAAAAA", b"\xd5\xc5\xce\xb0\xc3\xf7"), ("BBBBBB", b"\xc0\xee\xd0\xa1\xc1\xfa")];
    let mut export = zip(&[("AAAAAA/bot.sh", script), ("BBBBBB/bot.sh", script)]);
    for at in 0..export.len() {
        if let Some((_, name)) =
            names.iter().find(|(mark, _)| export[at..].starts_with(mark.as_bytes()))
        {
            export[at..at + name.len()].copy_from_slice(name);
        }
    }
    marble.write("export.zip", export);
    assert_eq!(
        outcome(&marble.run(&format!("league export.zip {FLAGS} --out out")).json()),
        ["张伟明", "李小龙"]
    );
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
    fn an_export_becomes_marks_and_feedback_and_takes_a_late_hand_in() {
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
        let flags = "--bot-start-timeout 5";
        // Python is that of a virtual environment, which lies beside the export.
        let league = format!(
            "python3 -m venv --without-pip . && PATH=$PWD/bin:$PATH \"$0\" league export.zip {flags} {} --out results",
            FLAGS.replace("--no-", "--")
        );
        let told = outcome(&marble.run_script(&league).json());
        assert_eq!(told[..4], ["Ada", "Bo", "Cy", "Di"]);
        let checked =
            marble.run(&format!("league export.zip --check {flags}")).ends(1, &["3 of 7"]).out;
        for (told, (student, cause, words)) in told[4..].iter().zip([
            ("Ed", "error: illegal start", "int slot = 1 +;"),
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

        let marks = crate::marks::sheet(&marble, "results");
        marble.write("late/Ed_5_assignsubmission_file/Bot.java", &java);
        marble
            .run("league late --with random,greedy --out results --update")
            .ends(0, &["Changed: Ed."]);
        let updated = crate::marks::sheet(&marble, "results");
        assert!(
            marks["Ed"]["mark"] == "0"
                && updated["Ed"]["mark"] == marks["Cy"]["mark"]
                && marks["Cy"]["mark"] != "0"
        );
        assert!(
            marks.iter().all(|(name, row)| name == "Ed" || updated[name]["mark"] == row["mark"])
        );
    }
}
