//! The games that training plays.

use marble_bots::policy::Memory;
use marble_core::{Event, Game, KnownState, MarbleMaster, Move, Random, Role, Rules, SEATS};

/// A game, with what each seat remembers.
#[derive(Clone)]
pub struct Position {
    /// The game, with its secrets.
    pub game: MarbleMaster,
    /// By seat.
    pub memories: [Memory; 4],
    known: KnownState,
}

impl Position {
    /// A game of which nothing is remembered yet.
    pub fn new(game: MarbleMaster) -> Self {
        Self { known: KnownState::new(*game.rules()), game, memories: Default::default() }
    }

    /// A game to learn from. Most are standard. The rest begin with uneven marbles or have other
    /// settings, so that the policy is not lost when it meets those.
    pub(crate) fn draw(random: &mut Random) -> Self {
        let kind = random.below(10);
        let rules = if kind < 2 { other_rules(random) } else { Rules::default() };
        let marbles = SEATS.map(|_| {
            if kind.is_multiple_of(4) { random.below(rules.goal()) } else { rules.start() }
        });
        let mut roles = Role::ALL;
        random.shuffle(&mut roles);
        Self::new(MarbleMaster::after_rounds(rules, 0, marbles, roles).expect("nobody has won"))
    }

    /// Makes a move.
    ///
    /// # Panics
    /// If it is illegal.
    pub fn apply(&mut self, played: Move<MarbleMaster>) {
        let Self { game, memories, known } = self;
        let roles = game.roles().unwrap_or(Role::ALL);
        let observe = &mut |_, event| {
            known.observe(&event);
            if let Event::Exchanged { .. } = event {
                SEATS
                    .into_iter()
                    .for_each(|seat| memories[seat].add_round(seat, roles[seat], known));
            }
        };
        game.apply(played, observe).expect("the move is legal");
    }
}

fn other_rules(random: &mut Random) -> Rules {
    let mut multipliers = Rules::default().multipliers();
    if random.below(4) > 0 {
        let lowest = random.below(11) as i16;
        multipliers = multipliers.map(|_| random.below(8 + lowest as u32) as i16 - lowest);
        multipliers[6] = 7;
    }
    let goal = 30 + random.below(150);
    let rules = Rules::builder().multipliers(multipliers).goal(goal).start(random.below(goal / 2));
    rules.build().expect("the settings are within the limits")
}
