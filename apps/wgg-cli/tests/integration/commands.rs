//! `cards`, `sim`, `solve` and `rules`.

use tabletop_checks::data;
use tabletop_checks::sandbox::Sandbox;

fn wgg() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_wgg"))
}

#[test]
fn a_deck_is_made_from_nothing() {
    let wgg = wgg();
    wgg.write("mine", "");
    wgg.run("cards add Nike 'Goddess of Victory' 20 20 40 25 --cards mine")
        .ends(0, &["sum to 105"]);
    assert_eq!(wgg.run("--cards mine cards add Pan '' 70 10 10 10").ends(0, &[]).err, "");
    wgg.run("cards edit nike --fire 20 --name Níkē --cards mine").ok();
    assert_eq!(wgg.read("mine"), "Níkē|Goddess of Victory|20|20|40|20\nPan||70|10|10|10\n");
    assert_eq!(
        wgg.run("cards list VICT --cards mine").ok(),
        "Níkē – Goddess of Victory E:20 W:20 A:40 F:20 T:100\n"
    );
    wgg.run("cards check --cards mine").ends(0, &["too small"]);

    wgg.run("cards add 'A|B' '' 1 1 1 1 --cards mine").ends(1, &["cannot hold"]);
    wgg.run("cards add PAN '' 1 1 1 1 --cards mine").ends(1, &["two cards"]);
    wgg.run("cards add Ate '' 1 -1 1 1 --cards mine").ends(2, &["-1"]);
    wgg.run("cards edit Pan --cards mine").ends(2, &["--fire"]);
    wgg.run("cards remove Zeus --cards mine").ends(1, &["no card named \"Zeus\""]);
    wgg.run("cards remove NÍKĒ --cards mine").ok();
    assert_eq!(wgg.run("cards list --json --cards mine").json().as_array().unwrap().len(), 1);
}

#[test]
fn init_writes_the_starter_deck_but_over_nothing() {
    let wgg = wgg();
    wgg.run("cards init new").ok();
    assert_eq!(wgg.run("cards list --cards new").ok(), wgg.run("cards list").ok());
    wgg.run("cards init new").ends(1, &["exists already"]);
    wgg.run("cards init -").ends(2, &["needs a file"]);
    assert!(!wgg.path("GameCards.dat").exists() && !wgg.path("-").exists());
}

#[test]
fn reset_asks_for_force_after_an_edit_by_hand() {
    let wgg = wgg();
    let starter = wgg.run("cards list").ok();
    wgg.run("--seed 1 --seats random,random --save").ok();
    wgg.write("GameCards.dat", wgg.read("GameCards.dat").replacen("Sky|", "Sky|1", 1));
    wgg.run("cards reset").ends(1, &["edited by hand", "--force"]);
    wgg.run("cards reset --force").ok();
    assert_eq!(wgg.run("cards list").ok(), starter);
}

#[test]
fn sim_counts_cards_and_pillars_and_saves_nothing() {
    let wgg = wgg();
    let arguments =
        format!("sim --seed 1 --games 2000 --ties reroll --cards '{}'", data("sample.dat"));
    let report = wgg.run(&format!("{arguments} --json")).json();
    let sum = |values: Vec<&serde_json::Value>| {
        values.into_iter().map(|value| value.as_u64().unwrap()).sum::<u64>()
    };
    let cards = report["cards"].as_array().unwrap();
    assert_eq!(
        ["held", "wins"].map(|key| sum(cards.iter().map(|card| &card[key]).collect())),
        [12_000, 6_000]
    );
    assert_eq!(sum(report["decided_by"].as_object().unwrap().values().collect()), 2_000);

    let text = wgg.run(&arguments).ok();
    let command = text.lines().last().unwrap().trim().strip_prefix("wgg ").unwrap();
    assert_eq!(wgg.run(&format!("{command} --json")).json()["rounds"], report["longest"]["rounds"]);
    assert_eq!(wgg.files(), [""; 0]);
}

#[test]
fn sim_writes_the_rounds_of_a_game_with_card_names_as_text() {
    let wgg = wgg();
    wgg.write("deck", (0..6).map(|n| format!("=Zoë, {n}||60|0|0|0\n")).collect::<String>());
    wgg.run("sim --seed 1 --games 1 --cards deck --csv games --rounds-csv rounds").ok();
    let told = wgg.run("--seed 1 --seats random,random --cards deck").ok();
    let (games, rounds) = (wgg.read("games"), wgg.read("rounds"));
    assert!(rounds.starts_with(
        "\u{feff}seed,game_number,round,entry,seat,host,pillar,card,die,power_before,power_after,"
    ));
    assert!(rounds.lines().nth(1).unwrap().starts_with("1,1,1,random,0,1,earth,\"'=Zoë, "));
    let dice = rounds.lines().skip(1).map(|row| row.rsplit(',').nth(4).unwrap());
    assert!(dice.eq(told.lines().filter_map(|line| Some(line.split_once("rolls dice: ")?.1))));
    let result = if told.contains("Player Wins") { "win" } else { "loss" };
    assert!(
        games.contains(&format!("\n1,1,random,0,1,{result},{},0\n", rounds.lines().count() / 2))
    );
    wgg.run("sim --cards deck --csv deck.lock").ends(2, &["needs that name"]);
}

