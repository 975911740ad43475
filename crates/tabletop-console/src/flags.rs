//! The flags that every program has.

use clap::{Args, ColorChoice, value_parser};
use std::path::{Path, PathBuf};
use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;
use tabletop_arena::{BotCommand, Limits};
use tabletop_text::{NameError, Names, seconds};

// A command's flags, with the program's own.
#[derive(Args)]
#[group(skip)]
pub struct With<F: Args, S: Args> {
    #[command(flatten)]
    pub flags: F,
    #[command(flatten)]
    pub settings: S,
}

// A doc comment here would replace the program's own description.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Display")]
pub(crate) struct DisplayFlags {
    /// When to use colour; auto honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
    /// Print the text that a pipe gets: no colour, pictures or pauses
    #[arg(long, global = true)]
    pub(crate) plain: bool,
}

/// Who plays, and which games.
#[derive(Args, Clone, Debug)]
pub(crate) struct TableFlags {
    /// Reproduce a game: 0 to 2^64-1 [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// The first game's number; each number is another game of the same seed [default: 1]
    #[arg(long, value_name = "K", value_parser = value_parser!(u64).range(1..))]
    pub(crate) game_number: Option<u64>,
    /// Who has each seat
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', action = clap::ArgAction::Set)]
    pub(crate) seats: Option<Vec<String>>,
    /// Name an outside program as a player; no shell runs the command
    #[arg(long = "bot", value_name = "NAME=COMMAND", value_parser = named_bot)]
    pub(crate) bots: Vec<(String, BotCommand)>,
    #[command(flatten)]
    pub(crate) limits: TimeLimitFlags,
    /// How many games the bots play [default: 1, or 10000 in sim]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(crate) games: Option<u64>,
    /// Print results as JSON, one object a line; for bots only
    #[arg(long)]
    pub(crate) json: bool,
}

/// How long outside programs may take.
#[derive(Args, Clone, Debug)]
pub(crate) struct TimeLimitFlags {
    /// The time that an outside program has for one answer [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = timeout)]
    pub(crate) bot_timeout: Option<Duration>,
    /// The time that it has to start and give its first answer [default: 10 more]
    #[arg(long, value_name = "SECONDS", value_parser = timeout)]
    pub(crate) bot_start_timeout: Option<Duration>,
}

impl TimeLimitFlags {
    pub(crate) fn limits(&self, interrupt: &Arc<AtomicBool>) -> Limits {
        Limits {
            interrupt: Arc::clone(interrupt),
            ..Limits::new(self.bot_timeout, self.bot_start_timeout)
        }
    }
}

/// Play against bots, or with people at one keyboard
#[derive(Args, Clone, Debug)]
pub struct PlayFlags {
    #[command(flatten)]
    pub(crate) table: TableFlags,
    /// Your name, which is kept for later games at a terminal
    #[arg(long, value_name = "NAME", value_parser = parse_name, conflicts_with_all = ["resume", "from"])]
    pub(crate) name: Option<String>,
    /// Seat the players as sim --rotate does in the one game that --game-number names
    #[arg(long, conflicts_with_all = ["games", "resume", "from"])]
    pub(crate) rotate: bool,
    /// Write the record to a new file as the game goes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["resume", "no_record"])]
    pub(crate) record: Option<PathBuf>,
    /// Do not keep a record of a person's game
    #[arg(long, conflicts_with = "resume")]
    pub(crate) no_record: bool,
    /// Go on with the last game of a record, or of a kept game's number [default: the latest kept]
    #[arg(long, value_name = "FILE", num_args = 0..=1, conflicts_with_all = ["from", "game_number"])]
    pub(crate) resume: Option<Option<PathBuf>>,
    /// Play a record's first game, or that of --game-number, afresh with the same luck
    #[arg(long, value_name = "FILE")]
    pub(crate) from: Option<PathBuf>,
    /// The pause between bots' turns at a terminal
    #[arg(long, value_name = "SECONDS", default_value = "0.6", value_parser = delay)]
    pub(crate) delay: Duration,
}

impl PlayFlags {
    /// The record that the run will write, if the flags name one.
    pub fn record_path(&self) -> Option<&Path> {
        self.record.as_deref().or_else(|| self.resume.as_ref()?.as_deref())
    }
}

/// Check a record move by move, and tell its games again
#[derive(Args, Clone, Debug)]
pub struct ReplayFlags {
    /// A record, a kept game's number, or - for standard input [default: the latest kept]
    pub(crate) file: Option<PathBuf>,
    /// Only the record's game of this number
    #[arg(long, value_name = "K")]
    pub(crate) game_number: Option<u64>,
    /// Print each game's result as JSON, one object a line
    #[arg(long)]
    pub(crate) json: bool,
    /// Write a row for each seat in each round, as sim does; - is standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "step", "delay", "seat"])]
    pub(crate) rounds_csv: Option<PathBuf>,
    /// Wait for Enter before each turn
    #[arg(long, conflicts_with_all = ["json", "delay"])]
    pub(crate) step: bool,
    /// The pause between turns at a terminal
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = delay)]
    pub(crate) delay: Duration,
    /// Tell only what this seat saw: a number from 0, a name, or a bot's own name
    #[arg(long = "as", value_name = "SEAT", conflicts_with = "json")]
    pub(crate) seat: Option<String>,
}

