//! A seat's knowledge as numbers, and its moves as numbered actions.

use crate::{Error, Result};
use tabletop::{Interactive, Seat};

/// Follows one seat's events. It is given nothing else but that seat's view, so an observation cannot
/// hold a secret.
///
/// Most moves are one action. One that has too many possibilities is several, and `chosen` is then the
/// actions that the seat has taken towards it so far.
pub trait Observer<G: Interactive>: Clone + Send + Sync {
    /// How many numbers an observation has. Each is from -1 to 2.
    const SIZE: usize;
    /// How many actions there are.
    const ACTIONS: usize;
    /// Whether it needs the events as well as the view.
    const LISTENS: bool;

    /// For a game that is about to begin.
    fn new(seat: Seat, rules: &G::Rules) -> Self;

    /// Takes in the seat's next event.
    fn observe(&mut self, event: &G::Event);

    /// Writes the observation over zeros.
    fn write(&self, view: &G::View, chosen: &[u8], out: &mut Features);

    /// The actions that are allowed next, one bit each.
    fn allowed(view: &G::View, chosen: &[u8]) -> u128;

    /// The move that these allowed actions make, or `None` if it needs more.
    fn decode(view: &G::View, chosen: &[u8]) -> Option<G::Action>;

    /// What an action does, for a message.
    fn describe(action: u8) -> String;

    /// Writes the observation and its mask, and gives the actions that are [allowed](Self::allowed).
    fn fill(
        &self,
        view: &G::View,
        chosen: &[u8],
        observation: &mut [f32],
        mask: &mut [i8],
    ) -> u128 {
        observation.fill(0.0);
        mask.fill(0);
        let mut features = Features(observation);
        self.write(view, chosen, &mut features);
        assert!(features.0.is_empty(), "the observation has changed its size");
        let allowed = Self::allowed(view, chosen);
        actions_in(allowed).for_each(|action| mask[action] = 1);
        allowed
    }

    /// `action`, if it is allowed next.
    fn check(view: &G::View, chosen: &[u8], action: i64) -> Result<u8> {
        let Some(action) =
            u8::try_from(action).ok().filter(|&action| usize::from(action) < Self::ACTIONS)
        else {
            return Err(Error::illegal(format_args!(
                "there is no action {action}: they go from 0 to {}",
                Self::ACTIONS - 1
            )));
        };
        let allowed = Self::allowed(view, chosen);
        if allowed >> action & 1 == 1 {
            return Ok(action);
        }
        let others: Vec<_> = actions_in(allowed).collect();
        let what = Self::describe(action);
        Err(Error::illegal(format_args!(
            "action {action} ({what}) is not allowed now: the mask allows {others:?}"
        )))
    }

    /// `actions`, if each is allowed after those before it.
    fn check_all(view: &G::View, actions: &[i64]) -> Result<Vec<u8>> {
        let mut chosen = Vec::new();
        for &action in actions {
            if !chosen.is_empty() && Self::decode(view, &chosen).is_some() {
                return Err(Error::illegal("these actions are more than one move"));
            }
            chosen.push(Self::check(view, &chosen, action)?);
        }
        Ok(chosen)
    }
}

/// The positions of the bits that are set, from the lowest.
fn actions_in(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = bits.trailing_zeros();
        bits &= bits.checked_sub(1)?;
        Some(lowest as usize)
    })
}

/// The part of an observation that is still to be written.
pub struct Features<'a>(pub(crate) &'a mut [f32]);

impl Features<'_> {
    #[inline]
    pub(crate) fn take(&mut self, count: usize) -> &mut [f32] {
        self.0.split_off_mut(..count).expect("the observation has room")
    }

    #[inline]
    pub(crate) fn number(&mut self, value: f32) {
        self.take(1)[0] = value.clamp(-1.0, 2.0);
    }

    #[inline]
    pub(crate) fn flag(&mut self, holds: bool) {
        self.take(1)[0] = holds.into();
    }

    /// `count` numbers, of which `which` is 1.
    #[inline]
    pub(crate) fn one_of(&mut self, count: usize, which: Option<usize>) {
        self.take(count)[which.unwrap_or(0)] = which.is_some().into();
    }
}
