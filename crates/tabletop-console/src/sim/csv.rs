//! `sim --csv` and `--rounds-csv`: tidy rows, written in game order as the games go.

use crate::record_file::is_stdin;
use crate::{Console, ConsoleGame, SimFlags, usage};
use anyhow::{Context, Result, bail};
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use tabletop::record::{Header, Recordable};
use tabletop::{Game, Move, Outcome, Seat, Viewer};
use tabletop_arena::Statistic;
use tabletop_arena::spreadsheet::{BYTE_ORDER_MARK, text_cell};
use tabletop_text::Narrator;

const FIRST_COLUMNS: &str = "seed,game_number,";

/// A game's own columns. Names and cells have commas between them.
pub trait CsvColumns: ConsoleGame {
    /// The columns of a game's row.
    const OF_A_GAME: &'static str;
    /// The columns of a round's row.
    const OF_A_ROUND: &'static str;

    /// A seat's cells for a game.
    fn game_cells(after_round_1: &Self::Narrator, seat: Seat) -> Option<String>;

    /// A seat's cells for a round.
    fn round_cells(after_round: &Self::Narrator, seat: Seat) -> Option<String>;
}

/// The file of games, and the file of rounds.
pub(super) struct Sheets {
    files: [Option<Mutex<Sheet>>; 2],
    first_game: u64,
}

struct Sheet {
    path: PathBuf,
    /// Or the first error, after which nothing more is written.
    file: io::Result<BufWriter<File>>,
}

impl Sheets {
    /// The files that the flags ask for, with their headers. `None` if they ask for neither.
    pub(super) fn create<C: CsvColumns>(
        console: &Console,
        flags: &SimFlags,
        game: &C::Game,
        entries: &[String],
    ) -> Result<Option<Self>> {
        flags.outputs().try_for_each(|path| check_replaceable(console, path))?;
        // Only Excel wants the mark, and only for accents. It gets in the way of other tools.
        let is_ascii =
            entries.concat().is_ascii() && serde_json::to_string(&game.setup())?.is_ascii();
        let mark = if is_ascii { "" } else { BYTE_ORDER_MARK };
        let create = |path: &Option<PathBuf>, columns: String| -> Result<_> {
            let Some(path) = path else { return Ok(None) };
            let file =
                File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
            let mut sheet = Sheet { path: path.clone(), file: Ok(BufWriter::new(file)) };
            sheet.write(&format!("{mark}{FIRST_COLUMNS}{columns},entry_number\n"));
            Ok(Some(Mutex::new(sheet)))
        };
        let games = create(&flags.csv, format!("entry,seat,{},result,rounds", C::OF_A_GAME))?;
        if let (Some(games), Some(rounds)) = (&flags.csv, &flags.rounds_csv)
            && rounds.is_file()
            && same_file::is_same_file(games, rounds).unwrap_or(false)
        {
            return Err(usage("--csv and --rounds-csv must be different files"));
        }
        let files =
            [games, create(&flags.rounds_csv, format!("round,entry,seat,{}", C::OF_A_ROUND))?];
        let first_game = flags.table.game_number.unwrap_or(1);
        Ok(files.iter().any(Option::is_some).then_some(Self { files, first_game }))
    }

    pub(super) fn close(self) -> Result<()> {
        for sheet in self.files.into_iter().flatten() {
            let Sheet { path, file } = sheet.into_inner().unwrap_or_else(PoisonError::into_inner);
            file.and_then(|mut file| file.flush())
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

impl Sheet {
    fn write(&mut self, text: &str) {
        if let Ok(Err(error)) = self.file.as_mut().map(|file| file.write_all(text.as_bytes())) {
            self.file = Err(error);
        }
    }
}

/// The rows of an earlier run may be replaced, but nothing else may.
fn check_replaceable(console: &Console, path: &Path) -> Result<()> {
    if is_stdin(path) {
        return Err(usage("a CSV file needs a name; write ./- for one that is named -"));
    }
    console.check_not_an_output(path)?;
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(32).read_to_end(&mut start))
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    let text = start.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(&start);
    if !text.is_empty() && !text.starts_with(FIRST_COLUMNS.as_bytes()) {
        bail!("{} has other content: choose a new file", path.display());
    }
    Ok(())
}

/// The rows of consecutive games. Those that begin with the run's first game go to the files, and
/// the others wait until they are merged into those.
pub(super) struct Rows<'a, C: CsvColumns> {
    run: Run<'a, C::Game>,
    first_game: Option<u64>,
    /// Of games, and of rounds.
    text: [String; 2],
    moves: Vec<Move<C::Game>>,
    game_number: u64,
}

struct Run<'a, G> {
    sheets: &'a Sheets,
    start: &'a G,
    seed: u64,
    entries: &'a [String],
    entry_at: &'a (dyn Fn(Seat, u64) -> usize + Sync),
}

