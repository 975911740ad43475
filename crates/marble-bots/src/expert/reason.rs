//! Explaining the search's choice in one line, for a hint.

use super::search::Appraisal;
use marble_core::{Action, Advice, Pair, Seat, View};

pub(super) fn advice(view: &View, &Appraisal { action, mean }: &Appraisal) -> Advice<Action> {
    let mine = |seats: Pair<Seat>| view.seat().is_some_and(|me| seats.contains(me));
    let idea = match action {
        Action::Place(_) => "these players should leave you a card",
        Action::Order(order) if Some(order[0]) == view.seat() => {
            "first, you have every slot to pick from"
        }
        Action::Order(order) if Some(order[3]) == view.seat() => {
            "last, you see every card before you target"
        }
        Action::Order(_) => "you see some cards and still have a good choice",
        Action::Swap(_) => "these are the cards most worth seeing",
        Action::Target(seats) if mine(seats) => "you take that seat's card and give it yours",
        Action::Target(_) => "you keep your own card and the Gambler's role",
        Action::Pick(_) if view.targets().is_some_and(mine) => "your card goes to your target",
        Action::Pick(_) if mean.keeps_role < 0.5 => "best on balance, though it may be taken",
        Action::Pick(slot) if view.multipliers()[slot].is_some() => {
            "you have seen this slot's card"
        }
        Action::Pick(_) => "it is the best bet on what has shown so far",
    };
    let reason = format!("{idea}; expect {:+} marbles this round", mean.reward.round() as i32);
    Advice::new(action, mean.win_chance.clamp(0.0, 1.0).into(), reason)
}
