//! One game that is played to its end whatever its players do.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tabletop::{
    Decider, Game, Log, Outcome, PlayError, Random, RandomBot, Seat, Stop, Table, Turn,
};

/// A player's failure, after which [`RandomBot`] played its seat.
#[derive(Debug)]
pub struct Forfeit<G: Game> {
    pub seat: Seat,
    /// How many moves had been made, chance's included.
    pub moves: usize,
    /// [`PlayError::Illegal`] with the move, or [`PlayError::Stopped`] with the player's reason.
    pub cause: PlayError<G>,
}

/// Starts the deciders, plays from here to the end, and adds each move to `log`.
/// It gives the seats that failed, in the order in which they did.
///
/// A decider that fails or makes an illegal move forfeits. It is [closed](Decider::close) and hears
/// no more of this game, and [`RandomBot`] takes its seat. An [`OutsideBot`](tabletop_arena::OutsideBot)
/// then starts a new process for its next game. With no forfeit, the game is the one that
/// [`Table::play`] gives.
///
/// It fails with [`PlayError::Stopped`] with [`Stop::Quit`] once `interrupt` is set, and
/// [`PlayError::SeatCount`] unless there is one decider for each seat.
pub fn play_with_forfeits<G: Game, D: Decider<G>>(
    table: &mut Table<G>,
    deciders: &mut [D],
    interrupt: &AtomicBool,
    log: &mut Log<G>,
) -> Result<Vec<Forfeit<G>>, PlayError<G>> {
    let mut players: Vec<_> = deciders
        .iter_mut()
        .map(|decider| Forfeitable { decider: Some(decider), stop: None })
        .collect();
    let mut forfeits = Vec::new();

    table.start(&mut players)?;
    loop {
        let moves = log.move_count();
        for (seat, player) in Seat::all(G::SEATS).zip(&mut players) {
            if interrupt.load(Relaxed) {
                return Err(PlayError::Stopped { seat, stop: Stop::Quit });
            }
            if let Some(stop) = player.stop.take() {
                forfeits.push(Forfeit { seat, moves, cause: PlayError::Stopped { seat, stop } });
            }
        }
        let turn = table.turn();
        if turn.outcome().is_some() {
            return Ok(forfeits);
        }
        match (table.step(&mut players), turn) {
            (Ok(step), _) => {
                log.push(&step);
                step.tell(&mut players)?;
            }
            (Err(_), _) if interrupt.load(Relaxed) => {}
            (Err(cause), Turn::Seat(seat)) if !has_forfeited(&forfeits, seat) => {
                players[seat].withdraw();
                forfeits.push(Forfeit { seat, moves, cause });
            }
            (Err(error), _) => return Err(error),
        }
    }
}

pub(crate) fn has_forfeited<G: Game>(forfeits: &[Forfeit<G>], seat: Seat) -> bool {
    forfeits.iter().any(|forfeit| forfeit.seat == seat)
}

/// A decider until it fails, and then [`RandomBot`].
struct Forfeitable<'d, D> {
    decider: Option<&'d mut D>,
    /// A failure while it was being told something. It is kept here because a table reports only
    /// the first when several deciders fail at once.
    stop: Option<Stop>,
}

impl<D> Forfeitable<'_, D> {
    fn withdraw<G: Game>(&mut self)
    where
        D: Decider<G>,
    {
        // It has failed already, and the first cause is the one to report.
        _ = self.decider.take().map(|decider| decider.close());
    }

    fn tell<G: Game>(&mut self, tell: impl FnOnce(&mut D) -> Result<(), Stop>) -> Result<(), Stop>
    where
        D: Decider<G>,
    {
        if let Some(Err(stop)) = self.decider.as_deref_mut().map(tell) {
            self.stop = Some(stop);
            self.withdraw();
        }
        Ok(())
    }
}

impl<G: Game, D: Decider<G>> Decider<G> for Forfeitable<'_, D> {
    fn decide(&mut self, view: &G::View, random: &mut Random) -> Result<G::Action, Stop> {
        match &mut self.decider {
            Some(decider) => decider.decide(view, random),
            None => Decider::<G>::decide(&mut RandomBot, view, random),
        }
    }

    fn start(&mut self, seat: Seat, rules: &G::Rules, random: &mut Random) -> Result<(), Stop> {
        self.tell(|decider| decider.start(seat, rules, random))
    }

    fn observe(&mut self, event: &G::Event) -> Result<(), Stop> {
        self.tell(|decider| decider.observe(event))
    }

    fn end(&mut self, outcome: Outcome) -> Result<(), Stop> {
        self.tell(|decider| decider.end(outcome))
    }
}
