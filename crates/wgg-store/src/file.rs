//! A card file's text, and changes that touch nothing but their own fields.

use crate::encoding::Encoding;
use crate::parse::{Columns, Layout, Place, Totals, line_end_at, parse};
use crate::{MAX_FILE_BYTES, Problem, Problems, Refusal, Skipped};
use std::ops::Range;
use tabletop::text::excerpt;
use wgg_core::{Card, CardError, Deck, Element, Powers};

/// A valid card file, as bytes and as a deck. A change that is refused leaves it as it was.
///
/// ```
/// use wgg_core::Element;
/// use wgg_store::{CardFile, Change};
///
/// let mut file = CardFile::parse(b"# mine\r\nZeus ; Sky ; 30,0;15;40;15\r\n")?;
/// file.edit("zeus", &Change::default().power(Element::Earth, 5))?;
/// assert_eq!(file.bytes(), b"# mine\r\nZeus ; Sky ; 5,0;15;40;15\r\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CardFile {
    bytes: Vec<u8>,
    encoding: Encoding,
    text: String,
    layout: Layout,
    deck: Deck,
}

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
        self.powers[element.index()] = Some(power);
        self
    }

    pub(crate) fn applied_to(&self, card: &Card) -> Result<Card, CardError> {
        Card::new(
            self.name.as_deref().unwrap_or(card.name()),
            self.description.as_deref().unwrap_or(card.description()),
            Element::ALL
                .map(|element| self.powers[element.index()].unwrap_or(card.powers()[element])),
        )
    }
}

/// Text to put in place of a range.
type Splice = (Range<usize>, String);

impl CardFile {
    /// Reads a card file in any of its forms.
    pub fn parse(bytes: &[u8]) -> Result<Self, Problems> {
        Self::read(bytes.into(), Totals::Possible)
    }

