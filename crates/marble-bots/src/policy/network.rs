//! A neural network with two hidden layers of rectified linear units.

use super::weighted::members;
use marble_core::Random;
use multiversion::multiversion;

const FIRST: usize = 64;
const SECOND: usize = 32;
/// Outputs are worked out this many at a time.
const LANES: usize = 8;
pub(crate) const MOST_OUTPUTS: usize = 7 * LANES;

/// The numbers that go into a network, without the zeros, which are most of them.
#[derive(Clone)]
pub(crate) struct Inputs {
    /// The first is a constant 1 at index 0, whose weights serve as the layer's biases.
    entries: [(u16, f32); Self::ROOM],
    count: usize,
}

impl Inputs {
    const ROOM: usize = 72;

    pub(crate) const NONE: Self = Self { entries: [(0, 1.0); Self::ROOM], count: 1 };

    /// Sets input `index`, counted from 0.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: f32) {
        // Writing first and then counting avoids a branch that is hard to predict.
        self.entries[self.count] = (index as u16 + 1, value);
        self.count += usize::from(value != 0.0);
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = (usize, f32)> + Clone {
        self.entries[..self.count].iter().map(|&(row, value)| (usize::from(row), value))
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.count = 1;
    }
}

/// What goes into each layer in one evaluation. A hidden unit counts only if it is above 0.
#[derive(Clone)]
pub(crate) struct Activations {
    pub(crate) inputs: Inputs,
    first: [f32; FIRST],
    second: [f32; SECOND],
}

impl Activations {
    pub(crate) const NONE: Self = Self { inputs: Inputs::NONE, first: [0.0; _], second: [0.0; _] };
}

/// The hidden units that count, in the form of [`Inputs`].
#[inline(always)]
fn rectified(sums: &[f32]) -> impl Iterator<Item = (usize, f32)> + Clone {
    let mut active = 0;
    for (unit, &sum) in sums.iter().enumerate() {
        active |= u64::from(sum > 0.0) << unit;
    }
    std::iter::once((0, 1.0)).chain(members(active).map(|unit| (unit + 1, sums[unit])))
}

/// A network's weights, or numbers of the same shape such as a gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// By layer, a row of weights for each input.
    layers: [Vec<f32>; 3],
}

impl Network {
    pub(crate) fn zeros(inputs: usize, outputs: usize) -> Self {
        let shapes = [(inputs, FIRST), (FIRST, SECOND), (SECOND, outputs.next_multiple_of(LANES))];
        Self { layers: shapes.map(|(inputs, outputs)| vec![0.0; (1 + inputs) * outputs]) }
    }

    /// Gives the hidden layers small random weights, as training needs at its start.
    pub fn randomise(&mut self, random: &mut Random) {
        for weight in self.layers[..2].iter_mut().flatten() {
            *weight = 0.5 * (super::weighted::fraction(random.word()) - 0.5);
        }
    }

    /// Every weight, in a fixed order.
    pub fn weights(&self) -> impl Iterator<Item = &f32> {
        self.layers.iter().flatten()
    }

