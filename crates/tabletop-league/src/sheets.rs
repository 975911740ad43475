//! The results for a spreadsheet. Numbers are whole, so that they read the same whether a country
//! writes a decimal point or a comma.

use crate::entry::{Entry, Site};
use crate::standings::{Placing, Standings};
use tabletop_files::spreadsheet::{BYTE_ORDER_MARK, Cells, Terminator, as_text};

/// A spreadsheet writes a longer number with an exponent.
const MOST_DIGITS: usize = 11;

/// A row's cells, each with its column's heading.
type Row = Vec<(String, String)>;

pub(crate) fn standings(standings: &Standings) -> String {
    let row = |row: &Placing| {
        let cause = row.faults.first().filter(|_| row.withdrawn);
        cells([
            ("rank", row.rank.to_string()),
            ("name", as_text(&row.label)),
            ("rating", whole(row.rating)),
            ("low", whole(row.low)),
            ("high", whole(row.high)),
            ("games", row.games.to_string()),
            ("wins", row.wins.to_string()),
            ("forfeits", row.forfeits.to_string()),
            ("microseconds_per_move", whole(row.seconds_per_move.map(|seconds| 1e6 * seconds))),
            ("withdrawn", as_text(cause.map_or("", String::as_str))),
        ])
    };
    sheet(standings.rows.iter().map(row).collect())
}

/// `ladder` has the built-in bots that the marks are against.
pub(crate) fn marks(standings: &Standings, entries: &[Entry], ladder: &[(&str, u64)]) -> String {
    let is_from_moodle =
        |entry: &Entry| entry.student.as_ref().is_some_and(|student| student.site == Site::Moodle);
    let is_for_moodle = entries.iter().any(is_from_moodle);
    let row = |Placing { label, grade, entry, .. }: &Placing| {
        let id = grade.id.as_deref().unwrap_or_default();
        let [mark, low, high] =
            [grade.mark, grade.mark_low, grade.mark_high].map(|mark| whole(mark.map(f64::from)));
        let mut row = cells([
            ("id", id_as_text(id)),
            ("name", as_text(label)),
            ("mark", mark.clone()),
            ("low", low),
            ("high", high),
        ]);
        for (rung, (bot, _)) in ladder.iter().enumerate() {
            let counts = grade.marks.as_ref().and_then(|marks| marks.against.get(rung));
            row.push((
                format!("against_{bot}"),
                whole(counts.map(|(_, counts)| 100.0 * counts.rate().share())),
            ));
        }
        row.extend(cells([
            ("program", as_text(grade.program.as_deref().unwrap_or_default())),
            ("status", grade.status.clone()),
            ("same_as", as_text(&grade.same_as.join("; "))),
        ]));
        if is_for_moodle {
            // These make it a grading worksheet, which Moodle can take as it is.
            let is_known =
                is_from_moodle(&entries[*entry]) && id.bytes().all(|byte| byte.is_ascii_digit());
            let participant =
                format!("Participant {}", if is_known && !id.is_empty() { id } else { "0" });
            row.extend(cells([
                ("Identifier", participant),
                ("Grade", mark),
                ("Last modified (grade)", String::new()),
            ]));
        }
        row
    };
    sheet(standings.by_mark().into_iter().map(row).collect())
}

/// A site must find the very same id when the sheet comes back, so one that a spreadsheet would not
/// change gets no mark before it.
fn id_as_text(id: &str) -> String {
    let survives =
        id.len() <= MOST_DIGITS && id.parse::<u64>().is_ok_and(|number| number.to_string() == id);
    if survives { id.into() } else { as_text(id) }
}

fn whole(number: Option<f64>) -> String {
    number.map(|number| format!("{number:.0}")).unwrap_or_default()
}

fn cells<const N: usize>(cells: [(&str, String); N]) -> Row {
    cells.map(|(heading, cell)| (heading.into(), cell)).into()
}

fn sheet(rows: Vec<Row>) -> String {
    let mut sheet = Cells::new(Terminator::CRLF);
    rows.iter()
        .take(1)
        .flatten()
        .map(|(heading, _)| heading)
        .fold(&mut sheet, Cells::add)
        .end_row();
    for row in &rows {
        row.iter().map(|(_, cell)| cell).fold(&mut sheet, Cells::add).end_row();
    }
    format!("{BYTE_ORDER_MARK}{}", sheet.into_text())
}
