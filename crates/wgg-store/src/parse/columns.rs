//! Which field of a row holds what.

use super::number::looks_numeric;
use super::rows::Row;
use std::cmp::Ordering;
use tabletop::text::excerpt;

/// The name, the description and the four powers, each with the words that may head it.
pub(super) const HEADINGS: [(&str, &[&str]); 6] = [
    ("name", &["name", "god", "card", "deity", "names", "gods"]),
    ("description", &["description", "desc", "descr", "title", "domain", "epithet"]),
    ("Earth", &["earth", "e"]),
    ("Water", &["water", "w"]),
    ("Air", &["air", "a"]),
    ("Fire", &["fire", "f"]),
];

/// Words that make a heading longer without changing what it heads.
pub(super) const FILLERS: [&str; 15] = [
    "element",
    "elemental",
    "power",
    "powers",
    "point",
    "points",
    "pts",
    "value",
    "of",
    "the",
    "s",
    "game",
    "greek",
    "god",
    "card",
];

/// Words that head a column of text.
const NOTE_HEADINGS: [&str; 6] = ["note", "notes", "comment", "comments", "remark", "remarks"];

/// What spreadsheets call a row or a column of sums.
const SUMS: &str = "total|totals|grand total|subtotal|sum|sums|column totals|deck total|summe|gesamt|\
                    ergebnis|somme|suma|totale|totaal|итого|σύνολο|合計|合计";
const MEANS: &str = "average|mean|avg";

/// Positions in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Columns {
    pub(crate) name: usize,
    pub(crate) description: Option<usize>,
    pub(crate) powers: [usize; 4],
    /// A column that is headed as the sum of the powers.
    pub(crate) total: Option<usize>,
    /// How many fields the row has, empty ones included.
    pub(crate) width: usize,
}

impl Columns {
    pub(crate) const PLAIN: Self =
        Self { name: 0, description: Some(1), powers: [2, 3, 4, 5], total: None, width: 6 };

    /// The columns of a row in a file that has no header.
    pub(super) fn plain(row: &Row) -> Result<Self, String> {
        // Six fields are taken as they stand, so that an empty one is blamed by name.
        let extent =
            if row.fields.len() == 6 && row.extent().start == 0 { 0..6 } else { row.extent() };
        let advice = match extent.len() {
            6 => return Ok(Self::PLAIN.moved(0, extent.start, row)),
            7..12 => {
                "; a field with the separator in it needs quotes, and extra columns need a header row"
            }
            12.. => "; each card needs a line of its own",
            _ => "",
        };
        let (expected, found) = ("name, description, Earth, Water, Air, Fire", extent.len());
        Err(format!("expected 6 fields ({expected}), found {found}{advice}"))
    }

    /// The same columns, with position `from` at `to`.
    fn moved(self, from: usize, to: usize, row: &Row) -> Self {
        let moved = |at: usize| at - from + to;
        let (name, description) = (moved(self.name), self.description.map(moved));
        let (powers, total) = (self.powers.map(moved), self.total.map(moved));
        Self { name, description, powers, total, width: row.fields.len() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) columns: Columns,
    /// The position of the first heading.
    first: usize,
    /// How many fields a row needs from there.
    needed: usize,
    /// The position of the first column after the powers that is not their total.
    pub(super) note: Option<usize>,
    /// Whether its heading shows that it holds text.
    pub(super) note_is_text: bool,
}

impl Header {
    /// `None` if the row is not meant as a header.
    pub(super) fn of(row: &Row) -> Option<Result<Self, String>> {
        if row.filled().any(looks_numeric) {
            return None;
        }
        let headings: Vec<_> = row.fields.iter().map(|field| heading(&field.text)).collect();
        let elements =
            (2..6).filter(|&kind| headings.iter().flatten().any(|heading| heading.0 == kind));
        (elements.count() >= 3).then(|| Self::read(row, &headings))
    }

