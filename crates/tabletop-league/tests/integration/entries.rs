//! Folders and rosters, as they are really handed in and saved.

use std::fs;
use tabletop_league::{Entries, Entry, League};

fn names(entries: &Entries) -> Vec<&str> {
    entries.found.iter().map(|entry| entry.name()).collect()
}

#[test]
fn a_folder_gives_its_programs_and_says_why_it_passed_over_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let files = "Al.PY Bo.java Cy.jar Di.js Di.py greedy.py Ed/x.py Ed/x.txt Flo/main.py Flo/util.py \
                 Gus/a.py Gus/b.js Hal/command.txt Ivy/command.txt Jo/notes.md ._Al.PY notes.txt";
    for file in files.split(' ').map(|file| folder.path().join(file)) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "\u{feff}\r\nruby bot.rb\r\n").unwrap();
    }
    fs::write(folder.path().join("Ivy/command.txt"), "make && ./bot").unwrap();
    let entries = Entries::read(folder.path(), &["greedy"], false).unwrap();
    assert_eq!(
        names(&entries),
        ["Al", "Bo", "Cy", "Di.js", "Di.py", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "greedy.py"]
    );
    let reasons = [("._Al.PY", "hidden"), ("notes.txt", "not a program")];
    assert_eq!(entries.passed_over.len(), reasons.len());
    for (passed, (name, why)) in entries.passed_over.iter().zip(reasons) {
        assert!(passed.name == name && passed.why.contains(why), "{passed:?}");
    }
    assert_eq!(names(&Entries::read(&folder.path().join("Bo.java"), &[], false).unwrap()), ["Bo"]);
}

#[test]
fn a_folder_of_results_is_not_taken_for_a_class() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("entries")).unwrap();
    fs::write(folder.path().join("league.json"), "{}").unwrap();
    let refusal = Entries::read(folder.path(), &[], false).unwrap_err().to_string();
    assert!(refusal.ends_with("name the hand-ins instead"), "{refusal}");
}

#[test]
fn a_loose_java_class_that_a_bot_uses_is_no_entry() {
    let folder = tempfile::tempdir().unwrap();
    for (file, source) in [
        ("Al.java", "class Al { public static void main(String[] words) { new Plan(); } }"),
        ("Bo.java", "class Bo { Al rival; }"),
        ("Plan.java", "class Plan {}"),
    ] {
        fs::write(folder.path().join(file), source).unwrap();
    }
    let entries = Entries::read(folder.path(), &[], false).unwrap();
    assert_eq!(names(&entries), ["Al", "Bo"]);
    let passed_over: Vec<_> = entries.passed_over.iter().map(|it| &it.name).collect();
    assert_eq!(passed_over, ["Plan.java"]);
}

fn roster(content: impl AsRef<[u8]>) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("class.csv"), content).unwrap();
    let entries = Entries::read(&folder.path().join("class.csv"), &[], false)
        .map_err(|why| why.to_string())?;
    Ok(format!("{:?}", entries.found)
        .replace(folder.path().file_name().unwrap().to_str().unwrap(), ""))
}

#[test]
fn a_roster_reads_the_same_however_it_was_saved() {
    let clean = "\"Léa, B\",python3 lea.py\nMax,java Max.java\n";
    let (utf16, windows) = (format!("\u{feff}{clean}"), encoding_rs::WINDOWS_1252.encode(clean).0);
    for saved in [
        "\u{feff}Name,Command\r\n\"Léa, B\",python3 lea.py\r\n\r\nMax , java Max.java\r\n,\r\n"
            .as_bytes(),
        "sep=;\nname;command\nLéa, B;python3 lea.py\nMax;java Max.java".as_bytes(),
        "Email\tCommand\tName\ra@b\tpython3 lea.py\tLéa, B\r\tjava Max.java\tMax\r".as_bytes(),
        "# My class\n\"Léa, B\", \"python3 lea.py\",\nMax,java Max.java,\n".as_bytes(),
        &utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        &utf16.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(),
        &windows,
        "# Class 3B, autumn\n#old\n#;name;command\n1;Léa, B;python3 lea.py\n2;Max;java Max.java"
            .as_bytes(),
        "Autumn term\n\nname;command\nLéa, B;python3 lea.py\nMax;java Max.java".as_bytes(),
    ] {
        assert_eq!(roster(saved), roster(clean), "{}", String::from_utf8_lossy(saved));
    }
    assert!(roster(clean).unwrap().contains("Léa, B"));
    let unmarked = Vec::from_iter(clean.encode_utf16().flat_map(u16::to_be_bytes));
    assert!(roster(unmarked).unwrap_err().contains("not a text file"));
}

#[test]
fn a_name_in_a_roster_may_begin_as_a_comment_does() {
    let found = roster("#1 Team;sh a\n# Bob;sh b\n").unwrap();
    assert!(found.contains("\"#1 Team\"") && !found.contains("Bob"), "{found}");
}

#[test]
fn a_wrong_row_is_named() {
    for (content, why) in [
        ("a,x\n\nb\n", "line 3: it has no command"),
        ("a,x\nA,y\n", "line 2: A has an earlier row"),
        ("a,x | y\n", "line 1: a: the command has one of"),
        ("a,x,y\n", "line 1: a row has a name and a command"),
        ("PK\x03\x04\0\0", "save a workbook as CSV"),
    ] {
        assert!(roster(content).unwrap_err().contains(why), "{:?}", roster(content));
    }
}

#[test]
fn a_greek_roster_has_greek_names_and_the_guess_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.csv");
    fs::write(&path, encoding_rs::WINDOWS_1253.encode("Νίκος,sh a\nΕλένη,sh b\n").0).unwrap();
    let entries = Entries::read(&path, &[], false).unwrap();
    assert_eq!(names(&entries), ["Νίκος", "Ελένη"]);
    assert_eq!(entries.guessed_encoding, Some("windows-1253"));
}

/// Release 0.1.1 read every roster that was not Unicode as Windows-1252.
#[test]
fn a_league_that_began_under_misread_names_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str| {
        let outside = Entry::outside(name, "no-such-bot".parse().unwrap(), folder.path());
        let entries =
            marble_bots::roster().names().map(Entry::built_in).take(3).collect::<Vec<_>>();
        let game = marble_core::MarbleMaster::default();
        let league =
            League::<marble_text::MarbleNarrator>::new(game, [entries, vec![outside]].concat());
        League { games: 4, ..league }.run(folder.path()).map(drop).map_err(|why| why.to_string())
    };
    assert_eq!(run("Íßêïò"), Ok(()));
    let file = folder.path().join("league.json");
    let mut description: serde_json::Value =
        serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    let fingerprint = |entry: &serde_json::Value| {
        // The hash of the command alone, as it names no file.
        let print = if entry["is_built_in"] == true { "built-in" } else { "0820f203e28ddb5a" };
        (entry["name"].as_str().unwrap().to_owned(), print.into())
    };
    let entries = description["entries"].as_array().unwrap().iter().map(fingerprint);
    description["entries"] = serde_json::Map::from_iter(entries).into();
    description["format"] = 1.into();
    let trials = r#"[{"name":"Íßêïò","games":3,"forfeits":3,"fault":"exited","withdrawn":true}]"#;
    fs::write(folder.path().join("trials.json"), trials).unwrap();
    fs::write(file, description.to_string()).unwrap();
    assert_eq!(run("Νίκος"), Ok(()));
    assert!(run("Ελένη").unwrap_err().contains("holds another league"));
}
