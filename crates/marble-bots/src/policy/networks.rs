//! The networks together, and what their outputs mean.

use super::features::{self, Ranking, STANDING_INPUTS, VIEW_INPUTS, pair_index};
use super::network::{Activations, MOST_OUTPUTS, Network};
use super::race::Race;
use super::weighted::{self, softmax};
use super::{Memory, Placements, ascending};
use marble_core::{
    Action, Card, Decision, Game, MarbleMaster, Random, Role, SEATS, Seat, Slot, View,
};
use std::array::from_fn;
use std::sync::LazyLock;

/// The most legal moves in any decision but a placement.
pub const MOST_MOVES: usize = 24;

/// A stored weight is a 16-bit integer, and this is what one step of it is worth.
const WEIGHT_STEP: f32 = 1.0 / 2048.0;

/// The widest gap between two scores. A placement multiplies seven weights, so its range is smaller.
const RANGE: f32 = 30.0;
const PLACING_RANGE: f32 = 10.0;

/// What a network is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Place,
    Order,
    Swap,
    Target,
    OrdinaryPick,
    SeerPick,
    MasterPick,
    GamblerPick,
    WinChances,
}

impl Purpose {
    fn of(decision: Decision, role: Role) -> Self {
        match (decision, role) {
            (Decision::Place, _) => Self::Place,
            (Decision::Order, _) => Self::Order,
            (Decision::Swap, _) => Self::Swap,
            (Decision::Target, _) => Self::Target,
            (Decision::Pick, Role::Ordinary) => Self::OrdinaryPick,
            (Decision::Pick, Role::Seer) => Self::SeerPick,
            (Decision::Pick, Role::Master) => Self::MasterPick,
            (Decision::Pick, Role::Gambler) => Self::GamblerPick,
        }
    }
}

/// A way to play, and a judge of positions. The default has every weight 0, so it plays at random.
#[derive(Clone, Debug, PartialEq)]
pub struct Policy {
    /// One for each decision, with a pick for each role, and last the judge.
    pub networks: [Network; 9],
    /// The seat that it has in training against another policy. Its judge then allows for that.
    pub seat: Option<Seat>,
}

/// The chance of making each legal move.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    chances: [f32; MOST_MOVES],
    count: usize,
}

impl Moves {
    /// The chances, in the order of the legal moves.
    #[inline]
    pub fn chances(&self) -> &[f32] {
        &self.chances[..self.count]
    }

    /// The move that a random `word` draws. `view` is the one that these chances are for.
    #[inline]
    pub fn draw(&self, view: &View, word: u32) -> Option<Action> {
        MarbleMaster::legal_nth(view, weighted::index(self.chances(), word) as u32)
    }
}

/// How an answer was worked out, for [`Policy::add_gradient`].
pub struct Trace {
    purpose: Purpose,
    activations: Activations,
    /// The output that scores each option.
    outputs: [u8; MOST_OUTPUTS],
}

impl Default for Trace {
    #[inline]
    fn default() -> Self {
        Self { purpose: Purpose::Place, activations: Activations::NONE, outputs: [0; _] }
    }
}

impl Default for Policy {
    fn default() -> Self {
        let shapes = [49, 24, 21, 6, 7, 7, 7, 7].map(|outputs| (VIEW_INPUTS, outputs));
        let shape = |at| shapes.get(at).copied().unwrap_or((STANDING_INPUTS, Role::ALL.len()));
        Self {
            networks: from_fn(shape).map(|(inputs, outputs)| Network::zeros(inputs, outputs)),
            seat: None,
        }
    }
}

