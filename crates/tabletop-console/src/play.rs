//! The `play` command: checking its flags, and what is said before and after the games.

mod game_loop;
mod ladder;
pub(crate) mod newcomer;
mod origin;
mod recorder;
mod series;

pub use origin::Origin;
pub use series::{AfterGame, Series};

use crate::players::{blame, bot_flags, seat_flags, seating, seed_or_new};
use crate::presenter::Presenter;
use crate::recall::LOOKING_BACK;
use crate::record_file::is_stdin;
use crate::{Console, ConsoleGame, GameOf, Halt, PlayFlags, Words, kept_records, usage};
use anyhow::Result;
use game_loop::GameLoop;
use origin::comes_from_the_record;
use recorder::Recorder;
use std::path::Path;
use tabletop::{Game, Interactive, PlayError, Seat, Stop, record::Header};
use tabletop_session::{HUMAN, Journal, Seating, Session};
use tabletop_text::{Names, Narrator};

/// A run of `play`, checked and ready.
pub struct Play<'a, C: ConsoleGame> {
    console: &'a Console,
    flags: PlayFlags,
    origin: Origin<GameOf<C>>,
    resumed: Option<Journal>,
    seating: Seating<GameOf<C>>,
    seed: u64,
    /// That of a person who is alone among bots.
    name: Option<String>,
    settings: Words,
    files: Words,
}

impl<'a, C: ConsoleGame> Play<'a, C> {
    /// Checks the flags, and reads any record that they name. `settings` are those of the
    /// program's own flags that were given and that a record would overrule. By default a person
    /// plays the game's default bots, unless there are `default_seats`.
    pub fn new(
        console: &'a Console,
        flags: PlayFlags,
        default_seats: Option<&str>,
        settings: Words,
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
        let name = newcomer::greet::<C>(console, &flags, may_ask, wants_name)?;
        if may_ask && table.seats.is_none() && C::Narrator::roster().names().count() > 1 {
            let bot = ladder::choose::<C>(console)?;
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
        Ok(Self {
            console,
            flags,
            origin,
            resumed,
            seating,
            seed,
            name,
            settings,
            files: Words::default(),
        })
    }

    /// Adds the program's flags that name files, which resuming the game needs again.
    #[must_use]
    pub fn with_files(self, files: Words) -> Self {
        Self { files, ..self }
    }

    /// Where the first game comes from.
    pub fn origin(&self) -> &Origin<GameOf<C>> {
        &self.origin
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
            Presenter::<C>::explain(console, &header.game);
            console.print(match self.seating.roster().has_advisor() {
                true => {
                    "Any prompt takes help and quit. For advice type hint; auto plays the hint.\n"
                }
                false => "Any prompt takes help and quit.\n",
            });
            if console.is_interactive() {
                console.print(&format!("{LOOKING_BACK}\n"));
            }
        }
        if let Some((name, seat)) = self.name.as_ref().zip(self.seating.people().next()) {
            header.names = Some(newcomer::names_with(&C::Narrator::names_in(&header)?, seat, name));
        }

        header.game_number = self.flags.table.game_number.unwrap_or(header.game_number);
        let first = header.game_number;
        // Passing the keyboard round hides who has a move to make.
        let mut session =
            Session::from_header(header, self.seed, self.seating.clone()).without_ready_check();
        let mut recorded = &[][..];
        if let Origin::Resume(past) = &self.origin {
            (session, recorded) = (session.with_score(past.score.clone()), &past.last.moves);
        }
        let mut games =
            GameLoop::<C> { console, flags: &self.flags, session, recorder, previous: None };
        let result = games.play_all(recorded, series).map_err(|error| match error.downcast() {
            Ok(PlayError::<GameOf<C>>::Stopped { stop: Stop::Quit, .. }) => Halt.into(),
            Ok(error) => {
                let failed = games.game_of(&error);
                let command = self.command_to_see(failed, &games.recorder, first, series);
                blame(self.seating.players(), &error, failed.game_number, command)
            }
            Err(other) => other,
        });

        if seed_comes_last {
            tell_seed();
        }
        if self.with_person() && !S::CARRIES_OVER && console.is_interactive() {
            self.tell_how_to_repeat(games.session.header().game_number);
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

    /// For a game that does not depend on those before it.
    fn tell_how_to_repeat(&self, game_number: u64) {
        let players = seat_flags(self.seating.players(), &self.flags.table);
        let command = Words::play(C::PROGRAM, self.seed, game_number).and(&players);
        // The settings of a game from a record are not among this run's flags.
        if matches!(self.origin, Origin::Fresh) {
            let command = command.and(&self.files).and(&self.settings);
            self.console
                .note_unwrapped(format_args!("To play this game again from the start: {command}"));
        }
    }

    fn tell_how_to_go_on(&self, recorder: &Recorder) {
        let mut command = Words::new(C::PROGRAM).and(&Words::new("play --resume"));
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

    /// The command that shows the game in which a bot failed. The run began with game `first`.
    fn command_to_see<S: Series<GameOf<C>>>(
        &self,
        failed: &Header<GameOf<C>>,
        recorder: &Recorder,
        first: u64,
        series: &S,
    ) -> Option<Words> {
        let program = Words::new(C::PROGRAM);
        let only_by_record = self.with_person() || matches!(self.origin, Origin::Resume(_));
        if let Some(record) = recorder.path().filter(|_| only_by_record) {
            return Some(program.word("replay").path(record));
        }
        let (play_from, from) =
            (program.and(&Words::new("play --from")), self.flags.from.as_deref());
        let players = seat_flags(self.seating.players(), &self.flags.table);
        // What the run began from is gone, so the game's own header takes its place.
        if series.has_saved() || from.is_some_and(|path| is_stdin(path) || !path.is_file()) {
            let record = kept_records::keep_failure(C::PROGRAM, failed).ok()?;
            return Some(play_from.path(&record).and(&players));
        }
        let last = failed.game_number;
        let first = if S::CARRIES_OVER || from.is_some() { first } else { last };
        let mut command = match (from, self.origin.header().and_then(|header| header.seed)) {
            (Some(record), Some(_)) => play_from.path(record),
            (Some(record), None) => play_from.path(record).word("--seed").word(self.seed),
            (None, _) => Words::play(C::PROGRAM, self.seed, first),
        };
        if last > first && !self.with_person() {
            command = command.word("--games").word(last - first + 1);
        }
        Some(command.and(&players).and(&self.files).and(&self.settings))
    }
}
