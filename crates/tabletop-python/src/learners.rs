//! Many games at once, each with one learner among built-in bots.

use crate::{Error, Observer, PythonGame, Result};
use tabletop::{Bot, Decider, Seat, Step, Table, Turn};

/// The games of one seed. Each that begins takes the next game number, and the learner has the seat that
/// `sim --rotate` gives to its first entry.
pub struct Learners<G: PythonGame> {
    start: G,
    games: Vec<Learner<G>>,
    next_game_number: u64,
}

struct Learner<G: PythonGame> {
    table: Table<G>,
    seat: Seat,
    /// By seat, with `None` for the learner's.
    bots: Vec<Option<Bot<G>>>,
    observer: G::Observer,
    /// The actions that it has taken towards its move.
    chosen: Vec<u8>,
}

/// Where one game's step is written.
pub struct Row<'a> {
    /// The learner's observation.
    pub observation: &'a mut [f32],
    /// Its mask. Once the game is over it allows every action, as the next one is ignored.
    pub mask: &'a mut [i8],
    /// Its reward.
    pub reward: &'a mut f64,
    /// Whether the game is over.
    pub terminated: &'a mut bool,
}

impl<G: PythonGame> Learners<G> {
    /// `opponents` is one bot's name for all the other seats, or a name for each, in the order in which
    /// they sit after the learner.
    pub fn new(start: G, count: usize, opponents: &[String]) -> Result<Self> {
        if ![1, G::SEATS - 1].contains(&opponents.len()) {
            let (wanted, given) = (G::SEATS - 1, opponents.len());
            return Err(Error::value(format_args!(
                "name one opponent, or one for each of {wanted} seats, not {given}"
            )));
        }
        let learner = |_| {
            let bots =
                opponents.iter().cycle().take(G::SEATS - 1).map(|name| G::bot(name).map(Some));
            Ok(Learner {
                table: Table::new(start.clone(), 0),
                seat: Seat::new(0),
                bots: [Ok(None)].into_iter().chain(bots).collect::<Result<_>>()?,
                observer: G::Observer::new(Seat::new(0), start.rules()),
                chosen: Vec::new(),
            })
        };
        Ok(Self {
            games: (0..count).map(learner).collect::<Result<_>>()?,
            start,
            next_game_number: 1,
        })
    }

    /// How many games are played at once.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// Makes the games that begin from now on those of `seed`, from its first.
    pub fn reseed(&mut self, seed: u64) {
        self.games.iter_mut().for_each(|game| game.table = Table::new(self.start.clone(), seed));
        self.go_to(1);
    }

    /// Gives the next game that begins this number, which is at least 1.
    pub fn go_to(&mut self, game_number: u64) {
        self.next_game_number = game_number;
    }

    /// The number of each present game, and the learner's seat in it.
    pub fn places(&self) -> impl Iterator<Item = (u64, Seat)> {
        self.games.iter().map(|game| (game.table.game_number(), game.seat))
    }

    /// Whether each game would take its action.
    pub fn check(&self, actions: &[i64]) -> Result<()> {
        if actions.len() != self.games.len() {
            return Err(Error::value(format_args!(
                "{} games need as many actions, not {}",
                self.games.len(),
                actions.len()
            )));
        }
        for (at, (game, &action)) in self.games.iter().zip(actions).enumerate() {
            if game.table.turn().outcome().is_none() {
                let checked = G::Observer::check(&game.table.view(game.seat), &game.chosen, action);
                checked.map_err(|why| match actions.len() {
                    1 => why,
                    _ => Error::illegal(format_args!("game {at}: {why}")),
                })?;
            }
        }
        Ok(())
    }

    /// Takes a [checked](Self::check) action in game `at`, and plays on to the learner's next. With no
    /// action, or if the game was over, it begins a new one.
    pub fn step(&mut self, at: usize, action: Option<i64>, row: Row) -> Result<()> {
        let game = &mut self.games[at];
        match action.filter(|_| game.table.turn().outcome().is_none()) {
            Some(action) => game.act(action as u8)?,
            None => {
                game.begin(&self.start, self.next_game_number)?;
                self.next_game_number = self.next_game_number.wrapping_add(1).max(1);
            }
        }
        game.observer.fill(&game.table.view(game.seat), &game.chosen, row.observation, row.mask);
        (*row.reward, *row.terminated) =
            (game.table.game().reward(game.seat), game.table.turn().outcome().is_some());
        if *row.terminated {
            row.mask.fill(1);
        }
        Ok(())
    }
}

impl<G: PythonGame> Learner<G> {
    fn begin(&mut self, start: &G, game_number: u64) -> Result<()> {
        let seat = Seat::new(((game_number - 1) % G::SEATS as u64) as u8);
        self.bots.rotate_right((G::SEATS + seat.index() - self.seat.index()) % G::SEATS);
        (self.seat, self.observer) = (seat, G::Observer::new(seat, start.rules()));
        self.chosen.clear();
        self.table.restart(start, game_number);
        self.table.start(&mut self.bots).map_err(Error::value)?;
        self.play_others()
    }

    fn act(&mut self, action: u8) -> Result<()> {
        self.chosen.push(action);
        let Some(action) = G::Observer::decode(&self.table.view(self.seat), &self.chosen) else {
            return Ok(());
        };
        self.chosen.clear();
        let step = self.table.act(self.seat, action).map_err(Error::illegal)?;
        self.tell(&step)?;
        self.play_others()
    }

    fn play_others(&mut self) -> Result<()> {
        while !matches!(self.table.turn(), Turn::Over(_))
            && self.table.turn() != Turn::Seat(self.seat)
        {
            let step = self.table.step(&mut self.bots).map_err(Error::value)?;
            self.tell(&step)?;
        }
        Ok(())
    }

    fn tell(&mut self, step: &Step<G>) -> Result<()> {
        step.seen_by(self.seat).for_each(|event| self.observer.observe(event));
        match self.bots.iter().any(Decider::listens) {
            true => step.tell(&mut self.bots).map_err(Error::value),
            false => Ok(()),
        }
    }
}
