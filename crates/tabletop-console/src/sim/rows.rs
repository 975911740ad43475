//! The rows of `sim --csv` and `--rounds-csv`, written in game order as the games go, and those of
//! `replay --rounds-csv`.

use super::sheets::Sheets;
use anyhow::Result;
use tabletop::record::{Header, Recorded};
use tabletop::{Game, Move, Outcome, Seat, Viewer};
use tabletop_arena::Statistic;
use tabletop_arena::spreadsheet::{Cells, Terminator, as_text};
use tabletop_text::Narrator;

pub(super) const FIRST_COLUMNS: &str = "seed,game_number,";

const GAMES: usize = 0;
const ROUNDS: usize = 1;

/// A game's own columns.
pub struct CsvColumns<N> {
    /// The columns of a game's row.
    pub of_a_game: &'static [&'static str],
    /// The columns of a round's row.
    pub of_a_round: &'static [&'static str],
    /// Adds a seat's cells for a game, from the narrator after round 1.
    pub game_cells: fn(&N, Seat, &mut Cells) -> Option<()>,
    /// Adds a seat's cells for a round, from the narrator after it.
    pub round_cells: fn(&N, Seat, &mut Cells) -> Option<()>,
}

impl<N> Default for CsvColumns<N> {
    fn default() -> Self {
        Self {
            of_a_game: &[],
            of_a_round: &[],
            game_cells: |_, _, _| None,
            round_cells: |_, _, _| None,
        }
    }
}

/// What all the rows of a run share.
#[derive(Clone)]
pub(super) struct Run<'a, N: Narrator> {
    pub(super) sheets: &'a Sheets,
    pub(super) columns: &'a CsvColumns<N>,
    pub(super) start: &'a N::Game,
    pub(super) seed: u64,
    pub(super) entries: &'a [String],
    pub(super) entry_at: &'a (dyn Fn(Seat, u64) -> usize + Sync),
}

/// The rows of consecutive games. Those that begin with the run's first game go to the files, and
/// the others wait until they are merged into those.
#[derive(Clone)]
pub(super) struct Rows<'a, N: Narrator> {
    run: Run<'a, N>,
    /// Before the first move.
    narrator: N,
    first_game: Option<u64>,
    /// Of games, and of rounds.
    text: [String; 2],
    moves: Vec<Move<N::Game>>,
    game_number: u64,
}

impl<'a, N: Narrator> Rows<'a, N> {
    pub(super) fn new(run: Run<'a, N>) -> Self {
        let narrator = N::new(&Header::new(run.start.clone()), Viewer::Referee);
        Self {
            run,
            narrator: narrator.expect("the default names are good"),
            first_game: None,
            text: Default::default(),
            moves: Vec::new(),
            game_number: 0,
        }
    }

    /// Writes what is waiting.
    pub(super) fn write(&mut self) {
        for file in [GAMES, ROUNDS] {
            self.run.sheets.write(file, &std::mem::take(&mut self.text[file]));
        }
    }

    /// Adds a row for each seat. Its `own` cells follow the seat's number.
    fn add_rows(&self, cells: &mut Cells, round: Option<u32>, own: impl Fn(Seat, &mut Cells)) {
        for seat in Seat::all(N::Game::SEATS) {
            let entry = (self.run.entry_at)(seat, self.game_number);
            cells.add(self.run.seed).add(self.game_number);
            if let Some(round) = round {
                cells.add(round);
            }
            own(seat, cells.add(as_text(&self.run.entries[entry])).add(seat.index()));
            cells.add(entry).end_row();
        }
    }
}

