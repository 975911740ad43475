//! A `name,command` table, as a spreadsheet saves it.

use crate::entry::Entry;
use crate::{entry::MOST_ENTRIES, error::LeagueError};
use std::path::Path;
use tabletop_files::failed;

pub(super) fn has_table_extension(path: &Path) -> bool {
    path.extension().is_some_and(|end| {
        ["csv", "tsv", "txt"].iter().any(|known| end.eq_ignore_ascii_case(known))
    })
}

/// The entries in the roster at `path`, whose commands run in `folder`, and its encoding if that is a guess.
pub(super) fn read(
    path: &Path,
    folder: &Path,
) -> Result<(Vec<Entry>, Option<&'static str>), LeagueError> {
    let decoded = crate::files::read_text(path).map_err(failed("read", path))?;
    let text = decoded.text.replace("\r\n", "\n").replace('\r', "\n");
    let guessed_encoding = decoded.encoding.guessed_name();
    let guess =
        guessed_encoding.map(|name| format!(" (the file's encoding is taken to be {name})"));
    let (mut entries, mut header) = (Vec::<Entry>::new(), None::<[usize; 2]>);
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator(&text));
    let rows: Vec<_> = reader.from_reader(text.as_bytes()).records().flatten().collect();
    let titles = rows.iter().position(|row| columns(row).is_some()).unwrap_or(0);
    for (at, row) in rows.iter().enumerate() {
        // The reader's own count of lines leaves out the blank ones before a row.
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let before = text.len() - text[start..].trim_start_matches('\n').len();
        let wrong = |why: String| LeagueError::BadLine {
            path: path.into(),
            line: 1 + text[..before].matches('\n').count() as u64,
            why: why + guess.as_deref().unwrap_or(""),
        };
        let cells: Vec<_> = row.iter().map(unquoted).collect();
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        let is_title = at < titles && filled == 1;
        // A name may begin with `#` too, as in `#1 Team`.
        let is_comment = cells[0].starts_with(if filled == 1 { "#" } else { "# " });
        if filled == 0 || is_title || is_comment || cells[0] == "sep=" {
            continue;
        } else if let Some(columns) = columns(row).filter(|_| entries.is_empty()) {
            header = Some(columns);
            continue;
        }
        let [name, command] =
            header.unwrap_or([0, 1]).map(|at| cells.get(at).copied().unwrap_or(""));
        if header.is_none() && filled > 2 {
            let why =
                "a row has a name and a command; more columns need a header that names those two";
            return Err(wrong(why.into()));
        } else if name.is_empty() || command.is_empty() {
            let missing = if name.is_empty() { "name" } else { "command" };
            return Err(wrong(format!("it has no {missing}")));
        }
        let command = command.parse().map_err(|why| wrong(format!("{name}: {why}")))?;
        let entry = Entry::outside(name, command, folder);
        let folded = entry.name().to_lowercase();
        if entries.iter().any(|earlier| earlier.name().to_lowercase() == folded) {
            return Err(wrong(format!("{name} has an earlier row too")));
        }
        entries.push(entry);
        if entries.len() > MOST_ENTRIES {
            return Err(LeagueError::TooMany { most: MOST_ENTRIES });
        }
    }
    Ok((entries, guessed_encoding))
}

/// Where the name and the command are, if this row is a header.
fn columns(row: &csv::StringRecord) -> Option<[usize; 2]> {
    let column = |title| row.iter().position(|cell| unquoted(cell).eq_ignore_ascii_case(title));
    Some([column("name")?, column("command")?])
}

/// A cell that was typed with a space before its quotes still has them.
fn unquoted(cell: &str) -> &str {
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.filter(|inside| !inside.contains('"')).unwrap_or(cell)
}

/// The separator of the first row: a tab, or else a semicolon, or else a comma. A spreadsheet that
/// uses one of the first two leaves the commas in a name unquoted.
fn separator(text: &str) -> u8 {
    let is_a_row = |line: &&str| line.contains(['\t', ';', ',']) && !line.starts_with("# ");
    let first = text.lines().find(is_a_row);
    let outside_quotes: String = first.unwrap_or("").split('"').step_by(2).collect();
    [b'\t', b';']
        .into_iter()
        .find(|&separator| outside_quotes.contains(char::from(separator)))
        .unwrap_or(b',')
}
