//! Three levels of bot at one table, with the seats rotating.

use marble_bots::{Expert, Greedy, RandomBot};
use marble_core::MarbleMaster;
use tabletop_arena::Sim;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sim = Sim::new(MarbleMaster::default(), 42).games(100).rotate(true);
    let sim = sim.entry(Expert::default).entry(|| Greedy).entry(|| Greedy).entry(|| RandomBot);
    let report = sim.run()?;
    for (name, &wins) in ["expert", "greedy", "greedy", "random"].iter().zip(&report.wins) {
        println!("{name} wins {}", report.rate(wins));
    }
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