impl Policy {
    /// The policy that self-play arrived at.
    pub fn learned() -> &'static Self {
        static LEARNED: LazyLock<Policy> = LazyLock::new(|| {
            Policy::from_bytes(include_bytes!("weights.bin")).expect("the weights fit the networks")
        });
        &LEARNED
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. `None` if it is the wrong length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut policy = Self::default();
        let fits = bytes.len() == 2 * policy.weights_mut().count();
        for (weight, &stored) in policy.weights_mut().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(stored)) * WEIGHT_STEP;
        }
        fits.then_some(policy)
    }

    /// The weights, rounded to 16 bits each.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.networks.iter().flat_map(Network::weights);
        weights.flat_map(|weight| ((weight / WEIGHT_STEP).round() as i16).to_le_bytes()).collect()
    }

    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.networks.iter_mut().flat_map(Network::weights_mut)
    }

    /// A move, drawn by its chance. `None` off the seat's turn.
    pub fn draw(&self, view: &View, memory: &Memory, random: &mut Random) -> Option<Action> {
        if view.asked()? == Decision::Place {
            return Some(Action::Place(self.placements(view)?.draw(random)));
        }
        self.moves(view, memory)?.draw(view, random.word())
    }

    /// The chance of each move. `None` off the seat's turn, or if it is to place the cards.
    pub fn moves(&self, view: &View, memory: &Memory) -> Option<Moves> {
        self.trace_moves(view, memory, &mut Trace::default())
    }

    /// How a Master places the cards. `None` for any other seat. It goes by the marbles alone: a
    /// pattern that followed the Master's memory would be too hard for the pickers to learn and punish.
    pub fn placements(&self, view: &View) -> Option<Placements> {
        self.trace_placements(view, &mut Trace::default())
    }

    /// By seat, the chance to win a game that is between two rounds, or over. `before` is the marbles
    /// as the last round began.
    pub fn win_chances(&self, game: &MarbleMaster, before: [u32; 4]) -> [f32; 4] {
        match game.turn().outcome() {
            Some(outcome) => SEATS.map(|seat| f32::from(outcome.winner == Some(seat))),
            None => self.trace_win_chances(game, before, &mut Trace::default()),
        }
    }

    /// [`moves`](Self::moves), for training. The trace's options are the legal moves.
    pub fn trace_moves(&self, view: &View, memory: &Memory, trace: &mut Trace) -> Option<Moves> {
        let (me, role) = (view.seat()?, view.role()?);
        let decision = view.asked().filter(|&decision| decision != Decision::Place)?;
        let (ranking, count) =
            (Ranking::new(me, view.marbles()), MarbleMaster::legal_count(view) as usize);
        for (output, action) in trace.outputs.iter_mut().zip(MarbleMaster::legal(view)) {
            *output = output_for(action, &ranking) as u8;
        }
        features::of_view(view, role, memory, &ranking, &mut trace.activations.inputs);
        let mut chances = self.scores(Purpose::of(decision, role), trace);
        softmax(&mut chances[..count], RANGE);
        Some(Moves { chances, count })
    }

    /// [`placements`](Self::placements), for training. The trace's option for a card in a slot is
    /// `7 × slot + card`.
    pub fn trace_placements(&self, view: &View, trace: &mut Trace) -> Option<Placements> {
        let (me, role) = (view.seat()?, view.role().filter(|&role| role == Role::Master)?);
        for (rank, card) in ascending(view.rules()).into_iter().map(Card::index).enumerate() {
            (0..7).for_each(|slot| trace.outputs[7 * slot + card] = (7 * slot + rank) as u8);
        }
        let ranking = Ranking::new(me, view.marbles());
        features::of_view(view, role, &Memory::default(), &ranking, &mut trace.activations.inputs);
        let scores: [f32; 49] = self.scores(Purpose::Place, trace);
        let mut weights: [[f32; 7]; 7] = from_fn(|slot| from_fn(|card| scores[7 * slot + card]));
        weights.iter_mut().for_each(|slot| softmax(slot, PLACING_RANGE));
        Some(Placements::new(weights))
    }

    /// [`win_chances`](Self::win_chances) of a game that is not over, for training. The trace's
    /// options are the seats.
    pub fn trace_win_chances(
        &self,
        game: &MarbleMaster,
        before: [u32; 4],
        trace: &mut Trace,
    ) -> [f32; 4] {
        // A long race is shortened as it stood before the round, so that the rewards count in full.
        let (race, roles) = (Race::new(game.rules(), before), game.roles().unwrap_or(Role::ALL));
        let mut to_go = [0.0; 4];
        for seat in SEATS {
            let gain = game.marbles()[seat] as i32 - before[seat] as i32;
            to_go[roles[seat]] = race.to_go[seat] - race.scale(gain);
            trace.outputs[seat.index()] = roles[seat].index() as u8;
        }
        features::of_standing(
            game.rules(),
            to_go,
            self.seat.map(|seat| roles[seat]),
            &mut trace.activations.inputs,
        );
        let mut chances = self.scores(Purpose::WinChances, trace);
        softmax(&mut chances, RANGE);
        chances
    }

    #[inline]
    fn scores<const OPTIONS: usize>(&self, purpose: Purpose, trace: &mut Trace) -> [f32; OPTIONS] {
        trace.purpose = purpose;
        let scores = self.networks[purpose as usize].evaluate(&mut trace.activations);
        from_fn(|option| scores[usize::from(trace.outputs[option])])
    }

    /// Given how a goal changes with the score of each of the trace's options, adds to `gradient` how
    /// it changes with each weight.
    pub fn add_gradient(&self, trace: &Trace, by_option: &[f32], gradient: &mut Self) {
        let mut by_output = [0.0; MOST_OUTPUTS];
        for (&output, slope) in trace.outputs.iter().zip(by_option) {
            by_output[usize::from(output)] = *slope;
        }
        let at = trace.purpose as usize;
        self.networks[at].backward(&trace.activations, &by_output, &mut gradient.networks[at]);
    }
}

/// The output that scores a move. Seats go by their rank, so that it does not matter where they sit.
#[inline]
fn output_for(action: Action, ranking: &Ranking) -> usize {
    match action {
        Action::Order(order) => {
            let ranks = order.map(|seat| ranking.ranks[seat]);
            let lower_later =
                |at: usize| ranks[at..].iter().filter(|&&rank| rank < ranks[at]).count();
            6 * lower_later(0) + 2 * lower_later(1) + lower_later(2)
        }
        Action::Swap(slots) => pair_index(slots.both().map(Slot::index).into()),
        Action::Target(seats) => ranking.pair(seats),
        Action::Pick(slot) => slot.index(),
        Action::Place(_) => 0,
    }
}
