//! The files of `sim --csv` and `--rounds-csv`, which are written in the order of the games as those end.

use crate::record_file::is_stdin;
use crate::rows::{self, FIRST_COLUMNS};
use crate::{Console, ConsoleGame, GameOf, SimFlags, usage};
use anyhow::{Context, Result, bail};
use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError, atomic::Ordering::SeqCst};
use tabletop::record::{Header, Recordable};
use tabletop::{Audience, Game, Log, Move, Outcome, Seat, Watcher};
use tabletop_arena::{Sim, Statistic};
use tabletop_files::spreadsheet::BYTE_ORDER_MARK;

/// One of the two files.
pub(super) struct Sheet<'a, G: Game> {
    path: &'a Path,
    rows_of: fn(&Log<G>, &dyn Fn(Seat) -> usize) -> String,
    /// Or the first error, after which nothing more is written.
    file: Mutex<io::Result<BufWriter<File>>>,
}

/// The files that the flags ask for, with their headings.
pub(super) fn create<'a, C: ConsoleGame>(
    console: &Console,
    flags: &'a SimFlags,
    game: &GameOf<C>,
    entries: &[String],
) -> Result<Vec<Sheet<'a, GameOf<C>>>> {
    flags.outputs().try_for_each(|path| check_replaceable(console, path))?;
    // Only Excel wants the mark, and only for accents. It gets in the way of other tools.
    let is_ascii = entries.concat().is_ascii() && serde_json::to_string(&game.setup())?.is_ascii();
    let mark = if is_ascii { "" } else { BYTE_ORDER_MARK };
    let mut sheets = Vec::<Sheet<_>>::new();
    for (path, heading, rows_of) in [
        (
            &flags.csv,
            rows::game_heading::<C>(),
            rows::of_game::<C> as fn(&_, &dyn Fn(Seat) -> usize) -> _,
        ),
        (&flags.rounds_csv, rows::round_heading::<C>(), rows::of_rounds::<C>),
    ] {
        let Some(path) = path else { continue };
        if path.is_file()
            && sheets.iter().any(|other| same_file::is_same_file(other.path, path).unwrap_or(false))
        {
            return Err(usage("--csv and --rounds-csv must be different files"));
        }
        let sheet =
            Sheet { path, rows_of, file: Mutex::new(Ok(BufWriter::new(create_sheet(path)?))) };
        sheet.write(&format!("{mark}{heading}"));
        sheets.push(sheet);
    }
    Ok(sheets)
}

impl<G: Game> Sheet<'_, G> {
    /// Says whether the file is still sound.
    fn write(&self, text: &str) -> bool {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(text.as_bytes())) {
            *file = Err(error);
        }
        file.is_ok()
    }

    pub(super) fn close(self) -> Result<()> {
        let file = self.file.into_inner().unwrap_or_else(PoisonError::into_inner);
        file.and_then(|mut file| file.flush())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The rows of consecutive games. Those that begin with the run's first game go to the files, and
/// the others wait until they are merged into those.
#[derive(Clone)]
pub(super) struct Rows<'a, 's, G: Game> {
    sheets: &'a [Sheet<'a, G>],
    sim: &'a Sim<'s, G>,
    entries: &'a [String],
    first_game: Option<u64>,
    /// By sheet.
    waiting: Vec<String>,
    /// Of the game that is being played.
    log: Log<G>,
}

impl<'a, 's, G: Recordable> Rows<'a, 's, G> {
    pub(super) fn new(
        sheets: &'a [Sheet<'a, G>],
        sim: &'a Sim<'s, G>,
        entries: &'a [String],
    ) -> Self {
        let log = Log::new(Header { seed: Some(sim.seed), ..Header::new(sim.game.clone()) });
        Self {
            sheets,
            sim,
            entries,
            first_game: None,
            waiting: vec![String::new(); sheets.len()],
            log,
        }
    }

    /// Writes what is waiting, and stops the run if that fails.
    pub(super) fn write(&mut self) {
        for (sheet, rows) in self.sheets.iter().zip(&mut self.waiting) {
            self.sim.interrupt.fetch_or(!sheet.write(&std::mem::take(rows)), SeqCst);
        }
    }
}

impl<G: Recordable> Statistic<G> for Rows<'_, '_, G> {
    fn began(&mut self, game_number: u64) {
        self.first_game.get_or_insert(game_number);
        self.log.restart(&self.sim.game, game_number);
        self.log.header_mut().seats = Some(self.sim.by_seat(self.entries, game_number));
    }

    fn event(&mut self, audience: Audience, event: &G::Event) {
        self.log.event(audience, event);
    }

    fn moved(&mut self, played: &Move<G>, game: &G) {
        self.log.moved(played, game);
    }

    fn ended(&mut self, _: &G, _: Outcome) {
        let entry_number = |seat| self.sim.entry_at(seat, self.log.header().game_number);
        for (sheet, rows) in self.sheets.iter().zip(&mut self.waiting) {
            *rows += &(sheet.rows_of)(&self.log, &entry_number);
        }
    }

    fn merge(&mut self, later: Self) {
        self.first_game = self.first_game.or(later.first_game);
        self.waiting.iter_mut().zip(later.waiting).for_each(|(rows, more)| *rows += &more);
        if self.first_game == Some(self.sim.first_game) {
            self.write();
        }
    }
}

/// An empty file, which no other run can write to while it is open.
pub(crate) fn create_sheet(path: &Path) -> Result<File> {
    let create = || {
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        if file.metadata()?.is_file() {
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::other("another run is writing to it"));
            }
            file.set_len(0)?;
        }
        Ok(file)
    };
    create().with_context(|| format!("cannot write {}", path.display()))
}

/// The rows of an earlier run may be replaced, but nothing else may.
pub(crate) fn check_replaceable(console: &Console, path: &Path) -> Result<()> {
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
