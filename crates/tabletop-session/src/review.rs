//! Looking back at a person's choices.

use std::fmt;

use tabletop::{Game, Improvement, Log, Move, Random, Seat};
use tabletop_text::{NameError, Narrator, counted, win_percent};

/// The mistakes that a review reports.
const MOST_MISTAKES: usize = 3;
/// Only this many choices are judged, from the end of the game, so that a review never takes long.
const MOST_CHOICES: usize = 100;

/// One seat's costliest choices in a game. They are judged by the game's advisor, which is told only
/// what the seat knew at the time. So a sound choice that turned out badly is no mistake.
#[derive(Clone, Debug)]
pub struct Review<N: Narrator> {
    /// How many of the seat's choices were judged. A move that was forced is no choice.
    pub choices: usize,
    /// Up to three, from the costliest.
    pub mistakes: Vec<Mistake<N>>,
}

/// A choice, and a move that was clearly better.
#[derive(Clone, Debug)]
pub struct Mistake<N: Narrator> {
    /// The round, counted from 1.
    pub round: u32,
    /// How many of the game's moves came before it.
    pub moves_before: usize,
    /// What the seat had been told.
    pub narrator: N,
    /// What the seat saw.
    pub view: <N::Game as Game>::View,
    /// What it did.
    pub played: <N::Game as Game>::Action,
    /// What it could have done.
    pub better: Improvement<<N::Game as Game>::Action>,
}

impl<N: Narrator> Review<N> {
    /// Reviews what `seat` did in a game. The moves at the positions in `unjudged` were not its own choices.
    pub fn new(log: &Log<N::Game>, seat: Seat, unjudged: &[usize]) -> Result<Self, NameError> {
        let mut narrator = N::new(log.header(), seat.into())?;
        let mut review = Self { choices: 0, mistakes: Vec::new() };
        let Some(mut advisor) = N::roster().advisor() else { return Ok(review) };
        // The game's own seed is a secret, so it has no part in this.
        let random = &mut Random::new(0);
        let mut is_listening = advisor.start(seat, log.header().game.rules(), random).is_ok();
        let mut own_left = log.moves().filter(|played| played.seat() == Some(seat)).count();
        for (moves_before, (game, step)) in log.positions().zip(log.steps(0)).enumerate() {
            if let Move::Seat(mover, played) = step.played
                && mover == seat
            {
                let (view, round) = (game.view(seat), game.rounds() + 1);
                let is_judged = own_left <= MOST_CHOICES && !unjudged.contains(&moves_before);
                if is_judged && N::Game::legal_count(&view) > 1 {
                    review.choices += 1;
                    if let Some(better) = advisor.improve_on(&view, played, random) {
                        let narrator = narrator.clone();
                        let mistake =
                            Mistake { round, moves_before, narrator, view, played, better };
                        review.mistakes.push(mistake);
                    }
                }
                own_left -= 1;
            }
            for event in step.seen_by(seat) {
                narrator.observe(event);
                is_listening = is_listening && advisor.observe(event).is_ok();
            }
        }
        review.mistakes.sort_by(|a, b| b.better.gain.total_cmp(&a.better.gain));
        review.mistakes.truncate(MOST_MISTAKES);
        Ok(review)
    }

    /// A sentence to put before the mistakes.
    pub fn summary(&self) -> String {
        let choices = counted(self.choices as u64, "choice");
        let basis = "judged only by what you knew then";
        match (self.choices, self.mistakes.len()) {
            (0, _) => "You had no choice to make in this game.".into(),
            (_, 0) => format!("You made {choices} and no clear mistake, {basis}."),
            (_, 1) => format!("You made {choices}. This one cost you the most, {basis}."),
            _ => format!("You made {choices}. These cost you the most, {basis}."),
        }
    }
}

impl<N: Narrator> Mistake<N> {
    /// Such as `Round 3: pick a slot`.
    pub fn title(&self) -> String {
        format!("Round {}: {}", self.round, self.narrator.prompt(&self.view).task)
    }

    /// The move that was made and the better one, as a person would type them.
    pub fn spelled(&self) -> [String; 2] {
        [self.played, self.better.advice.action]
            .map(|action| self.narrator.spell(&self.view, action))
    }

    /// The estimated chance to win after each of those two, in whole percent.
    pub fn percents(&self) -> [u8; 2] {
        let better = win_percent(&self.better.advice);
        let lost = (100.0 * self.better.gain).round().max(1.0) as u8;
        [better.saturating_sub(lost).max(1), better]
    }

    /// What was chosen, what was better, and by how much.
    pub fn verdict(&self) -> String {
        let ([played, better], [low, high]) = (self.spelled(), self.percents());
        format!(
            "You chose \"{played}\". Choosing \"{better}\" would have raised your chance to win from \
             about {low}% to {high}%."
        )
    }
}

impl<N: Narrator> fmt::Display for Review<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        self.mistakes.iter().try_for_each(|mistake| {
            let reason = &mistake.better.advice.reason;
            write!(f, "\n\n{}\n{}\nWhy: {reason}.", mistake.title(), mistake.verdict())
        })
    }
}
