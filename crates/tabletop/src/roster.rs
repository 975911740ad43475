//! A game's bots, by name.

use crate::{Advisor, Decider, Game, RandomBot, text::excerpt};
use std::{fmt, sync::Arc};

/// A bot that can be moved to another thread.
pub type Bot<G> = Box<dyn Decider<G> + Send>;

type Maker<T> = Arc<dyn Fn() -> T + Send + Sync>;

/// The bots that can be seated by name, and the advisor that gives hints. Cloning one is cheap.
/// `marble_bots::roster()` and `wgg_bots::roster()` give the built-in ones.
///
/// ```
/// use marble_core::{Game, MarbleMaster, decide_with};
/// use tabletop::Roster;
///
/// let first_move = || decide_with::<MarbleMaster>(|view, _| MarbleMaster::legal_nth(view, 0));
/// let roster = Roster::default().with("first", first_move);
/// assert_eq!(roster.names().collect::<Vec<_>>(), ["random", "first"]);
/// assert!(roster.bot("First").is_some());
/// ```
#[derive(Clone)]
pub struct Roster<G> {
    bots: Vec<(String, Maker<Bot<G>>)>,
    advisor: Option<Maker<Box<dyn Advisor<G> + Send>>>,
}

/// A name that is not in a [`Roster`]. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no built-in bot \"{name}\": choose from {}", known.join(", "))]
pub struct UnknownBot {
    name: String,
    known: Vec<String>,
}

/// A roster with only `random` in it, and no advisor.
impl<G: Game> Default for Roster<G> {
    fn default() -> Self {
        Self { bots: Vec::new(), advisor: None }.with("random", || RandomBot)
    }
}

impl<G: Game> Roster<G> {
    /// Adds a bot, in place of any that has this name. `make` is called once for each seat.
    #[must_use]
    pub fn with<D: Decider<G> + Send + 'static>(
        mut self,
        name: &str,
        make: impl Fn() -> D + Send + Sync + 'static,
    ) -> Self {
        self.bots.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
        self.bots.push((name.into(), Arc::new(move || Box::new(make()))));
        self
    }

    /// Sets who gives the hints.
    #[must_use]
    pub fn with_advisor<A: Advisor<G> + Send + 'static>(
        self,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        Self { advisor: Some(Arc::new(move || Box::new(make()))), ..self }
    }

    /// The bots' names, in the order in which they were added.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.bots.iter().map(|(name, _)| name.as_str())
    }

    /// A bot's name as the roster spells it, ignoring ASCII case.
    ///
    /// It fails if the roster has no such bot. The message lists those that it has.
    pub fn find(&self, name: &str) -> Result<&str, UnknownBot> {
        self.names().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| UnknownBot {
            name: excerpt(name, 40),
            known: self.names().map(String::from).collect(),
        })
    }

    /// A new bot of this name, ignoring ASCII case.
    pub fn bot(&self, name: &str) -> Option<Bot<G>> {
        self.bots.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, make)| make())
    }

    /// Whether anyone gives hints.
    pub fn has_advisor(&self) -> bool {
        self.advisor.is_some()
    }

    /// A new advisor, if the roster has one.
    pub fn advisor(&self) -> Option<Box<dyn Advisor<G> + Send>> {
        self.advisor.as_ref().map(|make| make())
    }
}

impl<G: Game> fmt::Debug for Roster<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
