//! The vectors come from a separate implementation of docs/determinism.md, in another language.

use marble_core::MarbleMaster;
use tabletop::{Decider, Random, Seat, Stop, Table};

#[test]
fn words_numbers_and_shuffles_are_pinned() {
    let mut random = Random::new(42);
    assert_eq!([(); 4].map(|()| random.word()), [2634808449, 2252095063, 3305629412, 649230165]);
    let mut random = Random::new(42);
    assert_eq!([(); 10].map(|()| random.below(6)), [3, 3, 4, 0, 5, 2, 5, 5, 3, 5]);
    // Just past a power of two, nearly half of the words are drawn again.
    let mut random = Random::new(42);
    assert_eq!(
        [(); 6].map(|()| random.below((1 << 31) + 1)),
        [1652814706, 324615082, 1071276475, 1853227687, 1815183224, 990486357]
    );
    let mut items = [0, 1, 2, 3, 4, 5, 6];
    Random::new(42).shuffle(&mut items);
    assert_eq!(items, [1, 6, 2, 0, 5, 3, 4]);
}

#[test]
fn each_seat_has_its_pinned_stream() {
    struct FirstWord(u32);
    impl Decider<MarbleMaster> for FirstWord {
        fn decide(
            &mut self,
            _: &marble_core::View,
            _: &mut Random,
        ) -> Result<marble_core::Action, Stop> {
            Err(Stop::Quit)
        }
        fn start(
            &mut self,
            _: Seat,
            _: &marble_core::Rules,
            random: &mut Random,
        ) -> Result<(), Stop> {
            self.0 = random.word();
            Ok(())
        }
    }
    let mut seats = [0; 4].map(FirstWord);
    Table::numbered(MarbleMaster::default(), 42, 7).start(&mut seats).unwrap();
    assert_eq!(seats.map(|seat| seat.0), [1420639101, 2070053149, 2075852739, 2881968531]);
}

#[test]
fn a_stream_does_not_show_its_key() {
    assert_eq!(format!("{:?}", Random::new(1)), format!("{:?}", Random::new(2)));
}

#[test]
fn nothing_to_choose_from_is_no_panic() {
    let mut random = Random::new(1);
    assert_eq!(random.below(0), 0);
    assert_eq!(random.choose::<u8>(&[]), None);
    assert_eq!(random.best([0; 0], |&item| item), None);
}
