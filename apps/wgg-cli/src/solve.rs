//! The `solve` command.

mod hands;

use crate::{deck_flag::DeckFlag, game::Wgg, settings::ties};
use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueEnum};
use hands::{Hands, named_hands};
use serde_json::json;
use std::{path::PathBuf, time::Instant};
use tabletop_console::text::{fit, widest};
use tabletop_console::{Console, ThreadFlags, last_game, say};
use wgg_bots::{Odds, Position, SolveError, Solver};
use wgg_core::{Action, Card, DEALER, Game, PLAYER, Ties};
use wgg_text::side;

#[derive(Debug, Args)]
pub(crate) struct SolveCommand {
    /// Solve from where this record's last game stops; - for standard input
    #[arg(required_unless_present = "player", conflicts_with_all = ["player", "dealer", "host", "ties"])]
    record: Option<PathBuf>,
    /// The Player's three cards, by name
    #[arg(long, value_name = "A,B,C", requires = "dealer")]
    player: Option<String>,
    /// The Dealer's three cards, by name
    #[arg(long, value_name = "D,E,F", requires = "player")]
    dealer: Option<String>,
    /// Who hosts the next round [default: player]
    #[arg(long)]
    host: Option<Host>,
    /// What equal dice do [default: draw]
    #[arg(long, value_name = "draw|reroll", value_parser = ties(), ignore_case = true, hide_possible_values = true)]
    ties: Option<Ties>,
    /// Let each side send any card, not only its strongest; the table is far larger
    #[arg(long)]
    any_card: bool,
    /// Refuse a table larger than this, such as 500M or 8GiB
    #[arg(long, value_name = "SIZE", default_value = "2GiB", value_parser = bytes)]
    max_memory: u64,
    /// Print the odds as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadFlags,
    #[command(flatten)]
    deck: DeckFlag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Host {
    Player,
    Dealer,
}

/// A number of bytes. `K`, `M`, `G` and `T` are powers of 1,024, with `B` or `iB` or neither.
fn bytes(text: &str) -> Result<u64, &'static str> {
    let size = parse_size::Config::new().with_binary().parse_size(text);
    size.map_err(|_| "give a size such as 500M or 8GiB")
}

impl SolveCommand {
    pub(crate) fn run(self, console: &Console) -> Result<()> {
        let (hands, position) = match &self.record {
            None => self.named_position(console)?,
            Some(path) => {
                if self.deck.is_given() {
                    console.warn("--cards is not used: a record has its own deck");
                }
                let game = last_game::<Wgg>(console, path)?.last_position();
                let dealt = game.dealt().context("the record's last game stops before the deal")?;
                let Some(position) = Position::of(&game.spectator_view()) else {
                    let winner = game.turn().outcome().and_then(|outcome| outcome.winner);
                    return self.tell_ended(console, winner);
                };
                let card = |at: u16| game.starting_deck().cards()[usize::from(at)].clone();
                (dealt.map(|hand| hand.map(card)), position)
            }
        };
        let solver = Solver::default()
            .any_card(self.any_card)
            .max_memory(self.max_memory)
            .threads(self.threads.count());
        let (bar, began) = (console.progress(100, "{wide_bar} {msg}"), Instant::now());
        let solved = solver.solve_watched(&position, |progress| {
            // The change shrinks by about the same factor in each sweep.
            bar.set_position(
                (100.0 * progress.change.ln() / progress.tolerance.ln()).min(100.0) as u64
            );
            bar.set_message(format!("sweep {}, change {:.1e}", progress.sweeps, progress.change));
        });
        bar.finish_and_clear();
        let solution = solved.map_err(|why| match why {
            SolveError::TooLarge { .. } => anyhow!("{why}; --max-memory sets the limit"),
            other => other.into(),
        })?;
        if self.json {
            let Odds { player_wins, choices, .. } = solution.odds();
            console.print_json(
                &json!({"player_wins": player_wins, "choices": choices, "search": self.search()}),
            )?;
        } else {
            console.print(&self.tell(solution.odds(), &position, &hands));
        }
        let seconds = began.elapsed().as_secs_f64();
        console.note(format_args!("Solved {}, in {seconds:.2} s.", solution.size()));
        Ok(())
    }

    fn search(&self) -> &'static str {
        if self.any_card { "any-card" } else { "strongest" }
    }

    fn named_position(&self, console: &Console) -> Result<(Hands, Position)> {
        let file = self.deck.load(console)?;
        let lists = [&self.player, &self.dealer].map(|names| names.as_deref().unwrap_or_default());
        let hands = named_hands(file.deck(), &self.deck.describe(file.deck()), lists)?;
        let powers = hands.each_ref().map(|hand| hand.each_ref().map(Card::powers));
        let host = if self.host == Some(Host::Dealer) { DEALER } else { PLAYER };
        Ok((hands, Position::new(powers, host, self.ties.unwrap_or_default())))
    }

    fn tell(&self, odds: &Odds, position: &Position, hands: &Hands) -> String {
        let mut out = String::new();
        say!(out, "The Player's chance to win with best play: {:.2}%", 100.0 * odds.player_wins);
        if let Some(seat) = position.chooser() {
            let label = |action| match action {
                Action::Pillar(pillar) => pillar.name(),
                Action::Send(card) => hands[seat][card].name(),
            };
            let labels = widest(odds.choices.iter().map(|choice| label(choice.action)));
            say!(out, "The Player's chance after each of the {}'s choices:", side(seat));
            for choice in &odds.choices {
                let best = if choice.player_wins == odds.player_wins { "  best" } else { "" };
                let label = fit(label(choice.action), labels);
                say!(out, "  {label} {:6.2}%{best}", 100.0 * choice.player_wins);
            }
        }
        if !self.any_card {
            say!(
                out,
                "Both sides are taken to send their strongest card; --any-card tries them all."
            );
        }
        out
    }

    fn tell_ended(&self, console: &Console, winner: Option<wgg_core::Seat>) -> Result<()> {
        if self.json {
            return console.print_json(
                &json!({"player_wins": f64::from(winner == Some(PLAYER)), "choices": [], "search": self.search()}),
            );
        }
        let result =
            winner.map_or("it was a draw".into(), |seat| format!("the {} won", side(seat)));
        console.print(&format!("The record's last game is over: {result}. Remove its last lines to solve an earlier point.\n"));
        Ok(())
    }
}