    /// Every weight, in the same order.
    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.layers.iter_mut().flatten()
    }

    fn widths(&self) -> [usize; 3] {
        [FIRST, SECOND, self.layers[2].len() / (1 + SECOND)]
    }

    /// The outputs for the inputs in `activations`. It fills in the hidden units.
    pub(crate) fn evaluate(&self, activations: &mut Activations) -> [f32; MOST_OUTPUTS] {
        forward_with_vectors(self, activations)
    }

    #[inline(always)]
    fn forward(&self, activations: &mut Activations) -> [f32; MOST_OUTPUTS] {
        let (Activations { inputs, first, second }, mut outputs) = (activations, [0.0; _]);
        weighted_sums::<FIRST>(&self.layers[0], inputs.iter(), first);
        weighted_sums::<SECOND>(&self.layers[1], rectified(first), second);
        weighted_sums::<LANES>(
            &self.layers[2],
            rectified(second),
            &mut outputs[..self.widths()[2]],
        );
        outputs
    }

    /// Backpropagation: given how a goal changes with each output, adds to `gradient` how it changes
    /// with each weight.
    pub(crate) fn backward(
        &self,
        activations: &Activations,
        by_output: &[f32],
        gradient: &mut Self,
    ) {
        let mut slopes = [0.0; FIRST];
        slopes[..by_output.len()].copy_from_slice(by_output);
        for (layer, width) in self.widths().into_iter().enumerate().rev() {
            let after = std::mem::replace(&mut slopes, [0.0; FIRST]);
            let inputs: &mut dyn Iterator<Item = _> = match layer {
                0 => &mut activations.inputs.iter(),
                1 => &mut rectified(&activations.first),
                _ => &mut rectified(&activations.second),
            };
            for (row, value) in inputs {
                let span = row * width..(row + 1) * width;
                for (sum, slope) in gradient.layers[layer][span.clone()].iter_mut().zip(&after) {
                    *sum += value * slope;
                }
                if layer > 0 && row > 0 {
                    let weights = self.layers[layer][span].iter();
                    slopes[row - 1] =
                        weights.zip(&after).map(|(weight, slope)| weight * slope).sum();
                }
            }
        }
    }
}

/// It is compiled for each kind of vector instruction, and one is chosen at run time. They all add in
/// the same order, so they give the same bits.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+bmi1", "x86_64+avx2+bmi1"))]
fn forward_with_vectors(network: &Network, activations: &mut Activations) -> [f32; MOST_OUTPUTS] {
    network.forward(activations)
}

/// One layer. It fills `sums` in blocks of `BLOCK`, which are small enough to stay in registers.
#[inline(always)]
fn weighted_sums<const BLOCK: usize>(
    weights: &[f32],
    inputs: impl Iterator<Item = (usize, f32)> + Clone,
    sums: &mut [f32],
) {
    let (weights, blocks) = (weights.as_chunks::<BLOCK>().0, sums.as_chunks_mut::<BLOCK>().0);
    let blocks_in_row = blocks.len();
    for (at, block) in blocks.iter_mut().enumerate() {
        let mut sums = [0.0; BLOCK];
        for (row, value) in inputs.clone() {
            for (sum, weight) in sums.iter_mut().zip(&weights[row * blocks_in_row + at]) {
                *sum += value * weight;
            }
        }
        *block = sums;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::weighted::fraction;

    #[test]
    fn the_gradient_matches_what_nudging_each_weight_does() {
        let (mut network, mut random) = (Network::zeros(5, 3), Random::new(1));
        network.weights_mut().for_each(|weight| *weight = fraction(random.word()) - 0.5);
        let mut activations = Activations::NONE;
        activations.inputs.set(0, 1.0);
        activations.inputs.set(4, -0.5);
        network.evaluate(&mut activations);
        let goal = |network: &Network| {
            let outputs = network.evaluate(&mut activations.clone());
            outputs[0] - 2.0 * outputs[2]
        };
        let mut gradient = Network::zeros(5, 3);
        network.backward(&activations, &[1.0, 0.0, -2.0], &mut gradient);
        assert!(gradient.weights().filter(|slope| slope.abs() > 0.1).count() > 100);
        for (at, slope) in gradient.weights().enumerate() {
            let mut nudged = network.clone();
            *nudged.weights_mut().nth(at).unwrap() += 0.001;
            let measured = (goal(&nudged) - goal(&network)) / 0.001;
            assert!((measured - slope).abs() < 0.01, "weight {at}: {measured} is not {slope}");
        }
    }

    #[test]
    fn vector_instructions_give_the_same_bits() {
        let (mut network, mut random) = (Network::zeros(40, 21), Random::new(2));
        network.weights_mut().for_each(|weight| *weight = fraction(random.word()) - 0.5);
        let mut activations = Activations::NONE;
        (0..40).for_each(|input| activations.inputs.set(input, fraction(random.word())));
        let plain = network.forward(&mut activations);
        assert!(plain[20] != 0.0 && network.evaluate(&mut activations) == plain);
    }
}
