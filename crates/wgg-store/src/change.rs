//! An edit to one card.

use wgg_core::{Card, CardError, Element};

/// New values for some of a card's fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Change {
    name: Option<String>,
    description: Option<String>,
    powers: [Option<u32>; 4],
}

impl Change {
    /// Renames the card.
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the description.
    pub fn description(self, description: &str) -> Self {
        Self { description: Some(description.into()), ..self }
    }

    /// Sets one power.
    pub fn power(mut self, element: Element, power: u32) -> Self {
        self.powers[element] = Some(power);
        self
    }

    pub(crate) fn applied_to(&self, card: &Card) -> Result<Card, CardError> {
        Card::new(
            self.name.as_deref().unwrap_or(card.name()),
            self.description.as_deref().unwrap_or(card.description()),
            Element::ALL.map(|element| self.powers[element].unwrap_or(card.powers()[element])),
        )
    }
}
