//! The state, and the rules of a round.

mod history;
pub(crate) mod position;
mod sample;
pub(crate) mod saved;

use crate::board::{Board, Notes, Turns};
use crate::pieces::is_permutation;
use crate::{Action, Card, Chance, Decision, Event, Illegal, Pair, Pick, Role, Rules};
use crate::{SEATS, Swap, View};
use tabletop::{Audience, Game, Interactive, Move, Outcome, Random, Seat, Turn};

/// A game of Marble Master, with all its secrets. The default has the standard rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarbleMaster {
    board: Board,
    notes: [Notes; 4],
    roles: [Role; 4],
    hidden: Hidden,
    /// What must be decided next: `None` before the deal and after the end.
    asked: Option<Decision>,
    /// Who must decide it.
    due: Seat,
}

/// This round's secrets. Each field is set by a move before anything reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hidden {
    /// By slot.
    cards: [Card; 7],
    order: [Seat; 4],
    targets: [Seat; 2],
}

impl Hidden {
    const UNSET: Self = Self { cards: Card::ALL, order: SEATS, targets: [SEATS[0]; 2] };
}

impl Default for MarbleMaster {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}

impl MarbleMaster {
    /// A game before the roles are dealt.
    pub fn new(rules: Rules) -> Self {
        let marbles = [rules.start(); 4];
        Self {
            board: Board { rules, rounds: 0, marbles, turns: Turns::NONE, ending: None },
            notes: [Notes::default(); 4],
            roles: Role::ALL,
            hidden: Hidden::UNSET,
            asked: None,
            due: SEATS[0],
        }
    }

    /// Each seat's marbles.
    pub fn marbles(&self) -> [u32; 4] {
        self.board.marbles
    }

    /// Each seat's role, once they are dealt. This is a secret.
    pub fn roles(&self) -> Option<[Role; 4]> {
        (self.turn() != Turn::Chance).then_some(self.roles)
    }

    /// The card that lies in each slot now, once they are placed. This is a secret.
    pub fn cards(&self) -> Option<[Card; 7]> {
        self.notes.iter().any(|notes| notes.placed.is_some()).then_some(self.hidden.cards)
    }

    fn deal(&mut self, roles: [Role; 4], emit: &mut impl Emit) -> Result<(), Illegal> {
        if !is_permutation(roles.map(Role::index)) {
            return Err(Illegal::NotEveryRole);
        }
        self.roles = roles;
        SEATS.into_iter().for_each(|seat| self.tell_role(seat, emit));
        self.between_rounds(emit);
        Ok(())
    }

    #[inline]
    fn tell_role(&self, seat: Seat, emit: &mut impl Emit) {
        emit(Audience::Only(seat), Event::RoleGiven { seat, role: self.roles[seat] });
    }

    /// Clears the last round away, then ends the game or begins the next.
    #[inline(always)]
    fn between_rounds(&mut self, emit: &mut impl Emit) {
        self.notes = self.roles.map(|role| Notes { role: Some(role), ..Notes::default() });
        (self.board.turns, self.hidden) = (Turns::NONE, Hidden::UNSET);
        let winner = self.winner();
        if winner.is_some() || self.board.rounds >= self.board.rules.max_rounds() {
            self.board.ending = Some((Outcome { winner }, self.roles));
            (self.due, self.asked) = (SEATS[0], None);
            emit(Audience::All, Event::Ended { winner, roles: self.roles });
        } else {
            emit(Audience::All, Event::RoundBegan { round: self.board.rounds + 1 });
            self.ask_before_round(0, emit);
        }
    }

    /// The sole leader, if it has reached the goal.
    #[inline]
    fn winner(&self) -> Option<Seat> {
        let marbles = self.board.marbles;
        let most = marbles.into_iter().fold(0, u32::max);
        if most < self.board.rules.goal() {
            return None;
        }
        let mut leaders = SEATS.into_iter().filter(|&seat| marbles[seat] == most);
        leaders.next().filter(|_| leaders.next().is_none())
    }

    /// Asks the next Master or Gambler, counting from seat `first`, for its move before the round.
    /// If none is left, the turns begin.
    #[inline(always)]
    fn ask_before_round(&mut self, first: usize, emit: &mut impl Emit) {
        // A bit mask finds that seat faster than a loop, whose branches are hard to predict.
        let acts = |seat: usize| u32::from(self.roles[seat].before_round().is_some()) << seat;
        let waiting = (0..SEATS.len()).map(acts).sum::<u32>() >> first << first;
        match SEATS.get(waiting.trailing_zeros() as usize) {
            Some(&seat) => (self.due, self.asked) = (seat, self.roles[seat].before_round()),
            None => self.next_turn(emit),
        }
    }

    #[inline(always)]
    fn next_turn(&mut self, emit: &mut impl Emit) {
        let Some(&seat) = self.hidden.order.get(self.board.turns.begun().len()) else {
            return self.settle(emit);
        };
        self.board.turns.begin(seat);
        self.due = seat;
        self.asked = self.roles[seat].before_pick().or(Some(Decision::Pick));
        emit(Audience::All, Event::TurnBegan { seat });
    }

