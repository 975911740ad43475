//! No typed line panics, and a move that is understood is spelled so that it is understood again.
//!
//! Each line of the input is tried at each prompt of a short game. The first lines also name the
//! players and the gods, where they can, as odd names are what make an answer ambiguous.
#![no_main]

use marble_core::MarbleMaster;
use tabletop::record::Header;
use tabletop::text::is_control;
use tabletop::{Game, RandomBot, Table, Turn, Viewer};
use tabletop_text::Narrator;
use wgg_core::{Card, Deck, Rules, WarOfGods};

/// Enough for every kind of prompt to come up.
const STEPS: usize = 12;
const MAX_LINES: usize = 12;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines: Vec<_> = text.lines().take(MAX_LINES).collect();
    let seed = text.len() as u64;

    let mut marble = Header::new(MarbleMaster::default());
    answer_each_prompt::<marble_text::MarbleNarrator>(&marble, seed, &lines);
    marble.names = Some(lines.iter().take(MarbleMaster::SEATS).map(|&name| name.into()).collect());
    answer_each_prompt::<marble_text::MarbleNarrator>(&marble, seed, &lines);

    let wgg = Header::new(game_with_gods(&lines).unwrap_or_default());
    answer_each_prompt::<wgg_text::WggNarrator>(&wgg, seed, &lines);
});

fn game_with_gods(names: &[&str]) -> Option<WarOfGods> {
    let cards = names.get(..6)?.iter().map(|name| Card::new(name, "", [25; 4]).ok());
    WarOfGods::new(Deck::new(cards.collect::<Option<_>>()?).ok()?, Rules::default()).ok()
}

fn answer_each_prompt<N: Narrator>(header: &Header<N::Game>, seed: u64, lines: &[&str]) {
    let mut table = Table::new(header.game.clone(), seed);
    let (mut bots, mut steps) = (vec![RandomBot; N::Game::SEATS], Vec::<tabletop::Step<_>>::new());
    while steps.len() < STEPS && table.turn().outcome().is_none() {
        if let Turn::Seat(seat) = table.turn() {
            let Ok(mut narrator) = N::new(header, Viewer::from(seat)) else { return };
            steps
                .iter()
                .flat_map(|step| step.seen_by(seat))
                .for_each(|seen| narrator.observe(seen));
            let view = table.view(seat);
            let assert_reads_back = |action| {
                let spelled = narrator.spell(&view, action);
                assert_eq!(narrator.parse(&view, &spelled), Ok(action), "{spelled:?}");
            };
            for line in lines {
                match narrator.parse(&view, line) {
                    Ok(action) => assert_reads_back(action),
                    Err(why) => assert!(!why.to_string().contains(is_control), "{why:?}"),
                }
            }
            let count = N::Game::legal_count(&view);
            assert_reads_back(N::Game::legal_nth(&view, seed as u32 % count).expect("it is legal"));
        }
        steps.push(table.step(&mut bots).expect("random moves are legal"));
    }
}
