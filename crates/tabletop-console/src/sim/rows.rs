//! The rows of `sim --csv` and `--rounds-csv`, written in game order as the games go.

use super::sheets::Sheets;
use tabletop::record::Header;
use tabletop::{Game, Move, Outcome, Seat, Step, Viewer};
use tabletop_arena::Statistic;
use tabletop_arena::spreadsheet::{Terminator, as_text, to_csv};
use tabletop_text::Narrator;

const GAMES: usize = 0;
const ROUNDS: usize = 1;

/// A game's own columns.
pub struct CsvColumns<N> {
    /// The columns of a game's row.
    pub of_a_game: &'static [&'static str],
    /// The columns of a round's row.
    pub of_a_round: &'static [&'static str],
    /// A seat's cells for a game, from the narrator after round 1.
    pub game_cells: fn(&N, Seat) -> Option<Vec<String>>,
    /// A seat's cells for a round, from the narrator after it.
    pub round_cells: fn(&N, Seat) -> Option<Vec<String>>,
}

impl<N> Default for CsvColumns<N> {
    fn default() -> Self {
        Self { of_a_game: &[], of_a_round: &[], game_cells: |_, _| None, round_cells: |_, _| None }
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
    first_game: Option<u64>,
    /// Of games, and of rounds.
    text: [String; 2],
    moves: Vec<Move<N::Game>>,
    game_number: u64,
}

impl<'a, N: Narrator> Rows<'a, N> {
    pub(super) fn new(run: Run<'a, N>) -> Self {
        Self { run, first_game: None, text: Default::default(), moves: Vec::new(), game_number: 0 }
    }

    /// Writes what is waiting.
    pub(super) fn write(&mut self) {
        for file in [GAMES, ROUNDS] {
            self.run.sheets.write(file, &std::mem::take(&mut self.text[file]));
        }
    }

    /// The narrator as each round ends. The moves are made again, as a simulation has no events.
    fn after_each_round(&self) -> Vec<N> {
        let mut game = self.run.start.clone();
        let mut narrator = N::new(&Header::new(game.clone()), Viewer::Referee)
            .expect("the default names are good");
        let mut narrators = Vec::new();
        for &played in &self.moves {
            let events = Step::apply(&mut game, played).expect("the move was legal").events;
            let next_round = events.iter().position(|(_, event)| N::begins_round(event));
            let (ending, beginning) = events.split_at(next_round.unwrap_or(events.len()));
            ending.iter().for_each(|(_, event)| narrator.observe(event));
            narrators.resize_with(game.rounds() as usize, || narrator.clone());
            beginning.iter().for_each(|(_, event)| narrator.observe(event));
        }
        narrators
    }

    /// A seat's row. `cells` follow the seat's number.
    fn row(&self, round: Option<usize>, seat: Seat, cells: Vec<String>) -> Vec<String> {
        let entry = (self.run.entry_at)(seat, self.game_number);
        let mut row = vec![self.run.seed.to_string(), self.game_number.to_string()];
        row.extend(round.map(|round| round.to_string()));
        row.extend([as_text(&self.run.entries[entry]), seat.index().to_string()]);
        row.extend(cells);
        row.push(entry.to_string());
        row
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
        let (columns, narrators) = (self.run.columns, self.after_each_round());
        let seats = Seat::all(N::Game::SEATS);
        if self.run.sheets.has(GAMES) {
            let row = |seat| {
                let own = narrators.first().and_then(|first| (columns.game_cells)(first, seat));
                let mut cells = own.unwrap_or_default();
                let result = match outcome.winner {
                    None => "draw",
                    Some(winner) if winner == seat => "win",
                    Some(_) => "loss",
                };
                cells.extend([result.into(), last.rounds().to_string()]);
                self.row(None, seat, cells)
            };
            let text = to_csv(seats.clone().map(row), Terminator::Any(b'\n'));
            self.text[GAMES] += &text;
        }
        if self.run.sheets.has(ROUNDS) {
            let mut rows = Vec::new();
            for (round, narrator) in (1..).zip(&narrators) {
                let cells = |seat| (columns.round_cells)(narrator, seat).unwrap_or_default();
                rows.extend(seats.clone().map(|seat| self.row(Some(round), seat, cells(seat))));
            }
            self.text[ROUNDS] += &to_csv(rows, Terminator::Any(b'\n'));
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
