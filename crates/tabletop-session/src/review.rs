//! Looking back at a person's choices.

use serde::{Deserialize, Serialize};
use std::fmt;
use tabletop::{Advice, Game, Improvement, Log, Move, Random, RandomBot, Seat, Table};
use tabletop_text::{NameError, Narrator, counted, win_percent};

/// The mistakes that a review reports.
const MOST_MISTAKES: usize = 3;
/// Only this many choices are judged, from the end of the game, so that a review never takes long.
const MOST_CHOICES: usize = 100;

/// One seat's costliest choices in a game. They are judged by the game's advisor, which is told only
/// what the seat knew at the time. So a sound choice that turned out badly is no mistake, and nor is
/// the move that was the hint.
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

/// What the advisor found. This is the slow part of a review, so a front end may keep it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verdicts<A> {
    choices: usize,
    /// Each after how many of the game's moves came before it.
    mistakes: Vec<(usize, Improvement<A>)>,
}

impl<A: Copy> Verdicts<A> {
    /// Judges what `seat` did in a game. The moves at the positions in `unjudged` were not its own choices.
    pub fn of<N: Narrator<Game: Game<Action = A>>>(
        log: &Log<N::Game>,
        seat: Seat,
        unjudged: &[usize],
    ) -> Result<Self, NameError> {
        let (header, mut verdicts) = (log.header(), Self { choices: 0, mistakes: Vec::new() });
        let mut narrator = N::new(header, seat.into())?;
        let Some(mut advisor) = N::roster().advisor() else { return Ok(verdicts) };
        // The game's own seed is a secret, so it has no part in judging.
        let random = &mut Random::new(0);
        let mut is_listening = advisor.start(seat, header.game.rules(), random).is_ok();
        let mut own_left = log.moves().filter(|played| played.seat() == Some(seat)).count();
        // But a hint was drawn from it, so a table of people is taken through the game to give each again.
        let mut table =
            Table::numbered(header.game.clone(), header.seed.unwrap_or(0), header.game_number);
        let mut people = vec![None::<RandomBot>; N::Game::SEATS];
        for (moves_before, step) in log.steps(0).enumerate() {
            if let Move::Seat(mover, played) = step.played
                && mover == seat
            {
                let view = table.view(seat);
                let is_played = |hint: Advice<A>| {
                    narrator.spell(&view, hint.action) == narrator.spell(&view, played)
                };
                let is_judged = own_left <= MOST_CHOICES && !unjudged.contains(&moves_before);
                if is_judged && N::Game::legal_count(&view) > 1 {
                    verdicts.choices += 1;
                    let better = advisor.improve_on(&view, played, random);
                    let better =
                        better.filter(|_| !table.advise(seat, &*advisor).is_some_and(is_played));
                    verdicts.mistakes.extend(better.map(|better| (moves_before, better)));
                }
                own_left -= 1;
            }
            table.catch_up(step.played, &mut people).expect("a log has only legal moves");
            for event in step.seen_by(seat) {
                narrator.observe(event);
                is_listening = is_listening && advisor.observe(event).is_ok();
            }
        }
        verdicts.mistakes.sort_by(|(_, a), (_, b)| b.gain.total_cmp(&a.gain));
        verdicts.mistakes.truncate(MOST_MISTAKES);
        Ok(verdicts)
    }
}

impl<N: Narrator> Review<N> {
    /// Reviews what `seat` did in a game. The moves at the positions in `unjudged` were not its own choices.
    pub fn new(log: &Log<N::Game>, seat: Seat, unjudged: &[usize]) -> Result<Self, NameError> {
        Self::from_verdicts(log, seat, Verdicts::of::<N>(log, seat, unjudged)?)
    }

    /// The review whose `verdicts` were worked out earlier, for this game and seat.
    pub fn from_verdicts(
        log: &Log<N::Game>,
        seat: Seat,
        verdicts: Verdicts<<N::Game as Game>::Action>,
    ) -> Result<Self, NameError> {
        let mut mistakes = Vec::new();
        for (moves_before, better) in verdicts.mistakes {
            let Some(Move::Seat(_, played)) = log.moves().nth(moves_before) else { continue };
            let before = log.up_to(moves_before);
            let (narrator, view) =
                (N::after(&before, seat.into())?, before.last_position().view(seat));
            mistakes.push(Mistake {
                round: before.rounds() + 1,
                moves_before,
                narrator,
                view,
                played,
                better,
            });
        }
        Ok(Self { choices: verdicts.choices, mistakes })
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
