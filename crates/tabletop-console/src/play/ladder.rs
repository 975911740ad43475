//! Offering the opponents to a person who has named none.

use crate::results::{self, Pairing};
use crate::text::{BOLD, DIM, pad, paint, widest};
use crate::{Console, ConsoleGame, Halt, kept_records};
use tabletop_text::{Narrator, Opponent, find_name};

/// Asks which bot to play against, and gives its name.
pub(super) fn choose<C: ConsoleGame>(console: &Console) -> Result<String, Halt> {
    let (roster, usual) = (C::Narrator::roster(), C::Narrator::USUAL_OPPONENT);
    let tallies = results::tallies::<C>(&kept_records::all::<C>().unwrap_or_default());
    let ladder = Opponent::ladder::<C::Narrator>();
    let bots: Vec<_> = ladder.iter().map(String::as_str).collect();
    console.print("Who would you like to play against?\n");
    for (number, &bot) in (1..).zip(&bots) {
        let mut line = format!("  {number}  {}", pad(&paint(BOLD, bot), widest(&bots)));
        if let Some(Opponent { level, style, .. }) = Opponent::named::<C::Narrator>(bot) {
            line += &format!("  {level}: it {style}.");
        }
        if let Some(tally) = tallies.get(&Pairing { name: None, against: vec![bot.into()] }) {
            line += &paint(DIM, format_args!(" (you {tally})"));
        }
        console.print(&(line + "\n"));
    }
    let question = format!("Choose an opponent (1 to {}, or Enter for {usual}): ", bots.len());
    console.ask(&question, |answer| {
        let by_number = answer.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let at = by_number.or_else(|| find_name(&answer.to_lowercase(), &bots).ok());
        let chosen = if answer.is_empty() { Some(&usual) } else { at.and_then(|at| bots.get(at)) };
        chosen.copied().or_else(|| roster.find(answer).ok()).map(String::from).ok_or_else(|| {
            "Type a bot's number or name. To skip this question, or to mix opponents, use --seats.".into()
        })
    })
}
