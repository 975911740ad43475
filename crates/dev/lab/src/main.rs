//! Learns the policy by self-play, and writes its weights to the file that is named.
//!
//! ```sh
//! cargo run --release -p tabletop-lab -- crates/marble-policy/src/weights.bin
//! ```

use marble_core::Random;
use marble_policy::Policy;
use std::process::ExitCode;
use tabletop_lab::Training;

const TRAINING: Training = Training {
    seed: 1,
    steps: 9_000,
    rate: [0.002, 0.000_05],
    temperature: [0.01, 0.003],
    opponent: None,
};

fn main() -> ExitCode {
    let Ok([path]) = <[_; 1]>::try_from(Vec::from_iter(std::env::args_os().skip(1))) else {
        eprintln!("usage: marble-training FILE");
        return ExitCode::from(2);
    };
    let (mut policy, mut random) = (Policy::default(), Random::new(TRAINING.seed));
    policy.networks.iter_mut().for_each(|network| network.randomise(&mut random));
    TRAINING.run(&mut policy, |step| {
        if step % 500 == 0 {
            eprintln!("step {step} of {}", TRAINING.steps);
        }
    });
    match std::fs::write(&path, policy.to_bytes()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("cannot write {}: {why}", path.display());
            ExitCode::FAILURE
        }
    }
}
