//! `marble`: Marble Master at the console.

mod cli;
mod columns;
mod pictures;
mod settings;
mod statistics;

use anyhow::Result;
use cli::{Cli, Command, With};
use marble_core::{Rules, record::Header};
use pictures::Marble;
use statistics::Wins;
use std::process::ExitCode;
use tabletop_console::{Console, ConsoleGame, DisplayFlags, Play, PlayFlags, Program};
use tabletop_console::{completions, games, launch, league, replay, review, rules, sim, usage};

fn main() -> ExitCode {
    launch::<Cli>()
}

impl Program for Cli {
    const NAME: &'static str = Marble::PROGRAM;

    fn display(&self) -> &DisplayFlags {
        &self.display
    }

    fn run(self, console: &Console) -> Result<()> {
        match self.command {
            None => play(console, self.play, "random,random,random,random"),
            Some(Command::Play(given)) => play(console, given, "human,greedy,greedy,greedy"),
            Some(Command::Replay { flags, seat }) => {
                replay::<Marble>(console, &flags, seat.as_deref())
            }
            Some(Command::Review(flags)) => review::<Marble>(console, &flags),
            Some(Command::Games) => games::<Marble>(console),
            Some(Command::Sim(With { flags, settings })) => {
                let wins = Wins::new(settings.names());
                sim::<Marble>(console, &flags, settings.game()?, &settings.words(), wins)
            }
            Some(Command::League(With { flags, settings })) => {
                if settings.has_names() {
                    return Err(usage("--names is not for a league, whose entries have their own"));
                }
                league::<Marble>(console, &flags, settings.game()?)
            }
            Some(Command::Rules) => {
                rules::<Marble>(console, &Rules::default(), "Play with: marble play")
            }
            Some(Command::Completions { shell }) => completions::<Self>(console, shell),
        }
    }
}

fn play(console: &Console, given: With<PlayFlags>, default_seats: &str) -> Result<()> {
    let With { flags, settings } = given;
    let play = Play::<Marble>::new(console, flags, default_seats, settings.words())?;
    let mut header = play.origin().header().cloned().unwrap_or(Header::new(settings.game()?));
    header.names.get_or_insert_with(|| settings.names().as_slice().to_vec());
    play.run(header, &mut ())
}