/// Show the choices that cost you the most in a game
#[derive(Args, Clone, Debug)]
pub struct ReviewFlags {
    /// A record, a kept game's number, or - for standard input [default: the latest kept]
    pub(crate) file: Option<PathBuf>,
    /// The record's game of this number [default: the last that was played]
    #[arg(long, value_name = "K")]
    pub(crate) game_number: Option<u64>,
    /// Whose choices: a seat's number from 0, a name, or a bot's own name [default: each person's]
    #[arg(long = "as", value_name = "SEAT")]
    pub(crate) seat: Option<String>,
}

/// Play many games between bots, and report statistics
#[derive(Args, Clone, Debug)]
pub struct SimFlags {
    #[command(flatten)]
    pub(crate) table: TableFlags,
    /// Move every entry one seat on in each game
    #[arg(long)]
    pub(crate) rotate: bool,
    /// Write a row for each game and seat
    #[arg(long, value_name = "FILE")]
    pub(crate) csv: Option<PathBuf>,
    /// Write a row for each round and seat
    #[arg(long, value_name = "FILE")]
    pub(crate) rounds_csv: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) threads: ThreadFlags,
}

impl SimFlags {
    /// Whether standard output is kept for JSON.
    pub fn is_json(&self) -> bool {
        self.table.json
    }

    /// The files that the run will write.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        [&self.csv, &self.rounds_csv].into_iter().flatten().map(PathBuf::as_path)
    }
}

/// Mark and rank a class's bots, and write feedback for each student
#[derive(Args, Clone, Debug)]
pub struct LeagueFlags {
    /// A course site's export, a folder of bots, one bot, or a name,command table
    pub(crate) entries: PathBuf,
    /// Where everything is written; the same command goes on from where it stopped
    #[arg(long, value_name = "DIR", required_unless_present = "check")]
    pub(crate) out: Option<PathBuf>,
    /// Take new and changed hand-ins into the league in --out; no other mark moves
    #[arg(long, conflicts_with = "check")]
    pub(crate) update: bool,
    /// About how many games each entry plays [default: 1000, or with --update as before]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub(crate) games: Option<u32>,
    /// Built-in bots to enter as yardsticks, or none
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', action = clap::ArgAction::Set)]
    pub(crate) with: Vec<String>,
    /// Only try each entry, in a few games, as a league first does
    #[arg(long)]
    pub(crate) check: bool,
    /// Confine each bot to its own files, with no network; this is the default
    #[arg(long, conflicts_with = "no_sandbox")]
    pub(crate) sandbox: bool,
    /// Run the bots with your own rights, as you must where there is no Landlock
    #[arg(long)]
    pub(crate) no_sandbox: bool,
    /// Reproduce a league [default: the one in --out, or else a new one, which is printed]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    #[command(flatten)]
    pub(crate) limits: TimeLimitFlags,
    /// Print the standings as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub(crate) threads: ThreadFlags,
}

/// Check your own implementation of the game against records
#[derive(Args, Clone, Debug)]
pub struct PortFlags {
    /// A folder of records, such as the game's own in data/cases
    pub(crate) folder: PathBuf,
    /// What runs your program; it gets a record's path, and prints a row for each seat in each round
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    pub(crate) command: Vec<String>,
    /// The time that it has for each record
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = timeout)]
    pub(crate) timeout: Duration,
}

/// How many threads.
#[derive(Args, Clone, Debug)]
pub struct ThreadFlags {
    /// How many threads to use; it never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadFlags {
    /// The number asked for, or 0 for one on each core.
    pub fn count(&self) -> usize {
        self.threads.unwrap_or(0).into()
    }
}

fn named_bot(text: &str) -> Result<(String, BotCommand), String> {
    let (name, command) =
        text.split_once('=').ok_or("write NAME=COMMAND, such as mine='python3 bot.py'")?;
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
        return Err("a bot's name is made of letters, digits, and - _ .".into());
    }
    Ok((name.into(), command.parse().map_err(|why| format!("{why}"))?))
}

fn timeout(text: &str) -> Result<Duration, String> {
    seconds(text, 0.001..=86_400.0)
}

fn delay(text: &str) -> Result<Duration, String> {
    seconds(text, 0.0..=60.0)
}

/// It is empty if the person gave none.
pub(crate) fn parse_name(typed: &str) -> Result<String, NameError> {
    let word = Names::one_word(typed);
    Names::new([&word].into_iter().filter(|word| !word.is_empty()))?;
    Ok(word)
}
