//! A person at a prompt, as a `Decider`.

use crate::narrator::{Action, Event, View};
use crate::{Console, Narrator, stage::Stage};
use std::cell::{LazyCell, RefCell};
use tabletop::{Advisor, Decider, Game, Random, Seat, Stop};

const OTHER_ANSWERS: &str =
    "You can also type hint for advice, auto to play that advice, or quit to leave.";

pub(crate) struct Person<'a, 'c, N: Narrator> {
    pub(crate) seat: Seat,
    pub(crate) console: &'c Console,
    pub(crate) stage: &'a RefCell<Stage<'c, N>>,
    /// Follows the game from this seat, so a hint knows only what the person could.
    pub(crate) advisor: Box<dyn Advisor<N::Game>>,
}

impl<N: Narrator> Decider<N::Game> for Person<'_, '_, N> {
    fn decide(&mut self, view: &View<N>, random: &mut Random) -> Result<Action<N>, Stop> {
        let mut stage = self.stage.borrow_mut();
        let (narrator, mut prompt) = stage.turn_to(self.seat, view)?;
        prompt.help = format!("{}\n{OTHER_ANSWERS}", prompt.help);
        let mut copy = random.clone();
        let advice = LazyCell::new(|| self.advisor.advise(view, &mut copy));
        let action = self.console.ask(&prompt, |answer| {
            let (hint, auto) =
                (answer.eq_ignore_ascii_case("hint"), answer.eq_ignore_ascii_case("auto"));
            if !hint && !auto {
                return narrator.read(view, answer);
            }
            let advice = advice.as_ref().ok_or("There is no hint for this move.")?;
            let spelled = narrator.spell(view, advice.action);
            if auto {
                self.console.print(&format!("Playing the hint: {spelled}\n"));
                return Ok(advice.action);
            }
            // An estimate should not claim to be certain.
            let percent = (100.0 * advice.win_chance).round().clamp(1.0, 99.0);
            Err(format!(
                "Hint: {spelled} (estimated chance to win: {percent}%)\nWhy: {}.",
                advice.reason
            ))
        })?;
        drop(advice);
        stage.answered();
        drop(stage);
        self.catch_up(view, random).map(|()| action)
    }

    /// The stream moves on as the expert's does, hint or no hint. So asking changes nothing, and
    /// each hint has fresh random numbers.
    fn catch_up(&mut self, _: &View<N>, random: &mut Random) -> Result<(), Stop> {
        random.fork();
        Ok(())
    }

    fn start(
        &mut self,
        seat: Seat,
        rules: &<N::Game as Game>::Rules,
        random: &mut Random,
    ) -> Result<(), Stop> {
        self.advisor.start(seat, rules, &mut random.clone())
    }

    fn observe(&mut self, event: &Event<N>) -> Result<(), Stop> {
        self.advisor.observe(event)
    }
}
