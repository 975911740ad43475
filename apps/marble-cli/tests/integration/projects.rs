//! Which program of a student's project runs. `.ci/run` runs these.
#![cfg(target_os = "linux")]

use crate::hand_ins::{marble, zip};

type Project<'a> = (&'a str, &'a [(&'a str, &'a str)], &'a [&'a str]);

fn starter(file: &str) -> String {
    std::fs::read_to_string(format!("../../docs/{file}")).unwrap()
}

/// The starter in a package, with a statement that it runs first.
fn java(package: &str, first: &str) -> String {
    let main = "throws IOException {";
    package.to_owned() + &starter("Bot.java").replace(main, &format!("throws Exception {{ {first}"))
}

fn pack(files: &[(&str, &str)]) -> Vec<u8> {
    zip(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_bytes()))))
}

/// Each project must be told the same words in its student's check and in its teacher's run.
fn assert_told(projects: &[Project]) {
    let marble = marble();
    for (name, files, _) in projects {
        marble.write(&format!("export/{name}_1_assignsubmission_file/{name}.zip"), pack(files));
    }
    marble.run("league export --games 8 --out out --with random,careless,greedy").ok();
    let trials: Vec<serde_json::Value> =
        serde_json::from_str(&marble.read("out/trials.json")).unwrap();
    let report = marble.read("out/report.html");
    for (name, _, words) in projects {
        let own = format!("export/{name}_1_assignsubmission_file/{name}.zip");
        let checked = marble.run(&format!("league {own} --check")).out;
        let trial =
            trials.iter().find(|trial| trial["name"].as_str().unwrap().starts_with(name)).unwrap();
        assert_eq!(checked.starts_with("ok"), trial["withdrawn"] == false, "{checked}{trial}");
        let page = marble.read(&format!("out/entries/{name}/index.html"));
        for text in [&checked, &report, &page] {
            let text = text.replace("<code>", "").replace("</code>", "");
            assert!(
                text.contains(trial["program"].as_str().unwrap_or("o program")),
                "{trial}\n{text}"
            );
            words[1..].iter().for_each(|word| assert!(text.contains(word), "no {word} in {text}"));
        }
        assert!(checked.starts_with(words[0]), "{checked}");
    }
}

#[test]
#[ignore = "it needs a JDK and Landlock"]
fn a_java_project_runs_as_in_its_editor() {
    let plan = |version| format!("class Plan {{ static int version() {{ return {version}; }} }}");
    let hello = "public class Main { public static void main(String[] a) { System.out.println(\"Hello\"); } }";
    assert_told(&[
        (
            "Ada",
            &[
                ("src/Bot.java", &java("", "if (Plan.version() != 2) return;")),
                ("src/Plan.java", &plan(2)),
                ("versions/v1/Plan.java", &plan(1)),
            ],
            &["ok", "Ada.zip/src/Bot.java"],
        ),
        (
            "Bo",
            &[("src/Main.java", hello), ("src/Bot.java", &java("", ""))],
            &["ok", "src/Bot.java"],
        ),
        (
            "Cy",
            &[
                ("src/module-info.java", "module bot { requires org.junit.jupiter.api; }"),
                ("src/ai/Bot.java", &java("package ai;", "new Second();")),
                ("src/ai/Helpers.java", "package ai; class Helpers {} class Second {}"),
                (
                    "src/ai/BotTest.java",
                    "package ai; import org.junit.jupiter.api.Test; class BotTest {}",
                ),
            ],
            &["ok", "src/ai/Bot.java"],
        ),
        (
            "Di",
            &[
                ("p/pom.xml", "<project/>"),
                (
                    "p/src/main/java/ai/Bot.java",
                    &java("package ai;", "Bot.class.getResourceAsStream(\"/weights.txt\").read();"),
                ),
                ("p/src/main/resources/weights.txt", "1"),
            ],
            &["ok", "ai/Bot.java"],
        ),
        (
            "Ed",
            &[
                (
                    "p/src/ai/Bot.java",
                    &java("package ai;", "new java.io.FileReader(\"src/ai/opening.txt\").close();"),
                ),
                ("p/src/ai/opening.txt", "1"),
            ],
            &["ok", "ai/Bot.java"],
        ),
        (
            "Hal",
            &[
                ("app/src/main/java/Bot.java", &java("", "core.Weights.load();")),
                (
                    "core/src/main/java/core/Weights.java",
                    "package core; public class Weights { public static void load() throws Exception { Weights.class.getResource(\"/w.txt\").openStream(); } }",
                ),
                ("core/src/main/resources/w.txt", "1"),
            ],
            &["ok", "app/src/main/java/Bot.java"],
        ),
        (
            "Flo",
            &[
                ("pom.xml", "<project/>"),
                ("src/main/java/Bot.java", &java("import com.google.gson.Gson;", "")),
            ],
            &["FAILED", "package com.google.gson does not exist", "hand in any library too"],
        ),
        (
            "Gus",
            &[("bot.jar", "PK\x05\x06\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")],
            &["FAILED", "java -jar ./bot.jar", "command.txt"],
        ),
    ]);
}

#[test]
#[ignore = "it needs Python and Landlock"]
fn of_several_scripts_the_one_that_plays_is_run_and_the_others_are_named() {
    let bot = &*starter("bot.py");
    let (better, with_odds) = (format!("{bot}# better"), format!("import odds\n{bot}"));
    let by_hand = "print('Which slot?')\nprint(input())";
    assert_told(&[
        (
            "Ada",
            &[("bot.py", bot), ("bot_v2_FINAL.py", &better)],
            &["ok", "bot_v2_FINAL.py plays too"],
        ),
        (
            "Bo",
            &[("bot.py", "1 / 0"), ("bot_v2_FINAL.py", bot)],
            &["ok", "bot_v2_FINAL.py", "bot.py was tried too"],
        ),
        ("Cy", &[("smartest.py", &with_odds), ("odds.py", "")], &["ok", "smartest.py"]),
        (
            "Di",
            &[("mybot/__main__.py", &format!("from . import odds\n{bot}")), ("mybot/odds.py", "")],
            &["ok", "mybot/__main__.py"],
        ),
        (
            "Ed",
            &[("bot.py", &with_odds), ("odds.py", ""), ("play_by_hand.py", by_hand)],
            &["ok", "Ed.zip/bot.py"],
        ),
        (
            "Flo",
            &[("bot.py", &format!("import multiprocessing\nmultiprocessing.Pool(2)\n{bot}"))],
            &["FAILED", "It ran in the sandbox"],
        ),
        (
            "Gus",
            &[(
                "bot.py",
                &format!(
                    "import resource as r\nr.setrlimit(r.RLIMIT_STACK, (64 << 20, r.getrlimit(r.RLIMIT_STACK)[1]))\n{bot}"
                ),
            )],
            &["ok"],
        ),
    ]);
}

#[test]
#[ignore = "it needs Python and Landlock"]
fn a_script_beside_an_archive_does_not_hide_it() {
    let marble = marble();
    marble.write("export/Ada_1_assignsubmission_file/plot_results.py", "print('a chart')");
    marble.write(
        "export/Ada_1_assignsubmission_file/bot.zip",
        pack(&[("bot.py", &starter("bot.py"))]),
    );
    let told = marble.run("league export --check").ok();
    assert!(told.starts_with("ok      Ada played 8 games, with bot.zip/bot.py."), "{told}");
}
