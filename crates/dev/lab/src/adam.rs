//! The Adam optimiser, which gives each weight a step size of its own.

use marble_bots::policy::{Network, Policy};

/// How much of the gradient's running mean, and of its running mean square, each step keeps.
const KEEP: [f32; 2] = [0.9, 0.995];

#[derive(Default)]
pub(crate) struct Adam {
    mean: Policy,
    square: Policy,
    steps: u32,
}

impl Adam {
    /// Moves `policy` up `gradient`, by about its network's rate in each weight.
    pub(crate) fn step(&mut self, policy: &mut Policy, gradient: &Policy, rates: [f32; 9]) {
        self.steps += 1;
        // The running means begin at 0, and this makes up for that.
        let [filled, filled_square] = KEEP.map(|keep| 1.0 - libm::powf(keep, self.steps as f32));
        let state = weights(&mut self.mean).zip(weights(&mut self.square));
        let slopes = gradient.networks.iter().zip(rates);
        let slopes =
            slopes.flat_map(|(network, rate)| network.weights().map(move |slope| (slope, rate)));
        for ((weight, (slope, rate)), (mean, square)) in weights(policy).zip(slopes).zip(state) {
            // The small terms keep an unused weight's means from becoming subnormal, which is slow.
            *mean = KEEP[0] * *mean + (1.0 - KEEP[0]) * slope + 1e-20;
            *square = KEEP[1] * *square + (1.0 - KEEP[1]) * slope * slope + 1e-10;
            *weight += rate * (*mean / filled) / (*square / filled_square).sqrt();
        }
    }
}

pub(crate) fn weights(policy: &mut Policy) -> impl Iterator<Item = &mut f32> {
    policy.networks.iter_mut().flat_map(Network::weights_mut)
}
