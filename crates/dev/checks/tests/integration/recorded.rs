//! A game's log: what it answers, and that it is the same after being written and read.

use marble_core::MarbleMaster;
use tabletop::record::{Header, Reader, RecordError, Recordable};
use tabletop::{Log, Seat, Table, Viewer};
use tabletop_checks::History;
use tabletop_checks::arbitrary::{Arbitrary, check, tables};
use wgg_core::{RandomBot, WarOfGods};

fn read<G: Recordable>(text: &str) -> Result<Log<G>, RecordError> {
    Reader::new(text.as_bytes()).next().unwrap()
}

fn played<G: Recordable>(mut table: Table<G>) -> Log<G> {
    let mut log = Log::new(Header::of(&table));
    table.play_watched(&mut vec![RandomBot; G::SEATS], &mut log).unwrap();
    log
}

fn a_log_reads_back<G: Arbitrary>() {
    check(20, tables::<G>(), |(game, seed)| {
        let log = played(Table::numbered(game, seed, 5));
        assert!(!log.contradicts_seed());
        let without_result: String = log.record_lines(0).collect();
        for (record, has_result) in [(without_result, false), (log.record(), true)] {
            let mut reader = Reader::<G, _>::new(record.as_bytes());
            assert_eq!(reader.next().unwrap().unwrap(), log);
            assert_eq!(reader.has_result(), has_result);
        }
        let one_too_many = log.record() + &log.record_lines(1).next().unwrap();
        assert_eq!(read::<G>(&one_too_many).unwrap_err().line, log.move_count() as u64 + 3);
    });
}

#[test]
fn a_game_is_read_as_it_was_written() {
    a_log_reads_back::<MarbleMaster>();
    a_log_reads_back::<WarOfGods>();
}

fn a_log_answers_as_the_moves_did<G: Arbitrary>() {
    check(20, tables::<G>(), |(game, seed)| {
        let log = played(Table::new(game.clone(), seed));
        let History { steps, end } = History::random(game, seed);
        assert!(log.steps(0).eq(steps.iter().map(|(_, step)| step.clone())));
        let positions = steps.iter().map(|(before, _)| before.game()).chain([end.game()]);
        assert!(log.positions().eq(positions.cloned()));
        for cut in (0..=steps.len()).step_by(7) {
            let (earlier, (before, after)) = (log.up_to(cut), steps.split_at(cut));
            assert_eq!(earlier.outcome().is_some(), after.is_empty());
            for viewer in Seat::all(G::SEATS).map(Viewer::Seat).chain([Viewer::Spectator]) {
                let [before, after] = [before, after].map(|steps| {
                    Vec::from_iter(steps.iter().flat_map(|(_, step)| step.seen_by(viewer)))
                });
                assert_eq!(earlier.count_seen_by(viewer), before.len());
                assert!(
                    earlier.seen_by(viewer).eq(before) && log.seen_since(viewer, cut).eq(after)
                );
            }
        }
    });
}

#[test]
fn a_log_tells_each_viewer_just_what_they_were_told_at_the_time() {
    a_log_answers_as_the_moves_did::<MarbleMaster>();
    a_log_answers_as_the_moves_did::<WarOfGods>();
}

#[test]
fn a_rounded_seed_or_another_game_number_is_noticed() {
    let seed = (1 << 53) + 1;
    let mut log = played(Table::new(WarOfGods::default(), seed));
    let mut contradicts = |seed, game_number| {
        (log.header_mut().seed, log.header_mut().game_number) = (seed, game_number);
        read::<WarOfGods>(&log.record()).unwrap().contradicts_seed()
    };
    assert!(!contradicts(Some(seed), 1) && !contradicts(None, 1));
    assert!(contradicts(Some(seed as f64 as u64), 1) && contradicts(Some(seed), 2));
}