    /// Makes a move that has been checked.
    #[inline]
    fn act(&mut self, seat: Seat, action: Action, emit: &mut impl Emit) {
        let (notes, rules) = (&mut self.notes[seat], &self.board.rules);
        let secret = Audience::Only(seat);
        match action {
            Action::Place(cards) => {
                (self.hidden.cards, notes.placed) = (cards, Some(cards));
                let multipliers = cards.map(|card| rules.multiplier(card));
                emit(secret, Event::Placed { seat, multipliers });
                self.ask_before_round(seat.index() + 1, emit);
            }
            Action::Order(order) => {
                (self.hidden.order, notes.order) = (order, Some(order));
                emit(secret, Event::Ordered { seat, order });
                self.ask_before_round(seat.index() + 1, emit);
            }
            Action::Swap(slots) => {
                let [low, high] = slots.both();
                self.hidden.cards.swap(low.index(), high.index());
                let multipliers = [low, high].map(|at| rules.multiplier(self.hidden.cards[at]));
                notes.swapped = Some(Swap { slots, multipliers });
                emit(secret, Event::Swapped { seat, slots, multipliers });
                self.asked = Some(Decision::Pick);
            }
            Action::Target(seats) => {
                (self.hidden.targets, notes.targets) = (seats.both(), Some(seats));
                emit(secret, Event::Targeted { seat, seats });
                self.asked = Some(Decision::Pick);
            }
            Action::Pick(slot) => {
                let multiplier = rules.multiplier(self.hidden.cards[slot]);
                self.board.turns.announce(seat, Pick { slot, multiplier });
                emit(Audience::All, Event::Picked { seat, slot, multiplier });
                self.next_turn(emit);
            }
        }
    }

    #[inline(always)]
    fn settle(&mut self, emit: &mut impl Emit) {
        let [low, high] = self.hidden.targets;
        let (seats, picks) = (Pair::ascending(low, high), self.board.turns.picks());
        let rewards = SEATS.map(|seat| picks[seats.counterpart(seat)].map_or(0, Pick::reward));
        self.roles.swap(low.index(), high.index());
        emit(Audience::All, Event::Exchanged { seats });
        self.tell_role(low, emit);
        self.tell_role(high, emit);

        for (marbles, reward) in self.board.marbles.iter_mut().zip(rewards) {
            *marbles = marbles.saturating_add_signed(reward);
        }
        self.board.rounds += 1;
        emit(Audience::All, Event::Settled { rewards, marbles: self.board.marbles });
        self.between_rounds(emit);
    }
}

/// A short name for the callback that receives events.
trait Emit: FnMut(Audience, Event) {}

impl<F: FnMut(Audience, Event)> Emit for F {}

impl Game for MarbleMaster {
    const NAME: &'static str = "marble";
    const SEATS: usize = SEATS.len();

    type Rules = Rules;
    type Action = Action;
    type Chance = Chance;
    type View = View;
    type Event = Event;
    type Illegal = Illegal;

    fn rules(&self) -> &Rules {
        &self.board.rules
    }

    fn rounds(&self) -> u32 {
        self.board.rounds
    }

    #[inline]
    fn turn(&self) -> Turn {
        match (self.asked, self.board.ending) {
            (Some(_), _) => Turn::Seat(self.due),
            (None, Some((outcome, _))) => Turn::Over(outcome),
            (None, None) => Turn::Chance,
        }
    }

    #[inline]
    fn view(&self, seat: Seat) -> View {
        let Some(&notes) = self.notes.get(seat.index()) else { return self.spectator_view() };
        let asked = self.asked.filter(|_| seat == self.due);
        View { board: self.board, notes, seat: Some(seat), asked }
    }

    fn spectator_view(&self) -> View {
        View { board: self.board, notes: Notes::default(), seat: None, asked: None }
    }

    #[inline]
    fn legal_count(view: &View) -> u32 {
        view.legal_moves().len() as u32
    }

    #[inline]
    fn legal_nth(view: &View, n: u32) -> Option<Action> {
        view.legal_moves().get(n as usize).copied()
    }

    #[inline]
    fn legal(view: &View) -> impl Iterator<Item = Action> {
        view.legal_moves().iter().copied()
    }

    #[inline]
    fn random_legal(view: &View, random: &mut Random) -> Option<Action> {
        random.choose(view.legal_moves()).copied()
    }

    fn draw(&self, random: &mut Random) -> Option<Chance> {
        (self.turn() == Turn::Chance).then(|| {
            let mut roles = Role::ALL;
            random.shuffle(&mut roles);
            Chance::Roles(roles)
        })
    }

    #[inline]
    fn apply(
        &mut self,
        played: Move<Self>,
        emit: &mut impl FnMut(Audience, Event),
    ) -> Result<(), Illegal> {
        match (played, self.asked) {
            (Move::Seat(seat, action), Some(asked)) if seat == self.due => {
                if action.decision() != asked {
                    return Err(Illegal::WrongDecision(seat, asked));
                }
                self.board.turns.check(action)?;
                self.act(seat, action, emit);
                Ok(())
            }
            (Move::Chance(Chance::Roles(roles)), _) if self.turn() == Turn::Chance => {
                self.deal(roles, emit)
            }
            _ => Err(Illegal::NotYourTurn),
        }
    }
}

impl Interactive for MarbleMaster {
    const HAS_SECRETS: bool = true;

    fn check(view: &View, action: Action) -> Result<(), Illegal> {
        view.check(action)
    }

    fn simultaneous_view(&self, seat: Seat) -> Option<View> {
        matches!(self.asked, Some(Decision::Place | Decision::Order)).then(|| {
            let view = self.view(seat);
            // The engine asks in seat order, so the seats before `due` have made their moves.
            let asked = view.role().and_then(Role::before_round).filter(|_| seat >= self.due);
            View { asked, ..view }
        })
    }
}
