//! Asking people, taking their answers, and giving them hints.

use super::Session;
use crate::{Answer, Question, Refusal};
use tabletop::{Advice, Interactive, Random, Seat};

impl<G: Interactive> Session<G> {
    /// What the person at `seat` is asked now, if anything. Whether there is a question depends
    /// only on what that person may know.
    pub fn question(&self, seat: Seat) -> Option<Question<G>> {
        if !self.seating.is_person(seat) || self.people[seat].held.is_some() {
            return None;
        }
        let question = Question { id: self.people[seat].events_seen, view: self.view(seat) };
        let everyone_is_asked = self.waits_for_everyone && self.is_simultaneous();
        (everyone_is_asked || !question.wants_ready()).then_some(question)
    }

    /// Takes a person's answer, and holds it until [`advance`](Self::advance) can make the move.
    /// Before a round of Marble Master, people may answer in any order.
    ///
    /// It fails if the seat has no open question, or this does not answer it. Nothing changes then.
    pub fn submit(
        &mut self,
        seat: Seat,
        answer: impl Into<Answer<G::Action>>,
    ) -> Result<(), Refusal<G>> {
        let (question, answer) = (self.question(seat).ok_or(Refusal::NotAsked)?, answer.into());
        match (answer, question.wants_ready()) {
            (Answer::Ready, true) => {}
            (Answer::Ready, false) => return Err(Refusal::MoveNeeded),
            (Answer::Move(_), true) => return Err(Refusal::ReadyNeeded),
            (Answer::Move(action), false) => {
                G::check(&question.view, action).map_err(Refusal::Illegal)?;
            }
        }
        self.people[seat].held = Some(answer);
        Ok(())
    }

    /// The answer that `seat` has submitted, while the session is holding it.
    pub fn held(&self, seat: Seat) -> Option<Answer<G::Action>> {
        self.people.get(seat.index())?.held
    }

    /// What the roster's advisor would do, knowing only what the person at `seat` knows. `None`
    /// if they have no move to choose. Asking changes nothing in the game.
    pub fn hint(&mut self, seat: Seat) -> Option<Advice<G::Action>> {
        self.question(seat).filter(|question| !question.wants_ready())?;
        let (mut advisor, heard) = match self.people[seat].advisor.take() {
            Some(known) => known,
            None => {
                let mut advisor = self.seating.roster().advisor()?;
                advisor.start(seat, self.game().rules(), &mut Random::new(0)).ok()?;
                (advisor, 0)
            }
        };
        self.events_since(seat, heard).iter().try_for_each(|event| advisor.observe(event)).ok()?;
        let advice = self.table.advise(seat, &*advisor);
        self.people[seat].advisor = Some((advisor, self.people[seat].events_seen));
        advice
    }
}
