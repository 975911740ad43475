//! What a person at a terminal is asked before the first game: their name, and their opponent.

use crate::kept::{self, create_folder, state_folder};
use crate::results::{self, Pairing};
use crate::text::{BOLD, DIM, pad, paint, widest};
use crate::{Console, ConsoleGame, Halt, PlayFlags, flags::parse_name, rules::paragraphs};
use anyhow::Result;
use std::{fs, io};
use tabletop::{Seat, record::MAX_NAME_BYTES};
use tabletop_text::{Names, Narrator, Opponent, Typed, find_name};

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
        tabletop_files::read_up_to(&state_folder(C::PROGRAM).ok()?.join(FILE), MAX_NAME_BYTES)
            .ok()?;
    parse_name(&io::read_to_string(tabletop_files::unicode_text(&*file)).ok()?).ok()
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
    console.ask("What is your name (or Enter for none)? ", |typed| match typed {
        Typed::Command(_) => Err("It is kept for later games, and --name changes it.".into()),
        Typed::Answer(name) => parse_name(name).map_err(|why| format!("Not allowed: {why}.")),
    })
}

/// The `usual` names with `name` at `seat`. A bot that had that name takes the seat's usual one.
pub(super) fn names_with(usual: &Names, seat: Seat, name: &str) -> Vec<String> {
    let mut names = usual.as_slice().to_vec();
    if let Some(namesake) =
        names.iter().position(|usual| usual.to_lowercase() == name.to_lowercase())
    {
        names.swap(namesake, seat.index());
    }
    names[seat] = name.into();
    names
}

/// Asks which bot to play against, and gives its name.
pub(super) fn choose_opponent<C: ConsoleGame>(console: &Console) -> Result<String, Halt> {
    let (roster, usual) = (C::Narrator::roster(), C::Narrator::USUAL_OPPONENT);
    let win_counts = results::win_counts::<C>(&kept::all::<C>().unwrap_or_default());
    let ladder = Opponent::ladder::<C::Narrator>();
    let bots: Vec<_> = ladder.iter().map(String::as_str).collect();
    console.print("Who would you like to play against?\n");
    for (number, &bot) in (1..).zip(&bots) {
        let mut line = format!("  {number}  {}", pad(&paint(BOLD, bot), widest(&bots)));
        if let Some(Opponent { level, style, .. }) = Opponent::named::<C::Narrator>(bot) {
            line += &format!("  {level}: it {style}.");
        }
        if let Some(wins) = win_counts.get(&Pairing { name: None, against: vec![bot.into()] }) {
            line += &paint(DIM, format_args!(" (you {wins})"));
        }
        console.print(&(line + "\n"));
    }
    let question = format!("Choose an opponent (1 to {}, or Enter for {usual}): ", bots.len());
    let help =
        "Type a bot's number or name. To skip this question, or to mix opponents, use --seats.";
    console.ask(&question, |typed| {
        let Typed::Answer(answer) = typed else { return Err(help.into()) };
        let by_number = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let at = by_number.or_else(|| find_name(&answer.to_lowercase(), &bots).ok());
        let chosen = if answer.is_empty() { Some(&usual) } else { at.and_then(|at| bots.get(at)) };
        chosen.copied().or_else(|| roster.find(answer).ok()).map(String::from).ok_or(help.into())
    })
}
