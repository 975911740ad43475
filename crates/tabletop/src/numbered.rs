//! Small numbers that are in range by construction.

/// A number that names no slot, card or face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {what} {number}: they go from {first} to {last}")]
pub struct OutOfRange {
    what: &'static str,
    number: i64,
    first: u8,
    last: u8,
}

impl OutOfRange {
    #[doc(hidden)]
    pub const fn new(what: &'static str, number: i64, first: u8, last: u8) -> Self {
        Self { what, number, first, last }
    }
}

/// Lets a type that has an `index` method index arrays, slices and vectors.
#[doc(hidden)]
#[macro_export]
macro_rules! index_by {
    ($key:ty) => {
        // An array accepts any index that a slice accepts, so it needs no impl of its own.
        $crate::index_by!($key, [T]);
        $crate::index_by!($key, Vec<T>);
    };
    ($key:ty, $table:ty) => {
        impl<T> std::ops::Index<$key> for $table {
            type Output = T;

            #[inline]
            fn index(&self, key: $key) -> &T {
                &self[key.index()]
            }
        }

        impl<T> std::ops::IndexMut<$key> for $table {
            #[inline]
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self[key.index()]
            }
        }
    };
}

/// Defines a checked number for a game's crate.
#[doc(hidden)]
#[macro_export]
macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident, $what:literal, $first:literal..=$last:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "i64")]
        pub struct $name(u8);

        impl $name {
            #[doc = concat!("Every ", $what, ", in ascending order.")]
            pub const ALL: [Self; $last - $first + 1] = {
                let mut all = [Self($first); $last - $first + 1];
                let mut index = 0;
                while index < all.len() {
                    all[index] = Self($first + index as u8);
                    index += 1;
                }
                all
            };

            #[doc = concat!("The ", $what, " with this number, from ", $first, " to ", $last, ".")]
            pub const fn new(number: u8) -> Option<Self> {
                match number {
                    $first..=$last => Some(Self(number)),
                    _ => None,
                }
            }

            pub const fn number(self) -> u8 {
                self.0
            }

            /// Its position in [`Self::ALL`].
            pub const fn index(self) -> usize {
                (self.0 - $first) as usize
            }
        }

        $crate::index_by!($name);

        impl TryFrom<i64> for $name {
            type Error = $crate::OutOfRange;

            fn try_from(number: i64) -> Result<Self, Self::Error> {
                let checked = u8::try_from(number).ok().and_then(Self::new);
                checked.ok_or($crate::OutOfRange::new($what, number, $first, $last))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let expected = concat!("a ", $what, " from ", $first, " to ", $last);
                $crate::notation::one_of(Self::ALL, text, expected)
            }
        }
    };
}