impl<'a, C: CsvColumns> Rows<'a, C> {
    pub(super) fn new(
        sheets: &'a Sheets,
        start: &'a C::Game,
        seed: u64,
        entries: &'a [String],
        entry_at: &'a (dyn Fn(Seat, u64) -> usize + Sync),
    ) -> Self {
        let run = Run { sheets, start, seed, entries, entry_at };
        Self { run, first_game: None, text: Default::default(), moves: Vec::new(), game_number: 0 }
    }

    /// Writes what is still waiting.
    pub(super) fn finish(mut self) {
        self.write();
    }

    fn write(&mut self) {
        for (sheet, text) in self.run.sheets.files.iter().zip(std::mem::take(&mut self.text)) {
            sheet.iter().for_each(|sheet| {
                sheet.lock().unwrap_or_else(PoisonError::into_inner).write(&text)
            });
        }
    }

    /// Adds a row for each seat to one of the files. `cells` gives what follows the seat's number.
    fn add(&mut self, file: usize, round: Option<u32>, cells: impl Fn(Seat) -> String) {
        let (Run { seed, entries, entry_at, .. }, number) = (&self.run, self.game_number);
        let round = round.map(|round| format!("{round},")).unwrap_or_default();
        for seat in Seat::all(C::Game::SEATS).filter(|_| self.run.sheets.files[file].is_some()) {
            let entry = entry_at(seat, number);
            let (name, cells) = (text_cell(&entries[entry]), cells(seat));
            _ = writeln!(
                self.text[file],
                "{seed},{number},{round}{name},{},{cells},{entry}",
                seat.index()
            );
        }
    }
}

impl<C: CsvColumns> Clone for Rows<'_, C> {
    fn clone(&self) -> Self {
        Self {
            run: Run { ..self.run },
            text: self.text.clone(),
            moves: self.moves.clone(),
            ..*self
        }
    }
}

impl<C: CsvColumns> Statistic<C::Game> for Rows<'_, C> {
    fn began(&mut self, game_number: u64) {
        self.game_number = game_number;
        self.first_game.get_or_insert(game_number);
        self.moves.clear();
    }

    fn moved(&mut self, played: &Move<C::Game>) {
        self.moves.push(*played);
    }

    /// Plays the game's moves again, since a simulation makes no events.
    fn ended(&mut self, last: &C::Game, outcome: Outcome) {
        let mut game = self.run.start.clone();
        let narrator = C::Narrator::new(&Header::new(game.clone()), Viewer::Referee);
        let (mut narrator, mut events) =
            (narrator.expect("the default names are good"), Vec::new());
        self.moves
            .iter()
            .for_each(|&played| _ = game.apply(played, &mut |_, event| events.push(event)));

        // The first part is the deal, and each of the others is a round.
        let parts = events.chunk_by(|_, next| !C::Narrator::begins_round(next));
        for (round, part) in (0..).zip(parts) {
            part.iter().for_each(|event| narrator.observe(event));
            if round == 1 {
                self.add(0, None, |seat| {
                    let result = outcome
                        .winner
                        .map_or("draw", |winner| if winner == seat { "win" } else { "loss" });
                    format!(
                        "{},{result},{}",
                        C::game_cells(&narrator, seat).unwrap_or_default(),
                        last.rounds()
                    )
                });
            }
            if round >= 1 {
                self.add(1, Some(round), |seat| {
                    C::round_cells(&narrator, seat).unwrap_or_default()
                });
            }
        }
    }

    fn merge(&mut self, later: Self) {
        self.first_game = self.first_game.or(later.first_game);
        self.text.iter_mut().zip(later.text).for_each(|(text, more)| *text += &more);
        if self.first_game == Some(self.run.sheets.first_game) {
            self.write();
        }
    }
}
