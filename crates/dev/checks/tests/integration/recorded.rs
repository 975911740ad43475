//! Reading a game whole, writing it move by move, and checking it against its seed.

use marble_core::MarbleMaster;
use tabletop::record::{Header, Reader, RecordError, Recordable, Recorded, Writer};
use tabletop::{Move, Table};
use tabletop_checks::History;
use tabletop_checks::arbitrary::{Arbitrary, check, tables};
use wgg_core::{RandomBot, WarOfGods};

fn read<G: Recordable>(bytes: &[u8]) -> Result<Recorded<G>, RecordError> {
    Recorded::read(&mut Reader::new(bytes).next_game()?.unwrap())
}

fn moves_written_alone_read_back<G: Arbitrary>() {
    check(20, tables::<G>(), |(game, seed)| {
        let start = Table::numbered(game, seed, 5);
        let History { steps, end } = History::play(start.clone(), &mut vec![RandomBot; G::SEATS]);
        let (moves, mut bytes): (Vec<Move<G>>, _) =
            (steps.iter().map(|(_, step)| step.played).collect(), Vec::new());
        let mut writer = Writer::new(&mut bytes);
        writer.header(&Header::of(&start)).unwrap();
        moves.iter().for_each(|played| writer.played(played).unwrap());

        let recorded = read::<G>(&bytes).unwrap();
        assert_eq!((&recorded.moves, &recorded.game), (&moves, end.game()));
        assert_eq!(recorded.header, Header::of(&start));
        assert!(!recorded.has_result && !recorded.contradicts_seed());

        Writer::new(&mut bytes).result(end.turn().outcome().unwrap()).unwrap();
        assert!(read::<G>(&bytes).unwrap().has_result);
        Writer::new(&mut bytes).played(&moves[0]).unwrap();
        assert_eq!(read::<G>(&bytes).unwrap_err().line, moves.len() as u64 + 3);
    });
}

#[test]
fn a_game_is_read_as_it_was_written() {
    moves_written_alone_read_back::<MarbleMaster>();
    moves_written_alone_read_back::<WarOfGods>();
}

#[test]
fn a_rounded_seed_or_another_game_number_is_noticed() {
    let seed = (1 << 53) + 1;
    let History { steps, .. } = History::random(WarOfGods::default(), seed);
    let contradicts = |seed, game_number| {
        let (mut header, mut writer) = (Header::new(WarOfGods::default()), Writer::new(Vec::new()));
        (header.seed, header.game_number) = (seed, game_number);
        writer.header(&header).unwrap();
        steps.iter().for_each(|(_, step)| writer.step(step).unwrap());
        read::<WarOfGods>(&writer.into_inner()).unwrap().contradicts_seed()
    };
    assert!(!contradicts(Some(seed), 1) && !contradicts(None, 1));
    assert!(contradicts(Some(seed as f64 as u64), 1) && contradicts(Some(seed), 2));
}
