//! Dealing, so that every playable deal is equally likely. Seeds depend on each draw made here.

use crate::{Deck, Element, Hand, Illegal, can_send};
use tabletop::Random;

/// Positions in the deck, by seat.
pub(crate) type Deal = [[u16; 3]; 2];

/// How many ordinary deals are tried before [`draw_from_worn_deck`] takes over. In a large deck that
/// is nearly exhausted, as few as one deal in millions has an open pillar.
const PLAIN_TRIES: u32 = 16;

/// Draws a deal that has an open pillar. `deck` must be playable.
#[inline(always)]
pub(crate) fn draw(deck: &Deck, random: &mut Random) -> Deal {
    for _ in 0..PLAIN_TRIES {
        let [a, b, c, d, e, f] = fill(deck, [0; 6], 0, random);
        let deal = [[a, b, c], [d, e, f]];
        if has_open_pillar(&hands(deck, deal)) {
            return deal;
        }
    }
    draw_from_worn_deck(deck, random)
}

/// Makes sure of an open pillar by first drawing a war: an element, and a card for each side that
/// has some of it. Then it deals the other four cards. A deal with `n` possible wars can come up in
/// `n` ways, so it is kept only one time in `n`, which makes all playable deals equally likely.
#[cold]
fn draw_from_worn_deck(deck: &Deck, random: &mut Random) -> Deal {
    let able = Element::ALL.map(|element| deck.with_power(element).collect::<Vec<_>>());
    let pairs = able.each_ref().map(|cards| (cards.len() * cards.len().saturating_sub(1)) as u32);
    loop {
        let (mut pair, mut element) = (random.below(pairs.iter().sum()), 0);
        while pair >= pairs[element] {
            (pair, element) = (pair - pairs[element], element + 1);
        }
        let (cards, pair) = (&able[element], pair as usize);
        let (first, other) = (pair / (cards.len() - 1), pair % (cards.len() - 1));
        let second = other + usize::from(other >= first);
        let sent = [cards[first], cards[second] - usize::from(second > first), 0, 0, 0, 0];
        let [a, b, c, d, e, f] = fill(deck, sent.map(|index| index as u16), 2, random);
        let mut deal = [[a, c, d], [b, e, f]];
        deal.iter_mut().for_each(|hand| random.shuffle(hand));
        if random.below(possible_wars(&hands(deck, deal))) == 0 {
            return deal;
        }
    }
}

/// Deals six cards, and gives their positions in the deck. Each is chosen by its index among the cards not
/// yet dealt. The first `given` of those indexes are in `cards`, and the others are drawn.
#[inline(always)]
fn fill(deck: &Deck, mut cards: [u16; 6], given: usize, random: &mut Random) -> [u16; 6] {
    for (dealt, card) in cards.iter_mut().enumerate().skip(given) {
        *card = random.below((deck.cards().len() - dealt) as u32) as u16;
    }
    // Putting a card back moves those that lay after it up by one.
    for earlier in (0..cards.len()).rev() {
        for later in earlier + 1..cards.len() {
            cards[later] += u16::from(cards[later] >= cards[earlier]);
        }
    }
    cards
}

/// The hands that `deal` gives, if it is allowed.
#[inline(always)]
pub(crate) fn check(deck: &Deck, deal: Deal) -> Result<[Hand; 2], Illegal> {
    let cards = deal.as_flattened();
    for (at, &card) in cards.iter().enumerate() {
        if usize::from(card) >= deck.cards().len() {
            return Err(Illegal::NoSuchCard(card));
        }
        if cards[..at].contains(&card) {
            return Err(Illegal::DealtTwice(card));
        }
    }
    let hands = hands(deck, deal);
    if has_open_pillar(&hands) { Ok(hands) } else { Err(Illegal::NoOpenPillar) }
}

#[inline(always)]
fn hands(deck: &Deck, deal: Deal) -> [Hand; 2] {
    let powers = |card: u16| deck.cards()[usize::from(card)].powers();
    let [[a, b, c], [d, e, f]] = deal;
    [[powers(a), powers(b), powers(c)], [powers(d), powers(e), powers(f)]]
}

/// Whether `pillar` can be chosen: both sides hold a card with power above 0 in it.
pub fn is_open(hands: &[Hand; 2], pillar: Element) -> bool {
    open_pillars(hands) >> pillar.index() & 1 == 1
}

/// A bit for each element in which both sides hold a card with some power.
#[inline]
pub(crate) fn open_pillars(hands: &[Hand; 2]) -> u8 {
    let holds = |[a, b, c]: &Hand, at: usize| a.0[at] | b.0[at] | c.0[at] != 0;
    (0..4).map(|at| u8::from(holds(&hands[0], at) & holds(&hands[1], at)) << at).sum()
}

#[inline]
pub(crate) fn has_open_pillar(hands: &[Hand; 2]) -> bool {
    open_pillars(hands) != 0
}

fn possible_wars(hands: &[Hand; 2]) -> u32 {
    let able =
        |hand: &Hand, pillar: Element| hand.iter().filter(|&&card| can_send(card, pillar)).count();
    Element::ALL
        .map(|pillar| (able(&hands[0], pillar) * able(&hands[1], pillar)) as u32)
        .iter()
        .sum()
}
