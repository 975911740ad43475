//! The time to restore a whole game with three experts, against the time that playing it took.

use marble_core::MarbleMaster;
use std::time::{Duration, Instant};
use tabletop_session::{Seating, Session};

const GAMES: u64 = 30;

fn main() {
    let (mut playing, mut restoring) = (Duration::ZERO, Duration::ZERO);
    for seed in 0..GAMES {
        let seating = Seating::new(marble_bots::roster(), ["greedy", "expert", "expert", "expert"]);
        let mut session = Session::new(MarbleMaster::default(), seed, seating.unwrap());
        let began = Instant::now();
        session.run().unwrap();
        playing += began.elapsed();

        let (saved, began) = (session.save(), Instant::now());
        let restored = Session::restore(&saved, marble_bots::roster()).unwrap();
        restoring += began.elapsed();
        assert_eq!(restored.game(), session.game());
    }
    let each = |total: Duration| total / GAMES as u32;
    let ratio = restoring.as_secs_f64() / playing.as_secs_f64();
    println!("playing {:.1?}, restoring {:.1?}: ratio {ratio:.3}", each(playing), each(restoring));
}
