//! The state, and the rules of a round.

pub(crate) mod saved;

use crate::board::Board;
use crate::deal::{self, Deal};
use crate::{Action, Card, Chance, Deck, Die, Element, Event, HandSlot, Illegal};
use crate::{POINTS_PER_PIP, Rules, SEATS, Ties, Unplayable, View, opponent, round_winner};
use std::sync::Arc;
use tabletop::{Audience, Game, Interactive, Move, Outcome, Random, Seat, Turn};

/// A game of War of Greek Gods. Cloning one is cheap: the clones share the deck's text. The
/// default has the starter deck and the standard rules.
#[derive(Debug, PartialEq, Eq)]
pub struct WarOfGods {
    board: Board,
    dealt: Option<Deal>,
    /// As the game began.
    deck: Arc<Deck>,
}

impl Clone for WarOfGods {
    fn clone(&self) -> Self {
        Self { deck: Arc::clone(&self.deck), ..*self }
    }

    /// Does not touch the deck's reference count if both games share it already. A simulation's
    /// threads would otherwise slow each other down by writing to that count in every game.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        (self.board, self.dealt) = (source.board, source.dealt);
        if !Arc::ptr_eq(&self.deck, &source.deck) {
            self.deck = Arc::clone(&source.deck);
        }
    }
}

impl Default for WarOfGods {
    fn default() -> Self {
        Self::undealt(Deck::starter(), Rules::default())
    }
}

impl WarOfGods {
    /// A game before the deal.
    ///
    /// It fails if the deck has fewer than six cards, or is exhausted.
    pub fn new(deck: Deck, rules: Rules) -> Result<Self, Unplayable> {
        deck.playable()?;
        Ok(Self::undealt(deck, rules))
    }

    fn undealt(deck: Deck, rules: Rules) -> Self {
        Self { board: Board::undealt(rules), dealt: None, deck: Arc::new(deck) }
    }

    /// A game that gives `view`, with a deck of just its six cards under stand-in names. `None`
    /// before the deal and after the end. Nothing is hidden, so there is nothing to guess.
    pub fn consistent_with(view: &View) -> Option<Self> {
        if !deal::has_open_pillar(view.hands()) || view.outcome().is_some() {
            return None;
        }
        let cards = view.hands().as_flattened().iter().zip(["0", "1", "2", "3", "4", "5"]);
        let cards = cards.map(|(&powers, name)| Card::new(name, "", powers).ok());
        let deck = Arc::new(Deck::new(cards.collect::<Option<_>>()?).ok()?);
        Some(Self { board: view.board, dealt: Some([[0, 1, 2], [3, 4, 5]]), deck })
    }

    /// The whole deck as it stands after the completed rounds.
    pub fn deck(&self) -> Deck {
        let mut deck = Deck::clone(&self.deck);
        let dealt = self.dealt.iter().flatten().flatten();
        for (&card, &powers) in dealt.zip(self.board.hands.as_flattened()) {
            deck.set_powers(card.into(), powers);
        }
        deck
    }

    /// The game that follows this one: the same rules, and the powers as they now stand.
    ///
    /// It fails with [`Unplayable::Exhausted`] once play has worn the deck out.
    pub fn next_game(&self) -> Result<Self, Unplayable> {
        Self::new(self.deck(), self.board.rules)
    }

    /// The deck as this game began.
    pub fn starting_deck(&self) -> &Deck {
        &self.deck
    }

    /// By seat, the positions in the deck of the cards that were dealt.
    pub fn dealt(&self) -> Option<[[u16; 3]; 2]> {
        self.dealt
    }

    #[inline]
    fn deal(&mut self, cards: Deal, emit: &mut impl FnMut(Event)) -> Result<(), Illegal> {
        let hands = deal::check(&self.deck, cards)?;
        (self.board.hands, self.dealt) = (hands, Some(cards));
        emit(Event::Dealt { hands, cards });
        self.begin_round(emit);
        Ok(())
    }

    #[inline]
    fn begin_round(&mut self, emit: &mut impl FnMut(Event)) {
        self.board.begin_round();
        emit(Event::RoundBegan { round: self.board.rounds + 1, host: self.board.host() });
    }

