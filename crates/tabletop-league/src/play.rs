//! One game of a league, and what is kept of it.

use crate::failure::{Failure, FaultKind};
use crate::forfeit::{Forfeit, has_forfeited, play_with_forfeits};
use crate::games_file::{Fault, GameLine};
use crate::{competitor::Competitor, entry::Entry, entry_folder::EntryFolder, league::League};
use tabletop::record::{self, Header, Recordable};
use tabletop::{Decider, Game, Log, Seat, Table};
use tabletop_text::{Names, Narrator};

/// A game that has been played.
pub(crate) struct Played<G: Game> {
    pub(crate) line: GameLine,
    pub(crate) log: Log<G>,
    pub(crate) forfeits: Vec<Evidence>,
}

/// What is known of a forfeit.
pub(crate) struct Evidence {
    pub(crate) seat: Seat,
    /// How many of the game's moves came before it.
    moves: usize,
    pub(crate) failure: Failure,
    input: Vec<u8>,
}

/// Which game is played.
#[derive(Clone, Copy)]
pub(crate) struct Deal {
    pub(crate) seed: u64,
    pub(crate) number: u64,
    /// How many seats everyone has moved on.
    pub(crate) rotation: usize,
}

/// `players` and `names` go by seat. `None` if the league is stopping.
pub(crate) fn play<N: Narrator>(
    league: &League<N>,
    deal: Deal,
    players: &mut [&mut Competitor<N::Game>],
    names: &[String],
) -> Option<Played<N::Game>> {
    let may_be_innocent = |played: &Played<_>| {
        played.forfeits.iter().any(|forfeit| forfeit.failure.kind != FaultKind::Limit)
    };
    let mut is_again = false;
    let attempt = || {
        if std::mem::replace(&mut is_again, true) {
            // They have seen this deal, so each must forget it.
            players.iter_mut().for_each(|player| _ = player.close());
        }
        play_once(league, deal, players, names)
    };
    league.machine.undisturbed(attempt, may_be_innocent)
}

/// Plays a game in which `player` meets only copies of the built-in `bot`. Consecutive numbers give it
/// each seat in turn.
pub(crate) fn play_alone<N: Narrator>(
    league: &League<N>,
    (seed, number): (u64, u64),
    (entry, player): (&Entry, &mut Competitor<N::Game>),
    bot: &str,
) -> Option<Played<N::Game>> {
    let seat = (number % N::Game::SEATS as u64) as usize;
    let new = |_| Competitor::built_in(league.roster.bot(bot).expect("the roster has this bot"));
    let mut others = Vec::from_iter((1..N::Game::SEATS).map(new));
    let (mut players, mut names): (Vec<_>, Vec<_>) =
        others.iter_mut().map(|other| (other, bot.into())).unzip();
    players.insert(seat, player);
    names.insert(seat, entry.name.clone());
    play(league, Deal { seed, number, rotation: seat }, &mut players, &names)
}

fn play_once<N: Narrator>(
    league: &League<N>,
    deal: Deal,
    players: &mut [&mut Competitor<N::Game>],
    names: &[String],
) -> Option<Played<N::Game>> {
    let before: Vec<_> = players.iter().map(|player| player.timed()).collect();
    let mut table = Table::numbered(league.game.clone(), deal.seed, deal.number);
    // Students are given these logs, so they have no seed.
    let mut log = Log::new(Header::new(league.game.clone()));
    let interrupt = &league.machine.limits.interrupt;
    let forfeits = play_with_forfeits(&mut table, players, interrupt, &mut log).ok()?;

    let is_standing = |&seat: &Seat| !has_forfeited(&forfeits, seat);
    let mut standing = Seat::all(N::Game::SEATS).filter(is_standing);
    let last_standing = standing.next().filter(|_| standing.next().is_none());
    let winner = last_standing.or(log.outcome()?.winner.filter(is_standing));
    let evidence = |forfeit: &Forfeit<_>| {
        let (seat, player) = (forfeit.seat, &players[forfeit.seat.index()]);
        let failure = player.failure(forfeit, &league.machine);
        Evidence { seat, moves: forfeit.moves, failure, input: player.input().into() }
    };
    let forfeits = Vec::from_iter(forfeits.iter().map(evidence));
    let fault = |Evidence { seat, failure, .. }: &Evidence| Fault {
        seat: seat.index(),
        cause: failure.cause.clone(),
        timed_out: failure.kind == FaultKind::Timeout,
    };
    let timed =
        |(seat, before): (usize, [u64; 2])| [0, 1].map(|at| players[seat].timed()[at] - before[at]);
    let line = GameLine {
        deal: deal.number,
        rotation: deal.rotation,
        seats: names.into(),
        winner: winner.map(Seat::index),
        rounds: table.game().rounds(),
        decisions: log.moves().filter_map(|played| played.seat()).count() as u64,
        timed: before.into_iter().enumerate().map(timed).collect(),
        forfeits: forfeits.iter().map(fault).collect(),
    };
    Some(Played { line, log, forfeits })
}

impl<G: Recordable> Played<G> {
    /// Whether the bot had made a move before this forfeit of its own.
    pub(crate) fn had_moved(&self, forfeit: &Evidence) -> bool {
        self.log.moves().take(forfeit.moves).any(|played| played.seat() == Some(forfeit.seat))
    }

    /// For the author of the bot at `seat`, who is not told which classmates were at the table.
    pub(crate) fn log_for<N: Narrator>(&self, league: &League<N>, seat: Seat) -> Log<G> {
        let player = |(at, name): (usize, &String)| match league
            .entries
            .iter()
            .find(|entry| entry.name == *name)
        {
            Some(entry) if at == seat.index() => entry.label.clone(),
            _ => league.roster.find(name).unwrap_or("classmate").into(),
        };
        let mut log = self.log.clone();
        log.header_mut().seats = Some(self.line.seats.iter().enumerate().map(player).collect());
        name_seats(log.header_mut(), seat);
        log
    }

    /// Keeps each forfeit, with the game as far as that, in the folder of its seat.
    pub(crate) fn keep_evidence<'a, N: Narrator>(
        &self,
        league: &League<N>,
        folder: impl Fn(Seat) -> &'a EntryFolder,
    ) {
        for &Evidence { seat, moves, ref failure, ref input } in &self.forfeits {
            let mut log = self.log_for(league, seat).up_to(moves);
            log.header_mut().forfeit = Some(record::Forfeit { seat, cause: failure.cause.clone() });
            folder(seat).keep_forfeit(failure, Some((&log.record(), input)));
        }
    }
}

/// Calls each seat after its player. All but `own` are numbered, as several may have the same kind of player.
pub(crate) fn name_seats<G>(header: &mut Header<G>, own: Seat) {
    let name = |(at, player): (usize, &String)| match at == own.index() {
        true => Names::one_word(player),
        false => Names::one_word(&format!("{player} {at}")),
    };
    let names = header.seats.iter().flatten().enumerate().map(name);
    header.names = Names::new(names).ok().map(|names| names.as_slice().into());
}
