//! Writing the files that people read.

use crate::entry_folder::PAGE;
use crate::folder::{FEEDBACK, MARKS, REPORT, STANDINGS, replace};
use crate::{entrant::Entrant, error::LeagueError, feedback::feedback, league::League, marks};
use crate::{report::report, sheets, standings::Standings, trial::Trial};
use rayon::prelude::*;
use std::io::{self, Cursor, Write};
use std::path::Path;
use tabletop_files::failed;
use tabletop_text::Narrator;
use zip::{ZipWriter, write::SimpleFileOptions};

pub(crate) fn publish<N: Narrator>(
    league: &League<N>,
    entrants: &[Entrant],
    standings: &mut Standings,
    path: &Path,
) -> Result<(), LeagueError> {
    let students = standings.by_mark();
    // Each page has reviews in it, which take a while.
    let pages: Vec<_> = league.machine.threads(students.len(), 0)?.install(|| {
        students
            .par_iter()
            .map(|row| (&entrants[row.entry], feedback::<N>(row, &entrants[row.entry])))
            .collect()
    });
    for (entrant, page) in &pages {
        replace(&entrant.folder.path.join(PAGE), page.as_bytes())?;
    }
    let archive = path.join(FEEDBACK);
    replace(&archive, &zipped(&pages).map_err(failed("write", &archive))?)?;
    replace(&path.join(REPORT), report(league, standings, entrants).as_bytes())?;

    let marks = sheets::marks(standings, &league.entries, &marks::ladder(league));
    for (name, sheet) in [(MARKS, marks), (STANDINGS, sheets::standings(standings))] {
        // On Windows, a spreadsheet keeps others from replacing a file that it has open.
        if let Err(why) = replace(&path.join(name), sheet.as_bytes()) {
            let other = name.replace(".csv", &format!("-after-{}-games.csv", standings.games));
            replace(&path.join(&other), sheet.as_bytes())?;
            standings
                .warnings
                .push(format!("{why}; it may be open elsewhere, so see {other} beside it"));
        }
    }
    let trials = entrants.iter().filter_map(|entrant| entrant.trial.as_ref());
    if let count @ 1.. = trials.filter(|trial| Trial::was_not_started(trial)).count() {
        let advice = "if this machine lacks what they need, install it and run this again";
        standings.warnings.push(format!("{count} of the entries could not be started; {advice}"));
    }
    Ok(())
}

/// Each page, under the name by which its student's course site will know it.
fn zipped(pages: &[(&Entrant, String)]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (Entrant { entry, .. }, page) in pages {
        let name = entry.student.as_ref().map(|student| student.feedback_name.clone());
        zip.start_file(
            name.unwrap_or(format!("{}.html", entry.folder)),
            SimpleFileOptions::default(),
        )?;
        zip.write_all(page.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
