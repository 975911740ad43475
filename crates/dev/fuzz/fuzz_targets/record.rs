//! Any bytes are refused in words that are safe to print, or are games that can be written again.
#![no_main]

use tabletop::record::{Reader, RecordError, Recordable};
use tabletop::{Log, text::is_control};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<marble_core::MarbleMaster>(bytes);
    check::<wgg_core::WarOfGods>(bytes);
});

fn check<G: Recordable>(bytes: &[u8]) {
    match read::<G>(bytes) {
        Ok(games) => {
            let written: String = games.iter().map(Log::record).collect();
            assert_eq!(read::<G>(written.as_bytes()).expect("it was just written"), games);
        }
        Err(error) => assert!(!error.to_string().contains(is_control), "{error:?}"),
    }
}

fn read<G: Recordable>(bytes: &[u8]) -> Result<Vec<Log<G>>, RecordError> {
    let mut reader = Reader::new(bytes);
    let games = reader.by_ref().collect::<Result<_, _>>()?;
    assert!(reader.whole_bytes() <= bytes.len() as u64);
    Ok(games)
}
