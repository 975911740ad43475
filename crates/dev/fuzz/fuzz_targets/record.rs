//! Any bytes are refused in words that are safe to print, or are games that can be written again.
#![no_main]

use tabletop::record::{Reader, RecordError, Recordable, Recorded, Writer};
use tabletop::text::is_control;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<marble_core::MarbleMaster>(bytes);
    check::<wgg_core::WarOfGods>(bytes);
});

fn check<G: Recordable>(bytes: &[u8]) {
    match read::<G>(bytes) {
        Ok(games) => assert_eq!(read::<G>(&write(&games)).expect("it was just written"), games),
        Err(error) => assert!(!error.to_string().contains(is_control), "{error:?}"),
    }
}

fn read<G: Recordable>(bytes: &[u8]) -> Result<Vec<Recorded<G>>, RecordError> {
    let (mut reader, mut games) = (Reader::<G, _>::new(bytes), Vec::new());
    while let Some(mut replay) = reader.next_game()? {
        games.push(Recorded::read(&mut replay)?);
    }
    assert!(reader.whole_bytes() <= bytes.len() as u64);
    Ok(games)
}

fn write<G: Recordable>(games: &[Recorded<G>]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new());
    for recorded in games {
        writer.header(&recorded.header).unwrap();
        recorded.moves.iter().for_each(|played| writer.played(played).unwrap());
        if recorded.has_result {
            writer.result(recorded.game.turn().outcome().expect("it has a result")).unwrap();
        }
    }
    writer.into_inner()
}