    fn read(row: &Row, headings: &[Option<(usize, u8)>]) -> Result<Self, String> {
        let mut found = [None; 6];
        for (kind, (what, _)) in HEADINGS.into_iter().enumerate() {
            let best = headings.iter().flatten().filter(|heading| heading.0 == kind).max();
            let mut columns =
                (0..headings.len()).filter(|&at| best.is_some() && headings[at].as_ref() == best);
            found[kind] = columns.next();
            if let Some((first, second)) = found[kind].zip(columns.next()) {
                let [first, second] = [first, second].map(|at| excerpt(&row.fields[at].text, 30));
                return Err(format!(
                    "the header has two columns for {what}: \"{first}\" and \"{second}\""
                ));
            }
        }
        // Unknown headings in just the usual places can only be the name and the description.
        let first = row.extent().start;
        if found[2..].iter().flatten().min() == Some(&(first + 2)) {
            for kind in 0..2 {
                if found[kind].is_none()
                    && !found.contains(&Some(first + kind))
                    && found[1 - kind].is_none_or(|at| at == first + 1 - kind)
                {
                    found[kind] = Some(first + kind);
                }
            }
        }
        let need = |kind: usize| {
            found[kind].ok_or(format!("the header has no {} column", HEADINGS[kind].0))
        };
        let (name, powers) = (need(0)?, [need(2)?, need(3)?, need(4)?, need(5)?]);
        let sums =
            |text: &str| words(text).iter().any(|word| matches!(&**word, "total" | "sum" | "t"));
        let is_total = |text: &str| sums(text) || is_one_of(SUMS, text);
        let total = (0..headings.len())
            .find(|&at| !found.contains(&Some(at)) && is_total(&row.fields[at].text));
        let columns =
            Columns { name, description: found[1], powers, total, width: row.fields.len() };

        // A row may leave off notes, but not a total: short of one power, its total would be read
        // as that power.
        let after = 1 + found.into_iter().flatten().fold(0, usize::max);
        let total_follows = row.fields.get(after).is_some_and(|field| sums(&field.text));
        let needed = after + usize::from(total_follows) - first;

        let after_powers = 1 + powers.into_iter().fold(0, usize::max);
        let note = (after_powers..row.extent().end).find(|&at| !sums(&row.fields[at].text));
        let note_is_text = note.is_some_and(|at| {
            found.contains(&Some(at))
                || words(&row.fields[at].text).iter().any(|word| NOTE_HEADINGS.contains(&&**word))
        });
        Ok(Self { columns, first, needed, note, note_is_text })
    }

    /// The columns of one row, which may differ from the header by a leading or trailing separator.
    pub(super) fn fit(&self, row: &Row, separator: u8) -> Result<Columns, String> {
        let (extent, width) = (row.extent(), self.columns.width);
        // A name is never empty, so where it leads it shows where the row begins.
        let first = match (extent.start.cmp(&self.first), row.fields.len().cmp(&width)) {
            _ if self.columns.name != self.first => self.first,
            (Ordering::Greater, Ordering::Greater) => extent.start,
            (Ordering::Less, Ordering::Less) if separator == b'|' => extent.start,
            _ => self.first,
        };
        let (found, expected) = (row.fields.len().saturating_sub(first), width - self.first);
        if found < self.needed || extent.end - first.min(extent.end) > expected {
            return Err(format!("expected {expected} fields, as in the header, found {found}"));
        }
        Ok(self.columns.moved(self.first, first, row))
    }
}

/// Which of [`HEADINGS`] this is, and how surely: a column "Fire" wins over "Fire notes".
fn heading(text: &str) -> Option<(usize, u8)> {
    let words = words(text);
    let has = |word: &str| words.iter().any(|own| own == word);
    let rank = |(kind, (_, names)): (usize, (&str, &[&str]))| {
        let named = names.iter().position(|name| has(name))?;
        let pure = words.iter().all(|word| names.contains(&&**word) || FILLERS.contains(&&**word));
        match (named == 0, pure) {
            (true, true) => Some((3, kind)),
            (false, true) => Some((2, kind)),
            (true, false) => Some((1, kind)),
            (false, false) => None,
        }
    };
    HEADINGS.into_iter().enumerate().filter_map(rank).max().map(|(rank, kind)| (kind, rank))
}

/// In lower case. `earth_power` and `EarthPower` are two words each.
pub(super) fn words(text: &str) -> Vec<String> {
    let (mut spaced, mut after_lower) = (String::new(), false);
    for c in text.chars().take(100) {
        spaced.extend((after_lower && c.is_uppercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        after_lower = c.is_lowercase();
    }
    let whole = spaced.replace(' ', "");
    if HEADINGS.iter().any(|(_, names)| names.contains(&&*whole)) {
        return vec![whole];
    }
    spaced
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// Whether `text` labels a row of sums or means.
pub(super) fn is_total_label(text: &str) -> bool {
    is_one_of(SUMS, text) || is_one_of(MEANS, text)
}

fn is_one_of(labels: &str, text: &str) -> bool {
    text.len() <= 20
        && labels.split('|').any(|label| label == text.trim_end_matches([':', ' ']).to_lowercase())
}
