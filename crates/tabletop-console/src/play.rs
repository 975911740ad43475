//! The `play` command: checking its flags, and what is said before and after the games.

mod game_loop;
mod greeting;
pub(crate) mod origin;
mod recorder;
pub(crate) mod series;

use crate::players::{blame, bot_flags, seat_flags, seating, seed_or_new};
use crate::{CommandLine, Console, ConsoleGame, GameOf, Halt, PlayFlags, kept, usage};
use anyhow::Result;
use game_loop::GameLoop;
use origin::{Origin, comes_from_the_record};
use recorder::Recorder;
use series::Series;
use std::path::Path;
use tabletop::{Game, Interactive, Log, PlayError, Seat, Stop, record::Header};
use tabletop_session::{HUMAN, Journal, Seating, Session};
use tabletop_text::{Names, Narrator};

/// About the most that every shell takes in one command.
const LONGEST_COMMAND: usize = 7_000;

/// A run of `play`, checked and ready.
pub struct Play<'a, C: ConsoleGame> {
    console: &'a Console,
    flags: PlayFlags,
    /// Where the first game comes from.
    pub origin: Origin<GameOf<C>>,
    resumed: Option<Journal>,
    seating: Seating<GameOf<C>>,
    seed: u64,
    /// That of a person who is alone among bots.
    name: Option<String>,
    settings: CommandLine,
    /// The program's flags that name files, which resuming the game needs again.
    pub files: CommandLine,
}

impl<'a, C: ConsoleGame> Play<'a, C> {
    /// Checks the flags, and reads any record that they name. `settings` are those of the
    /// program's own flags that were given and that a record would overrule. By default a person
    /// plays the game's default bots, unless there are `default_seats`.
    pub fn new(
        console: &'a Console,
        flags: PlayFlags,
        default_seats: Option<&str>,
        settings: CommandLine,
    ) -> Result<Self> {
        let by_record = flags.resume.is_some() || flags.from.is_some();
        if let Some(flag) = settings.first_flag().filter(|_| by_record) {
            return Err(comes_from_the_record(&flag));
        }
        let (origin, resumed) = Origin::read::<C>(console, &flags)?;
        let (table, header) = (&flags.table, origin.header());
        let recorded_seed = header.and_then(|header| header.seed);
        if table.seed.and(recorded_seed).is_some() {
            return Err(comes_from_the_record("--seed"));
        }
        let bots = format!(",{}", C::Narrator::DEFAULT_OPPONENT).repeat(GameOf::<C>::SEATS - 1);
        let default_seats = default_seats.map_or(format!("{HUMAN}{bots}"), String::from);
        let mut players =
            origin.players(table.seats.as_ref(), &default_seats, C::Narrator::roster())?;
        if flags.rotate && !players.is_empty() {
            let first = Seat::first_in_rotation(players.len(), table.game_number.unwrap_or(1));
            players.rotate_right(first.index());
        }
        let mut seating = seating::<C>(console, &players, table)?;
        if (table.json || table.games.is_some()) && seating.people().next().is_some() {
            let flag = if table.json { "--json" } else { "--games" };
            return Err(usage(format!("{flag} is for games between bots: see --seats")));
        }
        let first = header.map_or(table.game_number.unwrap_or(1), |header| header.game_number);
        if first.checked_add(table.games.unwrap_or(1) - 1).is_none() {
            return Err(usage("the last game's number would be past 2^64 - 1"));
        }
        let people = seating.people().count();
        if flags.name.is_some() && (people != 1 || settings.has("--names")) {
            return Err(usage("--name is for one person among bots, and does not go with --names"));
        }
        // A seed must give the game that it always gave, with the default opponents and no questions.
        let may_ask = people > 0 && console.is_interactive() && table.seed.is_none() && !by_record;
        let wants_name = people == 1 && !by_record && !settings.has("--names");
        let name = greeting::greet::<C>(console, &flags, may_ask, wants_name)?;
        if may_ask && table.seats.is_none() && C::Narrator::roster().names().count() > 1 {
            let bot = greeting::choose_opponent::<C>(console)?;
            for player in players.iter_mut().filter(|player| *player != HUMAN) {
                player.clone_from(&bot);
            }
            seating = Seating::new(seating.roster().clone(), players)?;
        }
        let seed = table.seed.or(recorded_seed);
        if seed.is_none() && flags.from.is_some() {
            console.warn("the record has no seed, so the luck will not be the same");
        }
        let seed = seed_or_new(seed)?;
        let files = CommandLine::default();
        Ok(Self { console, flags, origin, resumed, seating, seed, name, settings, files })
    }

    /// Whether a person is seated.
    pub fn with_person(&self) -> bool {
        self.seating.people().next().is_some()
    }

    /// Whether `--seed` was given.
    pub fn is_seeded(&self) -> bool {
        self.flags.table.seed.is_some()
    }

    /// Whether standard output is kept for JSON.
    pub fn is_json(&self) -> bool {
        self.flags.table.json
    }

    /// Plays games that all begin alike: as the record's, or else as `game` with these `names`.
    pub fn run_alike(self, game: GameOf<C>, names: Option<Names>) -> Result<()> {
        let mut header = self.origin.header().cloned().unwrap_or(Header::new(game));
        if let Some(names) = names.filter(|_| header.names.is_none()) {
            let names = names
                .for_seats(GameOf::<C>::SEATS)
                .map_err(|why| usage(format!("--names: {why}")))?;
            header.names = Some(names.as_slice().to_vec());
        }
        self.run(header, &mut ())
    }

