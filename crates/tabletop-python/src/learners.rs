//! Many games at once, each with one learner among built-in bots and the caller's own policies.

use crate::{Error, Observer, PythonGame, Referee, Result, parallel};
use serde::{Deserialize, Serialize};
use std::{sync::Arc, time::Instant};
use tabletop::{Random, Seat, Turn};

/// The most games that a thread takes at a time.
const SHARE: usize = 64;

const STEP_AGAIN: &str = "the last step took its actions and then stopped: step with the same actions to complete it, or reset";

/// Who has a seat beside the learner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opponent {
    /// A built-in bot, by its name.
    Bot(Arc<str>),
    /// One of the caller's policies, by its number. A game waits until the caller answers for it.
    Policy(usize),
}

/// The games of one seed. Each that begins takes the next game number, and the learner has the seat that
/// `sim --rotate` gives to its first entry.
///
/// What each game is to do is noted first, and then [played](Self::play). So no result depends on the
/// order in which they are played, or on an interruption.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Learners<G: PythonGame> {
    start: G,
    games: Vec<Learner<G>>,
    /// In the order in which they sit after the learner.
    opponents: Vec<Opponent>,
    seed: u64,
    next_game_number: u64,
    /// With this, the games in which the learner would have another seat are passed over.
    #[serde(default)]
    pub seat: Option<Seat>,
    /// The most threads to use, if that is not one for each core.
    #[serde(default)]
    pub threads: Option<usize>,
    #[serde(skip, default = "cores")]
    cores: usize,
}

