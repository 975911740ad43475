//! A game with its players: the state, and moving it on.

pub(crate) mod saved;

use crate::{Answer, Question, Refusal, Score, Seating};
use std::fmt;
use tabletop::{Advice, Advisor, Bot, Decider, Interactive, Log, Move, Outcome, PlayError, Random};
use tabletop::{Seat, Step, Table, Turn, Viewer, record::Header};

/// A series of games between the same people and bots.
///
/// Every move is made by [`advance`](Self::advance). A person's answer is checked and held by
/// [`submit`](Self::submit) until then, so a front end can store a move before anyone hears of it.
///
/// The session is the referee. What is safe to show to a person is their
/// [`question`](Self::question), [`view`](Self::view), [`hint`](Self::hint) and
/// [`events_since`](Self::events_since); the game, the steps and the log hold every secret.
///
/// ```
/// use tabletop_session::{Seating, Session};
/// use wgg_core::{Game, PLAYER, WarOfGods};
///
/// let seating = Seating::new(wgg_bots::roster(), ["human", "greedy"])?;
/// let mut session = Session::new(WarOfGods::default(), 42, seating);
/// session.run()?;
/// while let Some(question) = session.question(PLAYER) {
///     let first = WarOfGods::legal_nth(&question.view, 0).unwrap();
///     session.submit(PLAYER, first)?;
///     session.run()?;
/// }
/// assert_eq!(session.score().games(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session<G: Interactive> {
    seating: Seating<G>,
    table: Table<G>,
    log: Log<G>,
    /// By seat, with `None` for a person.
    bots: Vec<Option<Bot<G>>>,
    /// How many moves the bots have heard of, once they have been started. They hear of a move at
    /// the next call, after the caller has stored it.
    moves_told: Option<usize>,
    /// By seat.
    people: Vec<Person<G>>,
    waits_for_everyone: bool,
    /// The results of the games before this one.
    earlier: Score,
}

/// What is kept for a seat in case a person has it.
struct Person<G: Interactive> {
    held: Option<Answer<G::Action>>,
    /// Made at the first hint, with the number of moves that it has heard of.
    advisor: Option<(Box<dyn Advisor<G> + Send>, usize)>,
}

impl<G: Interactive> Person<G> {
    fn by_seat() -> Vec<Self> {
        (0..G::SEATS).map(|_| Self { held: None, advisor: None }).collect()
    }
}

impl<G: Interactive> Session<G> {
    /// A session for game 1 of `seed`. `game` must not have begun.
    pub fn new(game: G, seed: u64, seating: Seating<G>) -> Self {
        Self::from_header(Header::new(game), seed, seating)
    }

    /// A session for the game that `header` begins, with its game number. The header's seed and
    /// seats give way to these, and so do its names if `seating` has any.
    pub fn from_header(mut header: Header<G>, seed: u64, seating: Seating<G>) -> Self {
        header.seed = Some(seed);
        header.seats = Some(seating.players().to_vec());
        header.names = seating.names().map(|names| names.as_slice().to_vec()).or(header.names);
        Self {
            table: Table::numbered(header.game.clone(), seed, header.game_number),
            bots: seating.bots(),
            moves_told: None,
            people: Person::by_seat(),
            waits_for_everyone: true,
            earlier: Score::default(),
            log: Log::new(header),
            seating,
        }
    }

    /// Begins with the results of earlier games.
    #[must_use]
    pub fn with_score(self, earlier: Score) -> Self {
        Self { earlier, ..self }
    }

    /// Asks only those who have a move to make, and makes each move as soon as the engine wants it.
    ///
    /// By default, when seats choose in secret at the same time, every person is asked and nothing
    /// happens until all have answered. Without that, who is kept waiting can show who has which
    /// role, so use this only in a front end that hides it in some other way.
    #[must_use]
    pub fn without_ready_check(self) -> Self {
        Self { waits_for_everyone: false, ..self }
    }

    /// Makes the next move: chance's, a bot's, or one that a person has submitted. `None` when
    /// the session is waiting for a person, or the game is over.
    ///
    /// It fails if a bot fails or makes an illegal move. The game is then unchanged.
    pub fn advance(&mut self) -> Result<Option<Step<G>>, PlayError<G>> {
        self.tell_bots()?;
        let was_simultaneous = self.is_simultaneous();
        let step = match self.table.turn() {
            Turn::Over(_) => return Ok(None),
            _ if self.awaits_an_answer_from_all() => return Ok(None),
            Turn::Seat(seat) if self.seating.is_person(seat) => match self.people[seat].held {
                Some(Answer::Move(action)) => self.table.submit(seat, action)?,
                Some(Answer::Ready) | None => return Ok(None),
            },
            Turn::Seat(_) | Turn::Chance => self.table.step(&mut self.bots)?,
        };
        Ok(Some(self.note(step, was_simultaneous)))
    }

