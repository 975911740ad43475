//! A card file's text, and changes that touch nothing but their own fields.

use crate::error::{Problem, Problems, Refusal, Warning};
use crate::migration::unmarked_utf16;
use crate::parse::{Columns, Layout, Place, Skipped, Totals, line_end_at, parse};
use crate::quoting::{clean_text, quoted_if_needed};
use crate::text::{damage, other_kind};
use std::ops::Range;
use tabletop::text::{excerpt, is_formula};
use tabletop_files::{Decoded, Encoding, decode, decode_as};
use wgg_core::{Card, CardError, Deck, Element, Powers};

/// The most bytes in a card file: 16 MiB.
pub const MAX_FILE_BYTES: usize = 16 << 20;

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

/// Text to put in place of a range.
type Splice = (Range<usize>, String);

impl CardFile {
    /// Reads a card file in any of its forms.
    ///
    /// The error is everything that is wrong with the file, each with its line.
    pub fn parse(bytes: &[u8]) -> Result<Self, Problems> {
        Self::read(bytes.into(), Totals::Possible)
    }

    pub(crate) fn read(bytes: Vec<u8>, totals: Totals) -> Result<Self, Problems> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Problem::new(1, "the file is larger than the limit of 16 MiB").into());
        }
        let decoded =
            unmarked_utf16(&bytes).map_or_else(|| decode(&bytes), |codec| decode_as(&bytes, codec));
        let parsed = match damage(&decoded) {
            Some(problem) => Err(problem.into()),
            None => parse(&decoded.text, totals),
        };
        let Decoded { text, encoding, .. } = decoded;
        let has_cards = parsed.as_ref().is_ok_and(|(deck, _)| !deck.cards().is_empty());
        if !has_cards && let Some(problem) = other_kind(&bytes, &text) {
            return Err(problem.into());
        }
        let (deck, layout) =
            parsed.map_err(|problems| problems.read_as(encoding.guessed_name()))?;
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

    /// The lines that may not have been read as their writer meant, in order.
    pub fn warnings(&self) -> &[Warning] {
        &self.layout.warnings
    }

    /// The standard name of the encoding, if it had to be guessed: `None` for UTF-8 and UTF-16.
    /// Tell the user, as a guess can be wrong.
    pub fn encoding_name(&self) -> Option<&'static str> {
        self.encoding.guessed_name()
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Takes the powers of `deck`, which must have this file's cards in this file's order.
    ///
    /// It fails if `deck` has other cards, or the file would not read back as that deck.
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
    ///
    /// It fails if the name is taken, a limit would be passed, or the file cannot hold the card's
    /// text.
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
        if let Some(total) = columns.total.and_then(|at| fields.get_mut(at)) {
            *total = card.powers().total().to_string();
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
    ///
    /// It fails if there is no such card, or the changed card could not be [added](Self::add).
    pub fn edit(&mut self, name: &str, change: &Change) -> Result<Card, Refusal> {
        let (at, mut cards) = (self.position(name)?, self.deck.cards().to_vec());
        let (place, old) = (&self.layout.cards[at], &cards[at]);
        let new = change.applied_to(old)?;
        let mut splices = new_powers(place, old.powers(), new.powers());
        if new.name() != old.name() {
            splices.push((place.name.clone(), self.field(new.name(), true)?));
        }
        if new.description() != old.description() {
            let span = place.description.clone().ok_or_else(no_description)?;
            // The old description may be a number that was about to get quotes.
            splices.retain(|(other, _)| other.start < span.start || other.end > span.end);
            splices.push((span, self.field(new.description(), false)?));
        }
        cards[at] = new.clone();
        self.rewrite(splices, cards).map(|()| new)
    }

    /// Removes the line of the card with this name, and returns the card.
    ///
    /// It fails if there is no such card, or the rest of the file would then read differently.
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
            _ if for_spreadsheet && is_formula(text) => {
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

    /// A subtotal with no label is known only by its sums, so they must follow the new powers.
    fn new_subtotals(&self, deck: &Deck) -> impl Iterator<Item = Splice> {
        self.layout.subtotals.iter().flat_map(move |place| {
            let above = self.layout.cards.partition_point(|card| card.row.end < place.row.start);
            let [old, new] = [&self.deck, deck].map(|deck| {
                let cards = &deck.cards()[..above];
                Element::ALL.map(|element| cards.iter().map(|card| card.powers()[element]).sum())
            });
            new_powers(place, Powers(old), Powers(new))
        })
    }

    /// Makes the splices, and keeps the result only if it reads back as exactly `cards`.
    fn rewrite(&mut self, mut splices: Vec<Splice>, cards: Vec<Card>) -> Result<(), Refusal> {
        let deck = Deck::new(cards)?;
        if splices.is_empty() {
            return Ok(());
        }
        let totals = self.layout.totals.iter();
        splices
            .extend(totals.flat_map(|place| new_powers(place, self.deck.totals(), deck.totals())));
        if deck.cards().len() == self.deck.cards().len() {
            splices.extend(self.new_subtotals(&deck));
        }
        splices.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in &splices {
            text.extend([&self.text[done..range.start], new]);
            done = range.end;
        }
        text.push_str(&self.text[done..]);
        let Some(bytes) = self.encoding.encode(&text) else {
            let name = self.encoding.name().replace("windows", "Windows");
            let why = format!(
                "it is in {name}, which lacks one of those characters; save it as UTF-8 first"
            );
            return Err(Refusal::CannotHold(why));
        };
        let why = match Self::read(bytes, Totals::Possible) {
            Ok(file) if file.deck == deck => {
                *self = file;
                return Ok(());
            }
            Ok(file) if file.encoding != self.encoding => format!(
                "its encoding would then be taken for {}; save it as UTF-8 first",
                file.encoding.name()
            ),
            Ok(_) => "it would read back as something else, such as a row of totals".into(),
            Err(problems) => format!("it would not read back: {problems}"),
        };
        Err(Refusal::CannotHold(why))
    }
}

fn no_description() -> Refusal {
    Refusal::CannotHold("it has no description column".into())
}

fn new_powers(place: &Place, old: Powers, new: Powers) -> Vec<Splice> {
    let changed = Element::ALL.into_iter().filter(|&element| old[element] != new[element]);
    let mut splices: Vec<_> =
        changed.map(|element| (place.powers[element].clone(), new[element].to_string())).collect();
    splices.extend(
        place
            .total
            .clone()
            .filter(|_| old.total() != new.total())
            .map(|total| (total, new.total().to_string())),
    );
    // Without quotes round such a note, the new powers might be refused as grouped thousands.
    if let Some(note) = place.numeric_note.as_ref().filter(|_| old != new) {
        splices.extend([note.start, note.end].map(|at| (at..at, "\"".into())));
    }
    splices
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
