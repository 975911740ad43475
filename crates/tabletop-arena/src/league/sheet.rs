//! The standings as a sheet.

use super::standings::{Standing, Standings};
use crate::spreadsheet::{BYTE_ORDER_MARK, Terminator, as_text, to_csv};

const COLUMNS: &str =
    "rank,name,rating,low,high,games,wins,forfeits,microseconds_per_move,withdrawn";

pub(super) fn sheet(standings: &Standings) -> String {
    let rows = to_csv(standings.rows.iter().map(cells), Terminator::CRLF);
    format!("{BYTE_ORDER_MARK}{COLUMNS}\r\n{rows}")
}

fn cells(row: &Standing) -> Vec<String> {
    // Whole numbers read the same whether a country writes a decimal point or a comma.
    let whole = |number: Option<f64>| number.map(|n| format!("{n:.0}")).unwrap_or_default();
    let cause = row.faults.first().filter(|_| row.withdrawn);
    vec![
        row.rank.to_string(),
        as_text(&row.label),
        whole(row.rating),
        whole(row.low),
        whole(row.high),
        row.games.to_string(),
        row.wins.to_string(),
        row.forfeits.to_string(),
        whole(row.seconds_per_move.map(|seconds| 1e6 * seconds)),
        as_text(cause.map_or("", String::as_str)),
    ]
}
