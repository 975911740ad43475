//! The `check-port` command.

use crate::record_file::each_game;
use crate::{Console, ConsoleGame, GameOf, PortFlags, rows, usage};
use anyhow::{Context, Result, bail};
use std::{fs, path::Path};
use tabletop::{Log, Seat, record::Header, text::excerpt};
use tabletop_arena::{BotCommand, BotError, Launch, Limits, OutsideBot};
use tabletop_text::counted;

/// Gives each record in a folder to someone's own implementation of the game, and compares the rows
/// that it prints with the engine's.
pub fn check_port<C: ConsoleGame>(console: &Console, flags: &PortFlags) -> Result<()> {
    let command = match &flags.command[..] {
        [whole] => whole.parse().map_err(|why| usage(format!("{why}")))?,
        words => BotCommand::new(&words[0], &words[1..]),
    };
    let cases = cases::<C>(console, &flags.folder)?;
    // The port is given a copy that has no result line, no telling name and no rows beside it.
    let copy =
        tempfile::Builder::new().prefix("record-").suffix(".jsonl").tempfile()?.into_temp_path();
    let words = Vec::from_iter(command.words().cloned().chain([copy.display().to_string()]));
    let limits = Limits { interrupt: console.signals.raised.clone(), ..Limits::default() };
    console.signals.defer();
    let mut failed = 0;
    for (name, log) in &cases {
        fs::write(&copy, String::from_iter(log.record_lines(0)))?;
        let port =
            OutsideBot::with(Launch::new(BotCommand::new(&words[0], &words[1..])), limits.clone());
        let fault = match port.run_to_its_end(flags.timeout) {
            Err(BotError::Interrupted) => return Ok(()),
            Err(missing @ BotError::Missing { .. }) => bail!("the port {missing}"),
            Err(error) => Some(format!("it {error}")),
            Ok(None) => Some(format!("it did not end within {:?}", flags.timeout)),
            Ok(Some((status, printed))) => {
                let right = rows::round_heading::<C>() + &rows::of_rounds::<C>(log, &Seat::index);
                let exit = (!status.success()).then(|| format!("it ended with {status}"));
                difference(&table(&right), &table(&String::from_utf8_lossy(&printed)))
                    .into_iter()
                    .chain(exit)
                    .reduce(|first, exit| format!("{first}; {exit}"))
            }
        };
        failed += u64::from(fault.is_some());
        console.print(
            &fault
                .map_or(format!("ok      {name}\n"), |fault| format!("FAILED  {name}: {fault}\n")),
        );
        console.flush();
    }
    let all = counted(cases.len() as u64, "case");
    if failed > 0 {
        bail!(
            "{failed} of {all} failed; `{} replay FILE --rounds-csv -` prints the right rows",
            C::PROGRAM
        );
    }
    console.print(&format!("The port passes all {all}.\n"));
    Ok(())
}

/// Each game in the folder's records, with its name. Its header tells only how the game began.
fn cases<C: ConsoleGame>(
    console: &Console,
    folder: &Path,
) -> Result<Vec<(String, Log<GameOf<C>>)>> {
    let files = fs::read_dir(folder)
        .with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut files = Vec::from_iter(files.flatten().map(|file| file.path()));
    files.sort();
    let mut cases = Vec::new();
    for file in files
        .iter()
        .filter(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("jsonl")))
    {
        let (name, before) =
            (excerpt(&file.file_stem().unwrap_or_default().to_string_lossy(), 100), cases.len());
        // macOS puts a file that begins with a dot beside each one that it copies.
        if name.starts_with('.') {
            continue;
        }
        each_game::<C>(console, file, None, |mut log| {
            *log.header_mut() = Header::new(log.header().game.clone());
            let number = 1 + cases.len() - before;
            cases.push((
                if number == 1 { name.clone() } else { format!("{name}, game {number}") },
                log,
            ));
            Ok(())
        })?;
    }
    if cases.iter().all(|(_, log)| log.rounds() == 0) {
        bail!(
            "{} has no record with a whole round in it; their names end in .jsonl",
            folder.display()
        );
    }
    Ok(cases)
}

fn table(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All);
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
    let rows = rows.map(|row| Vec::from_iter(row.iter().map(String::from)));
    rows.filter(|row| !row.concat().is_empty()).collect()
}

/// Where the `printed` rows first differ from the `right` ones, which begin with the heading.
fn difference(right: &[Vec<String>], printed: &[Vec<String>]) -> Option<String> {
    let heading = &right[0];
    let has_heading = printed.first().is_some_and(|row| row[0] == heading[0]);
    let right = &right[usize::from(!has_heading)..];
    let shown = |text: &str| {
        if text.is_empty() { "empty".into() } else { format!("`{}`", excerpt(text, 200)) }
    };
    let place = |row: &[String]| {
        let cell =
            |title| heading.iter().position(|column| column == title).map_or("", |at| &row[at]);
        if row == heading {
            "the heading".into()
        } else {
            format!("round {}, seat {}", cell("round"), cell("seat"))
        }
    };
    for (at, row) in right.iter().enumerate() {
        let Some(own) = printed.get(at) else {
            return Some(format!("{}: it printed no row", place(row)));
        };
        if let Some(column) = (0..row.len().max(own.len())).find(|&at| row.get(at) != own.get(at)) {
            let how = match (heading.get(column), own.get(column)) {
                (Some(title), Some(own)) => format!(
                    "column {title} is {}, and should be {}",
                    shown(own),
                    shown(&row[column])
                ),
                (Some(title), None) => format!("column {title} is missing"),
                (None, _) => "it has too many columns".into(),
            };
            return Some(format!("{}: {how}, in the row {}", place(row), shown(&own.join(","))));
        }
    }
    let (last, extra) =
        (right.last().map_or("the start".into(), |row| place(row)), printed.get(right.len())?);
    Some(format!("after {last}: it printed a row too many, {}", shown(&extra.join(","))))
}
