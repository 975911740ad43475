//! The four elements, and a number for each.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};
use std::{fmt, str::FromStr};
use tabletop::{ParseError, notation};

/// A kind of power, and the pillar where it is fought over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Element {
    /// `E` at the console.
    Earth,
    /// `W` at the console.
    Water,
    /// `A` at the console.
    Air,
    /// `F` at the console.
    Fire,
}

impl Element {
    /// Every element, in the order of a card's line.
    pub const ALL: [Self; 4] = [Self::Earth, Self::Water, Self::Air, Self::Fire];

    /// Its position in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its name, with a capital.
    pub const fn name(self) -> &'static str {
        ["Earth", "Water", "Air", "Fire"][self as usize]
    }
}

tabletop::index_by!(Element);

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads an element's name, in any case.
impl FromStr for Element {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        notation::one_of(Self::ALL, text, "Earth, Water, Air or Fire")
    }
}

/// A card's power in each element: earth, water, air, fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Powers(pub [u32; 4]);

impl Powers {
    /// The sum of the four.
    pub fn total(self) -> u64 {
        self.0.into_iter().map(u64::from).sum()
    }
}

impl From<[u32; 4]> for Powers {
    fn from(powers: [u32; 4]) -> Self {
        Self(powers)
    }
}

impl Index<Element> for Powers {
    type Output = u32;

    #[inline]
    fn index(&self, element: Element) -> &u32 {
        &self.0[element]
    }
}

impl IndexMut<Element> for Powers {
    #[inline]
    fn index_mut(&mut self, element: Element) -> &mut u32 {
        &mut self.0[element]
    }
}

/// The form in a card's line: `E:30 W:15 A:40 F:15 T:100`.
impl fmt::Display for Powers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [earth, water, air, fire] = self.0;
        write!(f, "E:{earth} W:{water} A:{air} F:{fire} T:{}", self.total())
    }
}