    pub(crate) fn read(bytes: Vec<u8>, totals: Totals) -> Result<Self, Problems> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Problem::new(1, "the file is larger than the limit of 16 MiB").into());
        }
        let (encoding, text) = Encoding::decode(&bytes)?;
        let (deck, layout) = parse(&text, totals)?;
        Ok(Self { bytes, encoding, text, layout, deck })
    }

    /// The starter deck as a clean file.
    pub fn starter() -> Self {
        Self::parse(clean_text(Deck::starter().cards()).as_bytes())
            .expect("the starter deck is valid")
    }

    /// The cards.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The file, to be written out.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The lines that were taken for a title, a header or totals.
    pub fn skipped(&self) -> &[Skipped] {
        &self.layout.skipped
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Takes the powers of `deck`, which must have this file's cards in this file's order.
    pub fn set_powers(&mut self, deck: &Deck) -> Result<(), Refusal> {
        let (old, new) = (self.deck.cards(), deck.cards());
        if !old.iter().map(Card::name).eq(new.iter().map(Card::name)) {
            return Err(Refusal::OtherDeck);
        }
        let cards: Vec<_> =
            old.iter().zip(new).map(|(old, new)| old.with_powers(new.powers())).collect();
        let changes = self.layout.cards.iter().zip(old.iter().zip(new));
        let splices =
            changes.flat_map(|(place, (old, new))| new_powers(place, old.powers(), new.powers()));
        self.rewrite(splices.collect(), cards)
    }

    /// Adds a card after the last one, in the same form.
    pub fn add(&mut self, card: Card) -> Result<(), Refusal> {
        let last = self
            .layout
            .cards
            .last()
            .map(|place| (place.row.end, place.columns))
            .or(self.layout.header);
        let columns = last.map_or(Columns::PLAIN, |(_, columns)| columns);
        let mut fields = vec![String::new(); columns.width];
        fields[columns.name] = self.field(card.name(), true)?;
        if !card.description().is_empty() {
            fields[columns.description.ok_or_else(no_description)?] =
                self.field(card.description(), false)?;
        }
        for (at, power) in columns.powers.into_iter().zip(card.powers().0) {
            fields[at] = power.to_string();
        }
        let row = fields.join(&char::from(self.layout.separator).to_string());
        let line_end = self.text.find(['\r', '\n']).map_or("\n", |at| line_end_at(&self.text, at));
        let (at, text) = match last {
            Some((end, _)) => (end, format!("{line_end}{row}")),
            None if self.text.ends_with(['\r', '\n']) || self.text.is_empty() => {
                (self.text.len(), row + line_end)
            }
            None => (self.text.len(), format!("{line_end}{row}{line_end}")),
        };
        self.rewrite(vec![(at..at, text)], [self.deck.cards(), &[card]].concat())
    }

    /// Changes the card with this name, and returns it as it now is.
    pub fn edit(&mut self, name: &str, change: &Change) -> Result<Card, Refusal> {
        let (at, mut cards) = (self.position(name)?, self.deck.cards().to_vec());
        let (place, old) = (&self.layout.cards[at], &cards[at]);
        let new = change.applied_to(old)?;
        let mut splices: Vec<_> = new_powers(place, old.powers(), new.powers()).collect();
        if new.name() != old.name() {
            splices.push((place.name.clone(), self.field(new.name(), true)?));
        }
        if new.description() != old.description() {
            let span = place.description.clone().ok_or_else(no_description)?;
            splices.push((span, self.field(new.description(), false)?));
        }
        cards[at] = new.clone();
        self.rewrite(splices, cards).map(|()| new)
    }

    /// Removes the line of the card with this name, and returns the card.
    pub fn remove(&mut self, name: &str) -> Result<Card, Refusal> {
        let (at, mut cards) = (self.position(name)?, self.deck.cards().to_vec());
        let Range { start, end } = self.layout.cards[at].row;
        let (line, card) = (start..end + line_end_at(&self.text, end).len(), cards.remove(at));
        self.rewrite(vec![(line, String::new())], cards).map(|()| card)
    }

    fn position(&self, name: &str) -> Result<usize, Refusal> {
        self.deck.position(name).ok_or_else(|| Refusal::NoSuchCard(excerpt(name, Card::MAX_NAME)))
    }

    /// A user's text as a field that every reader of this file takes for text.
    fn field(&self, text: &str, is_name: bool) -> Result<String, Refusal> {
        let for_spreadsheet = self.layout.separator != b'|';
        let why = match text.chars().next() {
            Some('#') if is_name || self.description_leads() => {
                "a line that begins with # is a comment"
            }
            Some('=' | '+' | '-' | '@') if for_spreadsheet => {
                "a spreadsheet would run text that begins with = + - or @ as a formula"
            }
            _ if !for_spreadsheet && text.contains('|') => "| separates its fields",
            _ => return Ok(quoted_if_needed(text, self.layout.separator)),
        };
        Err(Refusal::CannotHold(why.into()))
    }

    fn description_leads(&self) -> bool {
        self.layout.header.is_some_and(|(_, columns)| columns.description == Some(0))
    }

    /// Makes the splices, and keeps the result only if it reads back as exactly `cards`.
    fn rewrite(&mut self, mut splices: Vec<Splice>, cards: Vec<Card>) -> Result<(), Refusal> {
        let deck = Deck::new(cards)?;
        let totals = self.layout.totals.iter();
        splices
            .extend(totals.flat_map(|place| new_powers(place, self.deck.totals(), deck.totals())));
        splices.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in &splices {
            text.extend([&self.text[done..range.start], new]);
            done = range.end;
        }
        text.push_str(&self.text[done..]);
        let why = match Self::read(self.encoding.encode(&text)?, Totals::Possible) {
            Ok(file) if file.deck == deck => {
                *self = file;
                return Ok(());
            }
            Ok(_) => "it would read back as something else, such as a row of totals".into(),
            Err(problems) => format!("it would not read back: {problems}"),
        };
        Err(Refusal::CannotHold(why))
    }
}

fn no_description() -> Refusal {
    Refusal::CannotHold("it has no description column".into())
}

fn new_powers(place: &Place, old: Powers, new: Powers) -> impl Iterator<Item = Splice> {
    let changed = Element::ALL.into_iter().filter(move |&element| old[element] != new[element]);
    changed.map(move |element| (place.powers[element.index()].clone(), new[element].to_string()))
}

fn quoted_if_needed(text: &str, separator: u8) -> String {
    let needs_quotes = match separator {
        b'|' => text.contains('|') || text.starts_with(['"', '#']),
        // A spreadsheet may be set to split at any of these.
        _ => text.contains([',', ';', '"']),
    };
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.into() }
}

/// The cards in the plainest form.
pub(crate) fn clean_text(cards: &[Card]) -> String {
    let line = |card: &Card| {
        let [name, description] =
            [card.name(), card.description()].map(|text| quoted_if_needed(text, b'|'));
        let [earth, water, air, fire] = card.powers().0;
        format!("{name}|{description}|{earth}|{water}|{air}|{fire}\n")
    };
    cards.iter().map(line).collect()
}
