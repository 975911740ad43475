//! Learns the policy by self-play, and writes its weights to the file that is named.
//!
//! ```sh
//! cargo run --release -p tabletop-lab -- crates/marble-bots/src/policy/weights.bin
//! ```

use marble_bots::policy::Policy;
use marble_core::Random;
use tabletop_lab::Training;

const TRAINING: Training = Training {
    seed: 1,
    steps: 9_000,
    rate: [0.002, 0.000_05],
    temperature: [0.01, 0.003],
    opponent: None,
};

fn main() -> Result<(), String> {
    let path = std::env::args_os().nth(1).ok_or("name the file to write the weights to")?;
    let (mut policy, mut random) = (Policy::default(), Random::new(TRAINING.seed));
    policy.networks.iter_mut().for_each(|network| network.randomise(&mut random));
    TRAINING.run(&mut policy, |step| {
        if step % 500 == 0 {
            eprintln!("step {step} of {}", TRAINING.steps);
        }
    });
    std::fs::write(&path, policy.to_bytes())
        .map_err(|why| format!("cannot write {}: {why}", path.display()))
}