impl<N: Narrator> Statistic<N::Game> for Rows<'_, N> {
    fn began(&mut self, game_number: u64) {
        self.game_number = game_number;
        self.first_game.get_or_insert(game_number);
        self.moves.clear();
    }

    fn moved(&mut self, played: &Move<N::Game>) {
        self.moves.push(*played);
    }

    fn ended(&mut self, last: &N::Game, outcome: Outcome) {
        let (columns, sheets) = (self.run.columns, self.run.sheets);
        let [mut games, mut rounds] = [(); 2].map(|()| Cells::new(Terminator::Any(b'\n')));
        let mut after_first = None;
        after_each_round(
            self.run.start.clone(),
            self.narrator.clone(),
            &self.moves,
            |round, narrator| {
                after_first.get_or_insert_with(|| narrator.clone());
                if sheets.has(ROUNDS) {
                    let own =
                        |seat, cells: &mut _| _ = (columns.round_cells)(narrator, seat, cells);
                    self.add_rows(&mut rounds, Some(round), own);
                }
                sheets.has(ROUNDS)
            },
        );
        if sheets.has(GAMES) {
            self.add_rows(&mut games, None, |seat, cells| {
                after_first.as_ref().and_then(|first| (columns.game_cells)(first, seat, cells));
                let result = match outcome.winner {
                    None => "draw",
                    Some(winner) if winner == seat => "win",
                    Some(_) => "loss",
                };
                cells.add(result).add(last.rounds());
            });
        }
        self.text[GAMES] += &games.into_text();
        self.text[ROUNDS] += &rounds.into_text();
    }

    fn merge(&mut self, later: Self) {
        self.first_game = self.first_game.or(later.first_game);
        self.text.iter_mut().zip(later.text).for_each(|(text, more)| *text += &more);
        if self.first_game == Some(self.run.sheets.first_game) {
            self.write();
        }
    }
}

/// Gives `note` each round's number, and the narrator as it ends, for as long as it is true. The
/// moves are made again, as a simulation has no events.
fn after_each_round<N: Narrator>(
    mut game: N::Game,
    mut narrator: N,
    moves: &[Move<N::Game>],
    mut note: impl FnMut(u32, &N) -> bool,
) {
    let mut events = Vec::new();
    for &played in moves {
        let rounds_before = game.rounds();
        events.clear();
        game.apply(played, &mut |_, event| events.push(event)).expect("the move was legal");
        let next_round = events.iter().position(N::begins_round);
        let (ending, beginning) = events.split_at(next_round.unwrap_or(events.len()));
        ending.iter().for_each(|event| narrator.observe(event));
        if !(rounds_before..game.rounds()).all(|before| note(before + 1, &narrator)) {
            return;
        }
        beginning.iter().for_each(|event| narrator.observe(event));
    }
}

/// The first line of a file of rounds.
pub(crate) fn round_heading<N>(columns: &CsvColumns<N>) -> String {
    heading(&[&["round", "entry", "seat"], columns.of_a_round])
}

pub(super) fn heading(columns: &[&[&str]]) -> String {
    format!("{FIRST_COLUMNS}{},entry_number\n", columns.concat().join(","))
}

/// A recorded game's rounds, as a simulation without `--rotate` writes them. What the record lacks is blank.
pub(crate) fn recorded_rounds<N: Narrator>(
    columns: &CsvColumns<N>,
    game: &Recorded<N::Game>,
) -> Result<String> {
    let Recorded { header, moves, .. } = game;
    let seed = header.seed.map(|seed| seed.to_string()).unwrap_or_default();
    let mut cells = Cells::new(Terminator::Any(b'\n'));
    after_each_round(
        header.game.clone(),
        N::new(header, Viewer::Referee)?,
        moves,
        |round, narrator| {
            for seat in Seat::all(N::Game::SEATS) {
                let entry = header.seats.as_ref().map_or("", |seats| &seats[seat]);
                cells
                    .add(&seed)
                    .add(header.game_number)
                    .add(round)
                    .add(as_text(entry))
                    .add(seat.index());
                (columns.round_cells)(narrator, seat, &mut cells);
                cells.add(seat.index()).end_row();
            }
            true
        },
    );
    Ok(cells.into_text())
}