    /// Plays from `header`, whose seed, number and seats are filled in here.
    pub fn run<S: Series<GameOf<C>>>(
        mut self,
        mut header: Header<GameOf<C>>,
        series: &mut S,
    ) -> Result<()> {
        let (console, json) = (self.console, self.is_json());
        let recorder = match (self.resumed.take(), &self.flags.record) {
            (Some(journal), _) => Recorder::AskedFor(journal),
            (_, Some(path)) => Recorder::create(console, path)?,
            _ if self.with_person() && !self.flags.no_record => Recorder::WaitingForAMove,
            _ => Recorder::Off,
        };
        console.signals.defer();

        // The seed would give the secrets away, so a person who has any gets it afterwards.
        let seed_comes_last = GameOf::<C>::HAS_SECRETS && self.with_person();
        let tell_seed = || console.announce(json, format_args!("Seed: {}", self.seed));
        if !(seed_comes_last || json && self.is_seeded()) {
            tell_seed();
        }
        if self.with_person() {
            let advice = " For advice type hint; auto plays the hint.";
            let advice = if self.seating.roster().has_advisor() { advice } else { "" };
            console.print(&format!("Any prompt takes help and quit.{advice}\n"));
            console.print("Type board to see the table, or history to see the game so far.\n");
        }
        if let Some((name, seat)) = self.name.as_ref().zip(self.seating.people().next()) {
            header.names = Some(greeting::names_with(&C::Narrator::names_in(&header)?, seat, name));
        }

        header.game_number = self.flags.table.game_number.unwrap_or(header.game_number);

        // Passing the keyboard round hides who has a move to make.
        let mut session =
            Session::from_header(header, self.seed, self.seating.clone()).without_ready_check();
        let mut resumed = None;
        if let Origin::Resume(past) = &self.origin {
            (session, resumed) = (session.with_score(past.score.clone()), Some(&past.last));
        }
        let mut games =
            GameLoop::<C> { console, flags: &self.flags, session, recorder, previous: None };
        let result = games.play_all(resumed, series).map_err(|error| match error.downcast() {
            Ok(PlayError::<GameOf<C>>::Stopped { stop: Stop::Quit, .. }) => Halt.into(),
            Ok(error) => {
                let failed = games.game_of(&error);
                // Only the record has the moves that a person made, or that were made before this run.
                let command = match games
                    .recorder
                    .path()
                    .filter(|_| self.with_person() || resumed.is_some())
                {
                    Some(record) => Some(CommandLine::new(C::PROGRAM).word("replay").path(record)),
                    None => self.command_to_repeat::<S>(failed),
                };
                blame(self.seating.players(), &error, failed.game_number, command)
            }
            Err(other) => other,
        });

        if seed_comes_last {
            tell_seed();
        }
        if self.with_person() {
            self.tell_how_to_repeat::<S>(games.session.log().header());
        }
        let was_left = result.as_ref().is_err_and(|error| error.is::<Halt>());
        if was_left && self.with_person() && games.session.outcome().is_none() {
            self.tell_how_to_go_on(&games.recorder);
        }
        if let Recorder::Kept(journal) = &games.recorder {
            console.note(format_args!("The record is kept in {}", journal.path().display()));
        }
        result
    }

    /// A command that plays the game of `header` again from its start, whatever has been saved since.
    fn command_to_repeat<S: Series<GameOf<C>>>(
        &self,
        header: &Header<GameOf<C>>,
    ) -> Option<CommandLine> {
        let players = seat_flags(self.seating.players(), &self.flags.table);
        if matches!(self.origin, Origin::Fresh) && !S::CARRIES_OVER {
            let command = CommandLine::play(C::PROGRAM, self.seed, header.game_number);
            return Some(
                command.and(&players).and(&self.settings).flag("name", self.name.as_ref()),
            );
        }
        // No flags describe this game, and a file that it came from may change. So its header is kept.
        let start = Log::new(Header { saving_to: None, ..header.clone() }).record();
        let from = CommandLine::new(C::PROGRAM).and(&CommandLine::new("play --from"));
        let command = match (!self.flags.no_record).then(|| kept::keep_start(C::PROGRAM, &start)) {
            Some(Ok(path)) => from.path(&path),
            _ if start.len() <= LONGEST_COMMAND => from.word(start.trim_end()),
            _ => return None,
        };
        Some(command.and(&players))
    }

    fn tell_how_to_repeat<S: Series<GameOf<C>>>(&self, header: &Header<GameOf<C>>) {
        let why_not = "nothing of it is kept, and it is too large to print";
        self.console.note_unwrapped(match self.command_to_repeat::<S>(header) {
            Some(command) => format!("To play this game again from the start: {command}"),
            None => format!("No command repeats this game: {why_not}."),
        });
    }

    fn tell_how_to_go_on(&self, recorder: &Recorder) {
        let mut command = CommandLine::new(C::PROGRAM).and(&CommandLine::new("play --resume"));
        match (recorder, self.flags.record_path()) {
            (Recorder::Off, _) => return,
            (Recorder::WaitingForAMove, _) => {
                return self.console.note(format_args!(
                    "You made no move, so this game is not kept. After a move, `{command}` goes \
                     on with a game that you left."
                ));
            }
            (_, Some(_)) if !recorder.path().is_some_and(Path::is_file) => return,
            (_, Some(path)) => command = command.path(path),
            (_, None) => {}
        }
        let players = self.seating.players();
        let recorded_seats = self.origin.header().map(|header| header.seats.is_some());
        let players = match (&self.origin, recorded_seats) {
            (Origin::Resume(_), Some(false)) => seat_flags(players, &self.flags.table),
            _ => bot_flags(players, &self.flags.table),
        };
        let command = command.and(&players).and(&self.files);
        self.console.note_unwrapped(format_args!("To go on with this game: {command}"));
    }
}
