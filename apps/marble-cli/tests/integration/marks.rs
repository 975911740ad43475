//! Marks, and the files that go back to a course site.
#![cfg(unix)]

use crate::hand_ins::{FLAGS, Files, marble, script, zip};
use crate::league::{bot, class, row};
use std::collections::{BTreeMap, BTreeSet};
use tabletop_checks::sandbox::Sandbox;

/// The rows of `marks.csv`, by name.
pub(crate) fn sheet(marble: &Sandbox, folder: &str) -> BTreeMap<String, BTreeMap<String, String>> {
    let rows = csv::Reader::from_path(marble.path(&format!("{folder}/marks.csv"))).unwrap();
    let rows = rows.into_deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    rows.map(|row| (row["name"].clone(), row)).collect()
}

pub(crate) fn pages(marble: &Sandbox) -> BTreeMap<String, String> {
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(marble.path("out/feedback.zip")).unwrap())
            .unwrap();
    let page = |at| {
        let file = zip.by_index(at).ok()?;
        Some((file.name().into(), std::io::read_to_string(file).unwrap()))
    };
    (0..).map_while(page).collect()
}

fn league_of(files: Files) -> Sandbox {
    let marble = marble();
    marble.write("export.zip", zip(files));
    marble.run(&format!("league export.zip {FLAGS} --out out")).ok();
    marble
}

#[test]
fn a_mark_is_the_mean_of_the_rates_and_does_not_depend_on_the_class() {
    let (large, small) = (class(&[("other", &bot("")), ("crash", "exit 3")]), class(&[]));
    let run = |marble: &Sandbox, more| {
        marble.run(&format!(
            "league bots --no-sandbox --seed 1 --with random,greedy --games 100 --out out {more}"
        ))
    };
    let (standings, printed) = (run(&large, "--json").json(), run(&small, "").ok());
    assert!(printed.find("Mark ").unwrap() < printed.find("Rating").unwrap(), "{printed}");
    let (rows, others) = (sheet(&large, "out"), sheet(&small, "out"));
    assert_eq!(Vec::from_iter(rows.keys()), ["'=Al", "<Bo>", "Zoë, C", "crash", "other"]);
    let number = |name: &str, column: &str| rows[name][column].parse::<f64>().unwrap();
    let rates =
        ["random", "careless", "greedy"].map(|bot| number("<Bo>", &format!("against_{bot}")));
    assert!((number("<Bo>", "mark") - rates.iter().sum::<f64>() / 3.0).abs() <= 1.0, "{rows:?}");
    for own in [&rows["'=Al"], &rows["other"], &others["<Bo>"]] {
        assert_eq!((&own["mark"], &*own["status"]), (&rows["<Bo>"]["mark"], "Marked."));
    }
    assert_eq!(row(&standings, "other")["mark"].as_f64(), Some(number("other", "mark")));
    assert!(row(&standings, "greedy")["mark"].is_null() && row(&standings, "crash")["mark"] == 0);
    assert!(rows["crash"]["status"].contains("exit status: 3"));
    assert_eq!([&rows["<Bo>"]["same_as"], &rows["other"]["same_as"]], ["'=Al; Zoë, C", ""]);
    let report = large.read("out/report.html");
    assert!(report.find("<h2>Marks").unwrap() < report.find("<h2>Ratings").unwrap());
}

