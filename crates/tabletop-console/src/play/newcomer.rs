//! A person's first game at a terminal, and the name that they give then.

use crate::state_folder::{create_folder, state_folder};
use crate::{Console, ConsoleGame, Halt, PlayFlags, rules::paragraphs};
use anyhow::Result;
use std::fs;
use tabletop::Seat;
use tabletop_text::{NameError, Names, Narrator};

const FILE: &str = "name";

/// Welcomes a newcomer if it `may_ask` them things, and gives the person's name if it `wants_name`.
pub(super) fn greet<C: ConsoleGame>(
    console: &Console,
    flags: &PlayFlags,
    may_ask: bool,
    wants_name: bool,
) -> Result<Option<String>, Halt> {
    let remembered = console.is_interactive().then(remembered_name::<C>).flatten();
    let may_keep = console.is_interactive() && !flags.no_record;
    let mut given = flags.name.clone();
    if may_ask && remembered.is_none() {
        let primer = paragraphs(console.screen(), "", &C::primer());
        console.print(&format!("Welcome to {}.\n{primer}\n", C::Narrator::TITLE));
        if wants_name && may_keep && given.is_none() {
            given = Some(ask_name(console)?);
        }
    }
    if let Some(name) = given.as_ref().filter(|_| may_keep) {
        remember_name::<C>(console, name);
    }
    Ok(given.or(remembered).filter(|name| wants_name && !name.is_empty()))
}

/// `None` if this is the person's first game. It is empty if they chose to give none.
fn remembered_name<C: ConsoleGame>() -> Option<String> {
    let file =
        tabletop_files::read_up_to(&state_folder(C::PROGRAM).ok()?.join(FILE), 1_000).ok()?;
    parse_name(&tabletop_files::decode(&file).text).ok()
}

fn remember_name<C: ConsoleGame>(console: &Console, name: &str) {
    let write = || -> Result<()> {
        let folder = state_folder(C::PROGRAM)?;
        create_folder(&folder)?;
        Ok(fs::write(folder.join(FILE), format!("{name}\n"))?)
    };
    if let Err(why) = write() {
        console.warn(format_args!("your name cannot be kept: {why:#}"));
    }
}

fn ask_name(console: &Console) -> Result<String, Halt> {
    console.ask("What is your name (or Enter for none)? ", |answer| match answer {
        "help" => Err("It is kept for later games, and --name changes it.".into()),
        _ => parse_name(answer).map_err(|why| format!("Not allowed: {why}.")),
    })
}

/// It is empty if the person gave none.
pub(crate) fn parse_name(typed: &str) -> Result<String, NameError> {
    let word = Names::one_word(typed);
    Names::new([&word].into_iter().filter(|word| !word.is_empty()))?;
    Ok(word)
}

/// The `usual` names with `name` at `seat`. A bot that had that name takes the seat's usual one.
pub(super) fn names_with(usual: &Names, seat: Seat, name: &str) -> Vec<String> {
    let mut names = usual.as_slice().to_vec();
    if let Some(namesake) = names.iter().position(|it| it.to_lowercase() == name.to_lowercase()) {
        names.swap(namesake, seat.index());
    }
    names[seat] = name.into();
    names
}