    #[inline]
    fn act(
        &mut self,
        seat: Seat,
        action: Action,
        emit: &mut impl FnMut(Event),
    ) -> Result<(), Illegal> {
        self.board.check(seat, action)?;
        self.board.act(seat, action);
        emit(match action {
            Action::Pillar(pillar) => Event::PillarChosen { seat, pillar },
            Action::Send(card) => {
                let powers = self.board.hands[seat][card];
                Event::Sent {
                    seat,
                    card,
                    power: self.board.pillar.map_or(0, |pillar| powers[pillar]),
                }
            }
        });
        Ok(())
    }

    #[inline]
    fn roll(&mut self, dice: [Die; 2], emit: &mut impl FnMut(Event)) -> Result<(), Illegal> {
        let (Some(pillar), [Some(players), Some(dealers)]) = (self.board.pillar, self.board.sent)
        else {
            return Err(Illegal::NotDealt);
        };
        emit(Event::Rolled { dice });
        let winner = if let Some(to) = round_winner(dice) {
            self.transfer(to, pillar, [players, dealers], dice, emit)
        } else if self.board.rules.ties() == Ties::Reroll {
            return Ok(());
        } else {
            None
        };
        self.board.rounds += 1;
        if winner.is_some() || self.board.rounds >= self.board.rules.max_rounds() {
            self.board.outcome = Some(Outcome { winner });
            emit(Event::Ended { winner });
        } else {
            self.begin_round(emit);
        }
        Ok(())
    }

    /// Moves the points, and returns the game's winner if the loser's card fell to 0.
    #[inline]
    fn transfer(
        &mut self,
        to: Seat,
        pillar: Element,
        sent: [HandSlot; 2],
        dice: [Die; 2],
        emit: &mut impl FnMut(Event),
    ) -> Option<Seat> {
        let (winner, loser) = (to, opponent(to));
        let hands = &mut self.board.hands;
        let stake = POINTS_PER_PIP * u32::from(dice[0].number().abs_diff(dice[1].number()));
        let had = hands[loser][sent[loser]][pillar];
        let points = stake.min(had);
        hands[loser][sent[loser]][pillar] -= points;
        hands[winner][sent[winner]][pillar] += points;
        let powers = SEATS.map(|seat| hands[seat][sent[seat]][pillar]);
        emit(Event::Transferred { to, points, powers });
        (points == had).then_some(to)
    }
}

impl Interactive for WarOfGods {
    const HAS_SECRETS: bool = false;

    fn check(view: &View, action: Action) -> Result<(), Illegal> {
        view.check(action)
    }
}

impl Game for WarOfGods {
    const NAME: &'static str = "wgg";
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
        self.board.turn()
    }

    #[inline]
    fn view(&self, seat: Seat) -> View {
        View { board: self.board, seat: (seat.index() < SEATS.len()).then_some(seat) }
    }

    fn spectator_view(&self) -> View {
        View { board: self.board, seat: None }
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
    fn random_legal(view: &View, random: &mut Random) -> Option<Action> {
        random.choose(view.legal_moves()).copied()
    }

    #[inline(always)]
    fn draw(&self, random: &mut Random) -> Option<Chance> {
        let roll = |random: &mut Random| Die::ALL[random.below(6) as usize];
        match (self.board.turn(), self.dealt) {
            (Turn::Chance, None) => Some(Chance::Deal(deal::draw(&self.deck, random))),
            (Turn::Chance, Some(_)) => Some(Chance::Dice([roll(random), roll(random)])),
            _ => None,
        }
    }

    #[inline]
    fn apply(
        &mut self,
        played: Move<Self>,
        emit: &mut impl FnMut(Audience, Event),
    ) -> Result<(), Illegal> {
        let emit = &mut |event| emit(Audience::All, event);
        match played {
            Move::Seat(seat, action) => self.act(seat, action, emit),
            Move::Chance(_) if self.board.turn() != Turn::Chance => Err(Illegal::NotYourTurn),
            Move::Chance(Chance::Deal(_)) if self.dealt.is_some() => Err(Illegal::AlreadyDealt),
            Move::Chance(Chance::Deal(cards)) => self.deal(cards, emit),
            Move::Chance(Chance::Dice(dice)) => self.roll(dice, emit),
        }
    }
}