#[test]
fn a_bot_that_crashes_too_often_for_the_class_still_has_its_wins_counted() {
    let marble = class(&[("half", &bot(r#"case $line in *[0-6]',"rules"'*) exit 3;; esac"#))]);
    let standings = marble
        .run("league bots --no-sandbox --seed 1 --with random --games 200 --json --out out")
        .json();
    let half = row(&standings, "half");
    assert!(half["withdrawn"] == true && half["mark"] != 0, "{half}");
    assert!(half["status"].as_str().unwrap().starts_with("Marked. It forfeited"), "{half}");
}

#[test]
fn no_entry_meets_a_deal_twice() {
    let marble = class(&[(
        "remembers",
        &bot(r#"case $line in '{"start"'*) echo "$line" >>$notes/starts;; esac"#),
    )]);
    // The trials have this seed too.
    marble.run("league bots --no-sandbox --seed 1 --with random,greedy --games 64 --out out").ok();
    let starts = marble.read("starts");
    let starts =
        Vec::from_iter(starts.lines().map(|line| line.parse::<serde_json::Value>().unwrap()));
    // A deal that came again from another seat would give a seed that is here already.
    let games =
        (1..=200).chain((1..=4).flat_map(|range| (0..50).map(move |game| (range << 32) + game)));
    let mut met = BTreeMap::new();
    for game in games {
        let mut table = marble_core::Table::numbered(marble_core::MarbleMaster::default(), 1, game);
        let mut seeds = [Seed(0); 4];
        table.start(&mut seeds).unwrap();
        met.extend(seeds.map(|Seed(seed)| (u64::from(seed), game)));
    }
    let deals = BTreeSet::from_iter(
        starts.iter().map(|start| met[&start["start"]["bot_seed"].as_u64().unwrap()]),
    );
    assert!(
        starts.len() > 8 + 64 + 60 && deals.len() == starts.len(),
        "{} of {}",
        deals.len(),
        starts.len()
    );
}

/// It takes its seat's `bot_seed`.
#[derive(Clone, Copy)]
struct Seed(u32);

impl marble_core::Decider<marble_core::MarbleMaster> for Seed {
    fn start(
        &mut self,
        _: marble_core::Seat,
        _: &marble_core::Rules,
        random: &mut marble_core::Random,
    ) -> Result<(), marble_core::Stop> {
        self.0 = random.word();
        Ok(())
    }

    fn decide(
        &mut self,
        _: &marble_core::View,
        _: &mut marble_core::Random,
    ) -> Result<marble_core::Action, marble_core::Stop> {
        Err(marble_core::Stop::NoMove)
    }
}

#[test]
fn moodle_gets_a_worksheet_and_a_folder_for_each_student() {
    let packed = zip(&[("src/play.sh", &script())]);
    let marble = league_of(&[
        ("Ada King_4100_assignsubmission_file/bot.sh", &script()),
        ("Zoë Li_4101_assignsubmission_file_/handin.zip", &packed),
        ("Max Roe_4102_assignsubmission_file_essay.docx", b""),
    ]);
    let rows = sheet(&marble, "out");
    let cells =
        |name: &str| ["id", "program", "same_as", "Identifier"].map(|column| &*rows[name][column]);
    assert_eq!(cells("Ada King"), ["4100", "bot.sh", "Zoë Li", "Participant 4100"]);
    assert_eq!(cells("Zoë Li"), ["4101", "handin.zip/src/play.sh", "Ada King", "Participant 4101"]);
    assert!(rows.values().all(|row| row["Grade"] == row["mark"]) && rows["Max Roe"]["mark"] == "0");
    let pages = pages(&marble);
    assert_eq!(
        Vec::from_iter(pages.keys()),
        [
            "Ada King_4100_assignsubmission_file/feedback.html",
            "Max Roe_4102_assignsubmission_file_feedback.html",
            "Zoë Li_4101_assignsubmission_file_/feedback.html",
        ]
    );
    assert!(pages.iter().all(|(name, page)| {
        page.contains(&format!("feedback for {}<", name.split('_').next().unwrap()))
    }));
}

#[test]
fn each_site_gets_its_own_ids_back() {
    let canvas = league_of(&[
        ("kingada_4337541_543_bot.sh", &script()),
        ("roemax_LATE_653000012100_544_a_b.sh", &script()),
    ]);
    assert_eq!(
        Vec::from_iter(sheet(&canvas, "out").values().map(|row| &row["id"])),
        ["4337541", "'653000012100"]
    );
    assert_eq!(
        Vec::from_iter(pages(&canvas).keys()),
        ["kingada_4337541_543_feedback.html", "roemax_LATE_653000012100_544_feedback.html"]
    );
    let blackboard = league_of(&[
        ("Bots_s_007_attempt_2026-03-02-10-15-00_bot.sh", &script()),
        ("Bots_s_007_attempt_2026-03-02-10-15-00.txt", b"Name: Max Roe (s_007)\r\n"),
        ("Bots_s_008_attempt_2026-03-02-10-15-00_bot.sh", &script()),
        ("Bots_s_008_attempt_2026-03-02-10-15-00.txt", b"Name: Ada King (s_008)\r\n"),
    ]);
    assert_eq!(sheet(&blackboard, "out")["Max Roe (s_007)"]["id"], "s_007");
}

/// `.ci/run` runs this.
mod with_languages {
    use super::*;

    #[test]
    #[ignore = "it needs Python"]
    fn the_manuals_bots_are_marked_in_order_within_three_points() {
        let [starter, manual] = ["bot.py", "bots.md"]
            .map(|file| std::fs::read_to_string(format!("../../docs/{file}")).unwrap());
        let improvement = manual.split_once("```python\n").unwrap().1.split_once("```").unwrap().0;
        let first = "    if \"pick\" not in move:";
        let marble = marble();
        marble.write("bots/improved.py", starter.replace(first, &format!("{improvement}{first}")));
        marble.write(
            "bots/any.py",
            starter
                .replace(first, "    if True:")
                .replace("return [0, 1, 2, 3, 4, 5, 6]", "return random.sample(range(7), 7)"),
        );
        marble.write("bots/starter.py", starter);
        let standings =
            marble.run("league bots --no-sandbox --seed 1 --with bluffer --json --out out").json();
        let [any, starter, improved] = ["any", "starter", "improved"].map(|name| {
            ["mark_low", "mark", "mark_high"]
                .map(|key| row(&standings, name)[key].as_i64().unwrap())
        });
        assert!(any[2] < starter[0] && starter[1] < improved[0], "{standings}");
        assert!(
            [any, starter, improved]
                .iter()
                .all(|[low, mark, high]| mark - low <= 3 && high - mark <= 3)
        );
    }
}