/// An observation and a mask for each game.
pub struct Rows<'a> {
    pub observations: &'a mut [f32],
    pub masks: &'a mut [i8],
    /// Otherwise they are as the last call left them, and only games that go on are written again.
    pub are_blank: bool,
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Due {
    Begin { game_number: u64 },
    Action(u8),
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
struct Learner<G: PythonGame> {
    table: Referee<G>,
    /// The actions that the seat to move has taken towards its move.
    chosen: Vec<u8>,
    /// The learner's action, from when it is taken until its step is complete.
    taken: Option<i64>,
    #[serde(default)]
    due: Option<Due>,
    /// The actions that its last mask allowed, until one is taken. Checking by these is quick.
    #[serde(skip)]
    allowed: u128,
}

impl<G: PythonGame> Learners<G> {
    /// Set the opponents before the games begin.
    pub fn new(start: G, count: usize) -> Self {
        let table = Referee::new(start.clone(), 0, 1);
        let learner = |_| Learner {
            table: table.clone(),
            chosen: Vec::new(),
            taken: None,
            due: None,
            allowed: 0,
        };
        let games = (0..count).map(learner).collect();
        Self {
            start,
            games,
            opponents: Vec::new(),
            seed: 0,
            next_game_number: 1,
            seat: None,
            threads: None,
            cores: cores(),
        }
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

    /// Makes the games that begin from now on those of `seed`. Unless a seat is chosen, the seed picks
    /// which of its first games is next, so that each seat is as likely as any other.
    pub fn reseed(&mut self, seed: u64) {
        // Consecutive seeds take the seats in turn. The random part does as much for 0, 100, 200 and so on.
        let seats = G::SEATS as u64;
        let seat = (seed % seats + u64::from(Random::new(seed / seats).word())) % seats;
        self.seed = seed;
        self.go_to(1 + self.seat.map_or(seat, |seat| seat.index() as u64));
    }

    /// Gives the next game that begins this number, which is at least 1.
    pub fn go_to(&mut self, game_number: u64) {
        self.next_game_number = game_number;
    }

    /// Game `at`, with its secrets, and the learner's seat in it.
    pub fn table(&self, at: usize) -> (&Referee<G>, Seat) {
        (&self.games[at].table, self.games[at].seat())
    }

    /// Has a new game take the place of game `at`.
    pub fn begin(&mut self, at: usize) {
        loop {
            let game_number = self.next_game_number;
            self.next_game_number = game_number.wrapping_add(1).max(1);
            if self.seat.is_none_or(|seat| seat == Seat::first_in_rotation(G::SEATS, game_number)) {
                return self.games[at].plan(Due::Begin { game_number });
            }
        }
    }

    /// Takes the learner's action in each game, unless a step that was cut short has taken them
    /// already. If any is not allowed, none is taken.
    pub fn step(&mut self, actions: &[i64]) -> Result<()> {
        for (at, &action) in actions.iter().enumerate() {
            match self.games[at].taken {
                None => self.check(at, action)?,
                Some(taken) if taken == action => {}
                Some(_) => return Err(Error::value(STEP_AGAIN)),
            }
        }
        for (at, &action) in actions.iter().enumerate() {
            let game = &mut self.games[at];
            match game.taken.replace(action) {
                Some(_) => {}
                None if game.allowed == 0 && game.is_over() => self.begin(at),
                None => game.plan(Due::Action(action as u8)),
            }
        }
        Ok(())
    }

    /// Takes an action for each seat that is waiting for this policy. If any is not allowed, none is taken.
    pub fn answer(&mut self, policy: usize, actions: &[i64]) -> Result<()> {
        let actions = self.waiting_for(policy).into_iter().zip(actions);
        actions.clone().try_for_each(|(at, &action)| self.check(at, action))?;
        actions.for_each(|(at, &action)| self.games[at].plan(Due::Action(action as u8)));
        Ok(())
    }

    /// Whether the seat to move in game `at` may take this action. A game that is over ignores it.
    fn check(&self, at: usize, action: i64) -> Result<()> {
        let game = &self.games[at];
        if (0..128).contains(&action) && game.allowed >> action & 1 == 1 || game.is_over() {
            return Ok(());
        }
        match G::Observer::check(&game.table.movers_view(), &game.chosen, action) {
            Err(why) if self.count() > 1 => Err(Error::illegal(format_args!("game {at}: {why}"))),
            checked => checked.map(drop),
        }
    }

    /// Does what is due in each game from number `first`, and plays the bots' moves that follow. Each
    /// game's row then has what its seat to move knows. It gives the first game that it had not
    /// reached by the `deadline`.
    pub fn play(&mut self, first: usize, rows: &mut Rows, deadline: Instant) -> Result<usize> {
        let (size, actions) = (G::Observer::SIZE, G::Observer::ACTIONS);
        let (count, threads) = (self.count(), self.threads.unwrap_or(self.cores).min(self.cores));
        let share = (count / threads / 8).clamp(1, SHARE);
        let observations = rows.observations[first * size..].chunks_mut(share * size);
        let masks = rows.masks[first * actions..].chunks_mut(share * actions);
        let mut shares = self.games[first..].chunks_mut(share).zip(observations.zip(masks));
        parallel::for_each(&mut shares, threads, deadline, |(games, (observations, masks))| {
            let own_rows = observations.chunks_mut(size).zip(masks.chunks_mut(actions));
            for (game, (observation, mask)) in games.iter_mut().zip(own_rows) {
                if rows.are_blank || game.due.is_some() {
                    game.play(&self.start, self.seed, &self.opponents)?;
                    game.observe(observation, mask);
                }
            }
            Ok(())
        })?;
        Ok(count - shares.map(|(games, _)| games.len()).sum::<usize>())
    }

    /// The games that are waiting for this policy.
    pub fn waiting_for(&self, policy: usize) -> Vec<usize> {
        let is_waiting = |&at: &usize| {
            self.games[at].opponent_to_move(&self.opponents) == Some(&Opponent::Policy(policy))
        };
        (0..self.count()).filter(is_waiting).collect()
    }

    /// Completes the step, and gives each game's reward and whether it is over.
    pub fn complete(&mut self) -> (Vec<f64>, Vec<bool>) {
        let result = |game: &mut Learner<G>| {
            game.taken = None;
            match game.allowed {
                0 => (game.table.game().reward(game.seat()), game.is_over()),
                _ => (0.0, false),
            }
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

    fn plan(&mut self, due: Due) {
        (self.due, self.allowed) = (Some(due), 0);
    }

    /// Writes what the seat to move knows. Once the game is over that is the learner, and the mask
    /// allows every action, as the next is ignored.
    fn observe(&mut self, observation: &mut [f32], mask: &mut [i8]) {
        self.allowed = self.table.fill(self.observed_seat(), &self.chosen, observation, mask);
        if self.is_over() {
            mask.fill(1);
        }
    }

    fn play(&mut self, start: &G, seed: u64, opponents: &[Opponent]) -> Result<()> {
        match self.due.take() {
            Some(Due::Begin { game_number }) => {
                self.table.restart(start, seed, game_number);
                self.chosen.clear();
            }
            Some(Due::Action(action)) => {
                self.chosen.push(action);
                if let Some(action) = G::Observer::decode(&self.table.movers_view(), &self.chosen) {
                    self.chosen.clear();
                    self.table.act(action)?;
                }
            }
            None => {}
        }
        while let Some(Opponent::Bot(name)) = self.opponent_to_move(opponents) {
            // It may have taken over from a policy in the middle of a move.
            self.chosen.clear();
            self.table.ask(name)?;
        }

        Ok(())
    }
}
