//! Many games at once, each with one learner among built-in bots and the caller's own policies.

use crate::{Error, Observer, PythonGame, Referee, Result};
use serde::{Deserialize, Serialize};
use tabletop::{Seat, Turn};

/// Who has a seat beside the learner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opponent {
    /// A built-in bot, by its name.
    Bot(String),
    /// One of the caller's policies, by its number. A game waits until the caller answers for it.
    Policy(usize),
}

/// The games of one seed. Each that begins takes the next game number, and the learner has the seat that
/// `sim --rotate` gives to its first entry.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Learners<G: PythonGame> {
    start: G,
    games: Vec<Learner<G>>,
    /// In the order in which they sit after the learner.
    opponents: Vec<Opponent>,
    seed: u64,
    next_game_number: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Learner<G: PythonGame> {
    table: Referee<G>,
    /// The actions that the seat to move has taken towards its move.
    chosen: Vec<u8>,
    /// The learner's action, from when it is taken until its step is complete.
    taken: Option<i64>,
}

impl<G: PythonGame> Learners<G> {
    /// Set the opponents before the games begin.
    pub fn new(start: G, count: usize) -> Self {
        let table = Referee::new(start.clone(), 0, 1);
        let learner = |_| Learner { table: table.clone(), chosen: Vec::new(), taken: None };
        let games = (0..count).map(learner).collect();
        Self { start, games, opponents: Vec::new(), seed: 0, next_game_number: 1 }
    }

    /// Seats one opponent in all the other seats, or one in each. They take over the games in play.
    pub fn set_opponents(&mut self, opponents: &[Opponent]) -> Result<()> {
        if ![1, G::SEATS - 1].contains(&opponents.len()) {
            let (wanted, given) = (G::SEATS - 1, opponents.len());
            return Err(Error::value(format_args!(
                "name one opponent, or one for each of {wanted} seats, not {given}"
            )));
        }
        for opponent in opponents {
            if let Opponent::Bot(name) = opponent {
                G::bot(name)?;
            }
        }
        self.opponents = opponents.iter().cycle().take(G::SEATS - 1).cloned().collect();
        Ok(())
    }

    /// How many games are played at once.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// Makes the games that begin from now on those of `seed`, from its first.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.go_to(1);
    }

    /// Gives the next game that begins this number, which is at least 1.
    pub fn go_to(&mut self, game_number: u64) {
        self.next_game_number = game_number;
    }

    /// Game `at`, with its secrets, and the learner's seat in it.
    pub fn table(&self, at: usize) -> (&Referee<G>, Seat) {
        (&self.games[at].table, self.games[at].seat())
    }

    /// Begins a new game in place of game `at`, and plays the bots' first moves.
    pub fn begin(&mut self, at: usize) -> Result<()> {
        let game = &mut self.games[at];
        game.table.restart(&self.start, self.seed, self.next_game_number);
        game.chosen.clear();
        self.next_game_number = self.next_game_number.wrapping_add(1).max(1);
        game.play_bots(&self.opponents)
    }

    /// Whether the learner may take this action in game `at`.
    pub fn check_step(&self, at: usize, action: i64) -> Result<()> {
        match self.games[at].taken {
            Some(taken) if taken == action => Ok(()),
            Some(_) => Err(Error::value(
                "the last step took its actions and then stopped: step with the same actions to complete it, or reset",
            )),
            None => self.check(at, action),
        }
    }

    /// Whether the seat to move in game `at` may take this action. A game that is over ignores it.
    pub fn check(&self, at: usize, action: i64) -> Result<()> {
        let game = &self.games[at];
        if game.is_over() {
            return Ok(());
        }
        match G::Observer::check(&game.table.movers_view(), &game.chosen, action) {
            Err(why) if self.count() > 1 => Err(Error::illegal(format_args!("game {at}: {why}"))),
            checked => checked.map(drop),
        }
    }

    /// Takes the learner's checked action, unless a step that was cut short has taken it already.
    pub fn step(&mut self, at: usize, action: i64) -> Result<()> {
        let game = &mut self.games[at];
        match game.taken.replace(action) {
            Some(_) => game.play_bots(&self.opponents),
            None if game.is_over() => self.begin(at),
            None => self.act(at, action),
        }
    }

    /// Takes a checked action for the seat to move, and plays the bots' moves that follow.
    pub fn act(&mut self, at: usize, action: i64) -> Result<()> {
        let game = &mut self.games[at];
        game.chosen.push(action as u8);
        let Some(action) = G::Observer::decode(&game.table.movers_view(), &game.chosen) else {
            return Ok(());
        };
        game.chosen.clear();
        game.table.act(action)?;
        game.play_bots(&self.opponents)
    }

    /// The games that are waiting for this policy.
    pub fn waiting_for(&self, policy: usize) -> Vec<usize> {
        let is_waiting = |&at: &usize| {
            self.games[at].opponent_to_move(&self.opponents) == Some(&Opponent::Policy(policy))
        };
        (0..self.count()).filter(is_waiting).collect()
    }

    /// Writes what the seat to move knows. Once the game is over that is the learner, and the mask
    /// allows every action, as the next is ignored.
    pub fn observe(&mut self, at: usize, observation: &mut [f32], mask: &mut [i8]) {
        let game = &mut self.games[at];
        game.table.fill(game.observed_seat(), &game.chosen, observation, mask);
        if game.is_over() {
            mask.fill(1);
        }
    }

    /// Completes the step, and gives each game's reward and whether it is over.
    pub fn complete(&mut self) -> (Vec<f64>, Vec<bool>) {
        let result = |game: &mut Learner<G>| {
            game.taken = None;
            (game.table.game().reward(game.seat()), game.is_over())
        };
        self.games.iter_mut().map(result).unzip()
    }

    /// Whether a step has begun and is not complete.
    pub fn is_in_a_step(&self) -> bool {
        self.games.iter().any(|game| game.taken.is_some())
    }
}

impl<G: PythonGame> Learner<G> {
    fn seat(&self) -> Seat {
        Seat::first_in_rotation(G::SEATS, self.table.game_number())
    }

    fn observed_seat(&self) -> Seat {
        match self.table.game().turn() {
            Turn::Seat(mover) => mover,
            _ => self.seat(),
        }
    }

    fn is_over(&self) -> bool {
        self.table.game().turn().outcome().is_some()
    }

    fn opponent_to_move<'a>(&self, opponents: &'a [Opponent]) -> Option<&'a Opponent> {
        let Turn::Seat(mover) = self.table.game().turn() else { return None };
        let after_learner = (G::SEATS + mover.index() - self.seat().index()) % G::SEATS;
        opponents.get(after_learner.checked_sub(1)?)
    }

    fn play_bots(&mut self, opponents: &[Opponent]) -> Result<()> {
        while let Some(Opponent::Bot(name)) = self.opponent_to_move(opponents) {
            // It may have taken over from a policy in the middle of a move.
            self.chosen.clear();
            self.table.ask(name)?;
        }
        // This is quicker now, while the events are in the processor's cache.
        self.table.tell_observer(self.observed_seat());
        Ok(())
    }
}
