//! The hands that `--player` and `--dealer` name.

use anyhow::{Result, anyhow};
use tabletop_console::usage;
use wgg_core::{Card, Deck};

/// By seat, three cards.
pub(super) type Hands = [[Card; 3]; 2];

/// The cards that the Player's and the Dealer's lists name. `source` is what to call the deck.
pub(super) fn named_hands(deck: &Deck, source: &str, [player, dealer]: [&str; 2]) -> Result<Hands> {
    let hands = [
        find_three(deck, source, "--player", player)?,
        find_three(deck, source, "--dealer", dealer)?,
    ];
    let all = hands.as_flattened();
    if let Some(at) = (1..all.len()).find(|&at| all[..at].contains(&all[at])) {
        return Err(usage(format!("{:?} is named twice", deck.cards()[all[at]].name())));
    }
    Ok(hands.map(|hand| hand.map(|at| deck.cards()[at].clone())))
}

/// The positions of the three cards in `list`. A name may have commas in it, so each way to cut
/// the list in three is tried.
fn find_three(deck: &Deck, source: &str, flag: &str, list: &str) -> Result<[usize; 3]> {
    const MOST_COMMAS: usize = 12;
    let commas: Vec<_> = list.match_indices(',').map(|(at, _)| at).take(MOST_COMMAS).collect();
    let cuts =
        commas.iter().flat_map(|&a| commas.iter().filter(move |&&b| a < b).map(move |&b| (a, b)));
    let mut splits = cuts.map(|(a, b)| [&list[..a], &list[a + 1..b], &list[b + 1..]]);
    let positions =
        |[a, b, c]: [&str; 3]| Some([deck.position(a)?, deck.position(b)?, deck.position(c)?]);
    splits.find_map(positions).ok_or_else(|| {
        match list.split(',').find(|name| deck.position(name).is_none()) {
            Some(name) if commas.len() >= 2 => {
                anyhow!("there is no card named {:?} in {source}", name.trim())
            }
            _ => usage(format!("{flag} needs three names, with commas between")),
        }
    })
}