    /// [Advances](Self::advance) until a person is needed or the game is over.
    ///
    /// It fails if a bot fails or makes an illegal move.
    pub fn run(&mut self) -> Result<(), PlayError<G>> {
        while self.advance()?.is_some() {}
        Ok(())
    }

    /// Makes a move from a record, and leaves the bots and the random streams as they were after
    /// it in the unbroken game. [`resume`](Self::resume) does this for a whole record.
    ///
    /// It fails if the move is illegal, or a bot fails.
    pub fn catch_up(&mut self, played: Move<G>) -> Result<Step<G>, PlayError<G>> {
        self.tell_bots()?;
        let was_simultaneous = self.is_simultaneous();
        let step = self.table.catch_up(played, &mut self.bots)?;
        Ok(self.note(step, was_simultaneous))
    }

    /// Begins the seed's next game with the same players. `game` must not have begun.
    pub fn next_game(&mut self, game: G) {
        self.earlier = self.score();
        let game_number = self.table.game_number().wrapping_add(1);
        self.table.restart(&game, game_number);
        self.log.restart(&game, game_number);
        (self.people, self.moves_told) = (Person::by_seat(), None);
    }

    /// Tells the bots that no more games will be played.
    ///
    /// It fails for the first bot that turns out to have failed after its last move.
    pub fn close(&mut self) -> Result<(), PlayError<G>> {
        let close = |(seat, bot): (Seat, &mut Option<Bot<G>>)| {
            bot.close().map_err(|stop| PlayError::Stopped { seat, stop })
        };
        Seat::all(G::SEATS).zip(&mut self.bots).map(close).fold(Ok(()), Result::and)
    }

    /// What the person at `seat` is asked now, if anything. Whether there is a question depends
    /// only on what that person may know.
    pub fn question(&self, seat: Seat) -> Option<Question<G>> {
        if !self.seating.is_person(seat) || self.people[seat].held.is_some() {
            return None;
        }
        let question = Question { id: self.log.count_seen_by(seat), view: self.view(seat) };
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
        self.log.seen_since(seat, heard).try_for_each(|event| advisor.observe(event)).ok()?;
        let advice = self.table.advise(seat, &*advisor);
        self.people[seat].advisor = Some((advisor, self.log.move_count()));
        advice
    }

    /// The events of this game that `viewer` may see, without the first `seen` of them.
    pub fn events_since(&self, viewer: impl Into<Viewer>, seen: usize) -> Vec<G::Event> {
        self.log.seen_by(viewer).skip(seen).cloned().collect()
    }

    /// What `seat` may know now.
    pub fn view(&self, seat: Seat) -> G::View {
        self.game().simultaneous_view(seat).unwrap_or_else(|| self.table.view(seat))
    }

    /// How this game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.table.turn().outcome()
    }

    /// The results so far, this game's included once it is over.
    pub fn score(&self) -> Score {
        let mut score = self.earlier.clone();
        score.add(self.outcome());
        score
    }

    /// Who has each seat.
    pub fn seating(&self) -> &Seating<G> {
        &self.seating
    }

    /// This game so far, with all its secrets.
    pub fn log(&self) -> &Log<G> {
        &self.log
    }

    /// This game, with all its secrets.
    pub fn game(&self) -> &G {
        self.table.game()
    }

    fn tell_bots(&mut self) -> Result<(), PlayError<G>> {
        match self.moves_told.replace(self.log.move_count()) {
            None => self.table.start(&mut self.bots),
            Some(told) => self.log.steps(told).try_for_each(|step| step.tell(&mut self.bots)),
        }
    }

    /// Whether people are choosing in secret at the same time.
    fn is_simultaneous(&self) -> bool {
        self.bots.iter().any(Option::is_none)
            && self.game().simultaneous_view(Seat::new(0)).is_some()
    }

    fn awaits_an_answer_from_all(&self) -> bool {
        self.waits_for_everyone
            && self.is_simultaneous()
            && self.seating.people().any(|seat| self.people[seat].held.is_none())
    }

    /// Takes note of a move that the table has made. `was_simultaneous` is from before the move.
    fn note(&mut self, step: Step<G>, was_simultaneous: bool) -> Step<G> {
        let phase_goes_on = was_simultaneous && self.is_simultaneous();
        let seats = Seat::all(G::SEATS).zip(&mut self.people);
        for (seat, person) in seats.filter(|&(seat, _)| self.bots[seat].is_none()) {
            // A seat that has moved counts as ready, so that it is not asked again in this phase.
            let moved = step.played.seat() == Some(seat);
            let held = if moved { Some(Answer::Ready) } else { person.held };
            person.held = held.filter(|_| phase_goes_on);
        }
        self.log.push(&step);
        step
    }
}

impl<G: Interactive> fmt::Debug for Session<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Session");
        fields.field("players", &self.seating.players()).field("moves", &self.log.move_count());
        fields.finish_non_exhaustive()
    }
}
