//! Value iteration one position at a time, sharing no code with the real solver: the yardstick
//! for its answers and its speed.

use std::collections::BTreeMap;
use wgg_core::{Element, Hand, Ties};

/// Each card's power in tens, rounded up: the Player's three, then the Dealer's, most first.
type Tens = [i32; 6];

/// The Player's chance to win at once, and the other outcomes with the states that they lead to.
type War = (f32, Vec<(f32, usize)>);

/// By state, the Player's card and the Dealer's.
fn wars(start: Tens, ties: Ties, any_card: bool) -> Vec<Vec<Vec<War>>> {
    let in_order = |mut tens: Tens| {
        tens.chunks_mut(3).for_each(|side| side.sort_by_key(|&tens| -tens));
        tens
    };
    let mut states = vec![in_order(start)];
    let (mut numbers, mut all) = (BTreeMap::from([(states[0], 0)]), Vec::new());
    while let Some(&tens) = states.get(all.len()) {
        let able = |first| {
            (first..first + if any_card { 3 } else { 1 }).filter(move |&at: &usize| tens[at] > 0)
        };
        let mut war = |player: usize, dealer: usize| {
            let (mut won, mut next) = (0.0, Vec::new());
            for margin in (-5..=5_i32).filter(|&margin| margin != 0 || ties == Ties::Draw) {
                let chance =
                    (6 - margin.abs()) as f32 / if ties == Ties::Draw { 36.0 } else { 30.0 };
                let mut after = tens;
                (after[player], after[dealer]) = (tens[player] + margin, tens[dealer] - margin);
                if after[dealer] <= 0 {
                    won += chance;
                } else if after[player] > 0 {
                    let number = *numbers.entry(in_order(after)).or_insert(states.len());
                    states.extend((number == states.len()).then(|| in_order(after)));
                    next.push((chance, number));
                }
            }
            (won, next)
        };
        all.push(
            able(0).map(|player| able(3).map(|dealer| war(player, dealer)).collect()).collect(),
        );
    }
    all
}

/// The Player's chance to win from the start of a round, by who hosts it.
pub(crate) fn solve(hands: [Hand; 2], ties: Ties, any_card: bool) -> [f32; 2] {
    let tens = |e: Element| std::array::from_fn(|at| hands[at / 3][at % 3][e].div_ceil(10) as i32);
    let open = |tens: &Tens| tens.chunks(3).all(|side| side.iter().any(|&tens| tens > 0));
    let pillars = Element::ALL.map(tens).into_iter().filter(open);
    let pillars: Vec<_> = pillars.map(|start| wars(start, ties, any_card)).collect();
    let positions = pillars.iter().map(Vec::len).product();
    let mut tables = [vec![0.5; positions], vec![0.5; positions]];
    loop {
        let mut change = 0.0f32;
        for host in [1, 0] {
            for position in 0..positions {
                let value = best_pillar(&pillars, host, position, &tables[1 - host]);
                change = change.max((value - tables[host][position]).abs());
                tables[host][position] = value;
            }
        }
        if change < 2e-6 {
            return tables.map(|table| table[0]);
        }
    }
}

fn best_pillar(pillars: &[Vec<Vec<Vec<War>>>], host: usize, position: usize, next: &[f32]) -> f32 {
    let (mut stride, mut best) = (1, host as f32);
    for pillar in pillars {
        let state = position / stride % pillar.len();
        let (wars, rest) = (&pillar[state], position - state * stride);
        let value = |player: usize, dealer: usize| {
            let (won, others) = &wars[player][dealer];
            won + others.iter().map(|&(chance, to)| chance * next[rest + to * stride]).sum::<f32>()
        };
        let (players, dealers) = (0..wars.len(), 0..wars[0].len());
        best = if host == 0 {
            players
                .map(|p| dealers.clone().map(|d| value(p, d)).fold(1.0, f32::min))
                .fold(best, f32::max)
        } else {
            dealers
                .map(|d| players.clone().map(|p| value(p, d)).fold(0.0, f32::max))
                .fold(best, f32::min)
        };
        stride *= pillar.len();
    }
    best
}
