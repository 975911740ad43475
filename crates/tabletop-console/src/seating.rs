//! From `--seats` and `--bot` to deciders.

use crate::flags::TableFlags;
use crate::{Narrator, text::join, usage};
use anyhow::Result;
use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;
use tabletop::{Decider, Game, Move, PlayError, RandomBot, Seat, text::excerpt};
use tabletop_arena::{BotCommand, OutsideBot};

pub(crate) const HUMAN: &str = "human";
pub(crate) const BUILT_IN: [&str; 4] = [HUMAN, "random", "greedy", "expert"];

/// Checked names, one for each seat.
#[derive(Clone, Debug)]
pub(crate) struct Seating {
    pub(crate) names: Vec<String>,
    bots: Vec<(String, BotCommand)>,
    timeout: Option<Duration>,
}

impl Seating {
    pub(crate) fn new<G: Game>(names: &[impl AsRef<str>], flags: &TableFlags) -> Result<Self> {
        if names.len() != G::SEATS {
            return Err(usage(format!("--seats needs {} players, not {}", G::SEATS, names.len())));
        }
        let mut known = BUILT_IN.to_vec();
        for (name, _) in &flags.bots {
            if known.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                return Err(usage(format!("--bot: the name \"{name}\" is taken")));
            }
            known.push(name);
        }
        let check = |name: &str| match known
            .iter()
            .find(|known| known.eq_ignore_ascii_case(name.trim()))
        {
            Some(&known) => Ok(known.to_owned()),
            None => Err(usage(format!(
                "there is no player \"{}\": choose from {}, or define it with --bot NAME=COMMAND",
                excerpt(name, 40),
                known.join(", ")
            ))),
        };
        let names = names.iter().map(|name| check(name.as_ref())).collect::<Result<_>>()?;
        Ok(Self { names, bots: flags.bots.clone(), timeout: flags.bot_timeout })
    }

    pub(crate) fn people(&self) -> Vec<Seat> {
        Seat::all(self.names.len()).filter(|seat| self.names[seat.index()] == HUMAN).collect()
    }

    /// The outside programs that were defined but have no seat.
    pub(crate) fn unseated(&self) -> impl Iterator<Item = String> {
        let unseated = self.bots.iter().filter(|(name, _)| !self.names.contains(name));
        unseated.map(|(name, _)| format!("the bot \"{name}\" is not playing: name it in --seats"))
    }

    /// The bot for a name that is not a person's.
    pub(crate) fn bot<N: Narrator>(
        &self,
        name: &str,
        interrupt: &Arc<AtomicBool>,
    ) -> Box<dyn Decider<N::Game>> {
        match (self.bots.iter().find(|(known, _)| known == name), name) {
            (Some((_, command)), _) => {
                let timeout = self.timeout.unwrap_or(OutsideBot::DEFAULT_TIMEOUT);
                Box::new(
                    OutsideBot::new(command.clone())
                        .timeout(timeout)
                        .interrupted_by(Arc::clone(interrupt)),
                )
            }
            (None, "greedy") => N::greedy(),
            (None, "expert") => N::expert(),
            (None, _) => Box::new(RandomBot),
        }
    }

    /// The flags that seat these players again.
    pub(crate) fn flags(&self) -> Vec<String> {
        let mut words = vec!["--seats".into(), join(&self.names, ",")];
        for (name, command) in self.bots.iter().filter(|(name, _)| self.names.contains(name)) {
            words.extend(["--bot".into(), format!("{name}={command}")]);
        }
        words.extend(
            self.timeout
                .iter()
                .flat_map(|limit| ["--bot-timeout".into(), limit.as_secs_f64().to_string()]),
        );
        words
    }

    /// What went wrong in a game, who is to blame, and the `command` that shows it.
    pub(crate) fn blame<G: Game>(
        &self,
        error: &PlayError<G>,
        game_number: u64,
        command: &str,
    ) -> anyhow::Error {
        let bot = |seat: &Seat| format!("the bot \"{}\" at {seat}", self.names[seat.index()]);
        let what = match error {
            PlayError::Stopped { seat, stop } => format!("{} {stop}", bot(seat)),
            PlayError::Illegal { played: Move::Seat(seat, action), why } => {
                let sent = serde_json::to_string(action).unwrap_or_default();
                format!("{} sent `{sent}`, which is an illegal move: {why}", bot(seat))
            }
            other => other.to_string(),
        };
        anyhow::anyhow!("game {game_number}: {what}\nto see that game: {command}")
    }
}

/// A command line, to be pasted into a shell.
pub fn command_line(program: &str, words: &[String]) -> String {
    let quoted = |word: &String| match word
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "-_.,/=".contains(c))
    {
        true if !word.is_empty() => word.clone(),
        _ => shlex::try_quote(word).map(String::from).unwrap_or_default(),
    };
    format!("{program} {}", join(words.iter().map(quoted), " "))
}

/// The words of `play` that choose a game.
pub(crate) fn play_words(seed: u64, game_number: u64) -> Vec<String> {
    vec![
        "play".into(),
        "--seed".into(),
        seed.to_string(),
        "--game-number".into(),
        game_number.to_string(),
    ]
}

/// Below 2^53, so that any JSON reader holds it exactly.
pub(crate) fn fresh_seed() -> u64 {
    rand::random::<u64>() >> 11
}