#[cfg(unix)]
#[test]
fn a_league_gives_a_forfeited_game_to_the_other_side_and_notices_another_deck() {
    let wgg = wgg();
    let bot = r#"while read -r line; do case $line in *'3,"rules"'*) exit 3;;
        '{"decide"'*) line=${line#*'"legal":['}; echo "${line%%'}'*}}";; esac; done"#;
    wgg.write("bot", bot);
    wgg.write("class.csv", "name,command\nmine,sh bot\n");
    let league = "league class.csv --no-sandbox --out out --seed 1 --games 60 --with greedy --json";
    let standings = wgg.run(league).json();
    let total =
        |key: &str| (0..2).map(|at| standings["standings"][at][key].as_u64().unwrap()).sum::<u64>();
    assert!(total("forfeits") > 0 && total("wins") == 60, "{standings}");
    wgg.run("cards remove Zeus").ok();
    wgg.run(league).ends(1, &["its deck is different"]);
}

#[test]
fn solve_gives_the_odds_from_names_or_from_a_record() {
    let wgg = wgg();
    wgg.write(
        "deck",
        "A||0|15|0|10\nB||0|50|0|20\nC||0|25|0|15\nD||0|10|0|50\nE||0|20|0|5\nF||0|10|0|20\n",
    );
    let named = "solve --cards deck --player a,b,c --dealer d,e,f";
    let close = |odds: &serde_json::Value, known: f64| {
        (odds["player_wins"].as_f64().unwrap() - known).abs() < 1e-4
    };
    let odds = wgg.run(&format!("{named} --json")).json();
    assert!(
        close(&odds, 0.56656)
            && close(&odds["choices"][0], 0.56656)
            && odds["choices"][0]["move"]["pillar"] == "water"
    );
    assert!(close(
        &wgg.run(&format!("{named} --host dealer --ties reroll --any-card --json")).json(),
        0.45402
    ));
    assert!(wgg.run(named).ok().contains("taken to send their strongest card"));

    let header = format!(
        r#"{{"format":1,"game":"wgg","cards":{}}}"#,
        wgg.run("cards list --json --cards deck").ok().trim()
    );
    let record =
        format!("{header}\n{}\n{}\n", r#"{"deal":[[0,1,2],[3,4,5]]}"#, r#"{"pillar":"water"}"#);
    let odds = wgg.typing("solve - --json", record).json();
    assert!(close(&odds, 0.56656) && odds["choices"].as_array().unwrap().len() == 3);
    let finished = |record: &str| wgg.typing("solve - --json", record).json();
    let lost = std::fs::read_to_string(data("sample.jsonl")).unwrap();
    let won = [&header, r#"{"deal":[[0,1,2],[3,4,5]]}"#, r#"{"pillar":"fire"}"#]
        .into_iter()
        .chain([r#"{"send":0}"#, r#"{"send":1}"#, r#"{"dice":[6,1]}"#])
        .collect::<Vec<_>>()
        .join("\n");
    for (record, chance) in [(lost, 0.0), (won, 1.0)] {
        let odds = serde_json::json!({"player_wins": chance, "choices": [], "search": "strongest"});
        assert_eq!(finished(&record), odds);
    }

    wgg.typing("solve -", header).ends(1, &["before the deal"]);
    wgg.run(&format!("{named} --max-memory 1K")).ends(1, &["positions", "1.0 KiB", "--max-memory"]);
    wgg.run("solve --player Zeus,Ares,Nyx --dealer Hera,Gaia,zeus").ends(2, &["twice"]);
    wgg.run("solve --player Zeus,Ares,Nyx --dealer Hera,Gaia,Odin").ends(1, &["Odin"]);
}

#[test]
fn solve_can_name_a_card_with_a_comma_in_it() {
    let wgg = wgg();
    let deck = |first: &str| {
        let names = [first, "Zeus", "Jr", "D", "E", "F"].into_iter().zip([30, 20, 10, 10, 20, 10]);
        names.map(|(name, power)| format!("{name}||{power}|0|0|0\n")).collect::<String>()
    };
    wgg.write("comma", deck("Zeus, Jr"));
    wgg.write("plain", deck("A"));
    assert_eq!(
        wgg.run("solve --json --cards comma --player 'Zeus, Jr,Zeus,Jr' --dealer d,e,f").json(),
        wgg.run("solve --json --cards plain --player a,zeus,jr --dealer d,e,f").json()
    );
    wgg.run("solve --cards plain --player a,zeus,jr,d --dealer d,e,f").ends(2, &["three names"]);
}

#[test]
fn an_ascii_locale_gets_ascii() {
    let wgg = wgg();
    for arguments in ["cards list", "--seed 1 --seats random,random", "cards remove Zeus"] {
        let mut command = wgg.command(arguments);
        let out = command.env("LC_ALL", "C").output().unwrap().stdout;
        assert!(
            out.is_ascii() && String::from_utf8(out).unwrap().contains(" - God"),
            "{arguments}"
        );
    }
}

#[test]
fn only_file_flags_complete_file_names() {
    let script = wgg().run("completions zsh").ok();
    let completion =
        |flag: &str| script.lines().find(|line| line.contains(&format!("--{flag}=["))).unwrap();
    assert!(completion("cards").contains(":_files") && completion("record").contains(":_files"));
    assert!(completion("ties").contains("(draw reroll)"));
    for flag in ["seats", "seed", "player", "max-memory"] {
        assert!(!completion(flag).contains(":_"), "{flag}");
    }
}

#[test]
fn the_rules_fit_one_screen() {
    let rules = wgg().run("rules").ok();
    assert!(rules.lines().count() < 24 && rules.lines().all(|line| line.len() <= 80));
    assert!(rules.contains("takes 10 points") && rules.contains("wgg cards reset"), "{rules}");
}
