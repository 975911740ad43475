//! Text to a deck, with the place of every field and all the problems at once.

mod classify;
mod columns;
mod comments;
mod layout;
mod number;
mod rows;
mod split_power;

pub(crate) use columns::Columns;
pub(crate) use layout::{Layout, Place};
pub use layout::{Skipped, SkippedKind};
pub(crate) use rows::line_end_at;

use crate::error::{Problem, Problems, Warning};
use columns::Header;
use rows::{Field, Row, Rows};
use split_power::SplitPowers;
use wgg_core::{Card, CardError, Deck, DeckError, Element};

const MAX_TITLES: usize = 50;
const MAX_PROBLEMS: usize = 10_000;

/// Whether a row may be one of totals. A file that this crate wrote itself has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Totals {
    #[default]
    Possible,
    Absent,
}

pub(crate) fn parse(text: &str, totals: Totals) -> Result<(Deck, Layout), Problems> {
    parse_rows(text, totals).or_else(|problems| {
        // A column of row numbers is often headed `#`, which makes the header a comment.
        let is_a_heading = |&(at, _): &(usize, _)| {
            (at == 0 || text[..at].ends_with(['\n', '\r']))
                && text[at + 1..].starts_with([',', ';', '\t', '|'])
        };
        let (at, _) = text.match_indices('#').find(is_a_heading).ok_or(problems)?;
        parse_rows(&[&text[..at], "n", &text[at + 1..]].concat(), totals)
    })
}

fn parse_rows(text: &str, totals: Totals) -> Result<(Deck, Layout), Problems> {
    let separator = classify::separator(text);
    let layout = Layout { separator, ..Layout::default() };
    let mut parser = Parser { text, totals, layout, ..Parser::default() };
    let mut rows = Rows::new(text, separator).peekable();
    let mut titles = Vec::new();
    while let Some(row) =
        rows.next_if(|row| titles.len() < MAX_TITLES && classify::could_be_title(row))
    {
        titles.push(row);
    }
    let headed = rows.peek().is_some_and(|row| Header::of(row).is_some());
    let next_line = rows.peek().map_or(usize::MAX, |row| row.line);
    for row in titles {
        if headed || classify::stands_alone(&row, next_line) {
            parser.skip(row.line, SkippedKind::Title);
            if !headed && comments::names_another_order(&text[row.span]) {
                parser.warn_of_column_order(row.line);
            }
        } else {
            let cause = "this is not a card, which has 6 fields; if it is a title, begin it with #";
            parser.problems.push(Problem::new(row.line, cause));
        }
    }
    for row in rows {
        if let Err(cause) = parser.read(&row) {
            parser.problems.push(Problem::new(row.line, cause));
        }
        if parser.problems.len().max(parser.layout.skipped.len()) > MAX_PROBLEMS {
            parser.problems.push(Problem::new(
                row.line,
                "too many lines are not cards: the rest was not read",
            ));
            break;
        }
        // One to spare, for a row of totals that is not yet known to be one.
        if parser.cards.len() > Deck::MAX_CARDS + 1 {
            break;
        }
    }
    parser.finish()
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    totals: Totals,
    header: Option<Header>,
    /// A power that could not be read is 0 here, so that the card's name is still checked.
    cards: Vec<Card>,
    sums: [u64; 4],
    split_powers: SplitPowers,
    layout: Layout,
    problems: Vec<Problem>,
}

impl Parser<'_> {
    fn skip(&mut self, line: usize, kind: SkippedKind) {
        self.layout.skipped.push(Skipped { line, kind });
    }

    fn warn(&mut self, line: usize, rest: &str) {
        self.layout.warnings.push(Warning::new(line, rest));
    }

    fn warn_of_column_order(&mut self, line: usize) {
        self.warn(
            line,
            "names the columns in another order, but is not a header, so they are read as name, \
             description, Earth, Water, Air, Fire; a header has the cards' separator and no #",
        );
    }

    fn read(&mut self, row: &Row) -> Result<(), String> {
        row.syntax_error.map_or(Ok(()), Err)?;
        if let Some(header) = Header::of(row) {
            return self.read_header(row, header?);
        }
        let columns = match &self.header {
            Some(header) => header.fit(row, self.layout.separator),
            None => Columns::plain(row),
        };
        if self.totals == Totals::Possible && self.read_totals(row, columns.as_ref().ok())? {
            self.skip(row.line, SkippedKind::Totals);
        } else {
            let columns = columns.map_err(|count| classify::why_unsplit(row).unwrap_or(count))?;
            self.read_card(row, columns);
        }
        Ok(())
    }

    fn read_header(&mut self, row: &Row, header: Header) -> Result<(), String> {
        let so_far = self.header.as_ref().map_or(Columns::PLAIN, |header| header.columns);
        if !self.cards.is_empty() && header.columns != so_far {
            return Err("this header changes the columns of the cards above it".into());
        }
        self.layout.header = Some((row.span.end, header.columns));
        self.header = Some(header);
        self.skip(row.line, SkippedKind::Header);
        Ok(())
    }

    /// Whether the row is one of totals.
    fn read_totals(&mut self, row: &Row, columns: Option<&Columns>) -> Result<bool, String> {
        // Without a header, a row of totals may leave both texts empty.
        let columns = columns
            .copied()
            .or((row.fields.len() >= 6 && self.header.is_none()).then_some(Columns::PLAIN));
        let labelled = classify::is_labelled_total(row);
        let Some(columns) = columns else { return Ok(labelled) };
        let name = &row.fields[columns.name].text;
        if !labelled && !name.is_empty() && !columns::is_total_label(name) {
            return Ok(false);
        }
        let powers =
            columns.powers.map(|at| number::power(&row.fields[at].text).ok().map(u64::from));
        let adds_up = self.cards.len() >= 2 && powers == self.sums.map(Some);
        if adds_up {
            self.layout.totals.push(self.place(row, columns));
        } else if !labelled && !name.is_empty() {
            return Err(format!(
                "\"{name}\" could be a card or a row of totals: rename it, or clear its description"
            ));
        }
        Ok(labelled || adds_up)
    }

    fn read_card(&mut self, row: &Row, columns: Columns) {
        let powers = Element::ALL.map(|element| {
            number::power(&row.fields[columns.powers[element]].text).unwrap_or_else(|cause| {
                self.problems.push(Problem::new(row.line, cause).in_field(element.name()));
                0
            })
        });
        let text = |at: usize| on_one_line(&row.fields[at]);
        match Card::new(
            &text(columns.name),
            &columns.description.map(text).unwrap_or_default(),
            powers,
        ) {
            Ok(card) => {
                if row.filled().next().is_some_and(|first| first.starts_with('#')) {
                    self.warn(
                        row.line,
                        "is read as a card, not a comment; to leave it out, make # the first \
                         character of the line, before any quotation mark",
                    );
                }
                if let Some(header) = self.header.as_ref().filter(|_| self.layout.separator == b',')
                {
                    self.split_powers.watch(self.cards.len(), row, header, &columns);
                }
                self.sums = std::array::from_fn(|at| self.sums[at] + u64::from(powers[at]));
                self.layout.cards.push(self.place(row, columns));
                self.cards.push(card);
            }
            Err(why) => {
                let field = match why {
                    CardError::TooLong { field, .. } | CardError::Control { field, .. } => field,
                    _ => "name",
                };
                self.problems.push(Problem::new(row.line, why).in_field(field));
            }
        }
    }

    fn place(&self, row: &Row, columns: Columns) -> Place {
        let span = |at: usize| row.fields[at].span.clone();
        let digits = |at: usize| {
            let (field, is_digit) = (&self.text[span(at)], |c: char| c.is_ascii_digit());
            let from_first = field.trim_start_matches(|c| !is_digit(c));
            let start = span(at).end - from_first.len();
            start..span(at).end - from_first.trim_start_matches(is_digit).len()
        };
        let number = |at: usize| number::power(&row.fields.get(at)?.text).ok().map(u64::from);
        let sum: Option<u64> = columns.powers.into_iter().map(number).sum();
        let total = columns.total.filter(|&at| sum.is_some() && number(at) == sum).map(digits);
        let (name, description) = (span(columns.name), columns.description.map(span));
        Place {
            line: row.line,
            row: row.span.clone(),
            columns,
            name,
            description,
            powers: columns.powers.map(digits),
            total,
            numeric_note: None,
        }
    }

    /// Under a label in any language, a last row that has no description and holds the sums of
    /// three or more cards is totals. Play could hardly make a real card match four sums.
    fn find_last_totals(&mut self) {
        let Some(last) = self.cards.last().filter(|_| self.totals == Totals::Possible) else {
            return;
        };
        let doubled = last.powers().0.map(|power| 2 * u64::from(power));
        if self.cards.len() > 3
            && last.description().is_empty()
            && doubled == self.sums
            && !doubled.contains(&0)
        {
            self.cards.pop();
            if let Some(place) = self.layout.cards.pop() {
                self.skip(place.line, SkippedKind::Totals);
                self.layout.totals.push(place);
            }
        }
    }

    /// Without a header, nothing vouches for the order of the columns, or that this is a deck.
    fn check_headerless(&mut self) {
        if let Some(line) = comments::find_reordered_columns(self.text) {
            self.warn_of_column_order(line);
        }
        if let Some(title) = self.layout.skipped.first().filter(|_| self.cards.is_empty()) {
            self.warn(
                title.line,
                "is not a card, and nor is any other; a card is a line such as \
                 Zeus|God of the Sky|30|15|40|15",
            );
        }
    }

    fn finish(mut self) -> Result<(Deck, Layout), Problems> {
        if self.header.is_none() {
            self.check_headerless();
        }
        let split_powers = std::mem::take(&mut self.split_powers);
        let notes = split_powers.report(self.text, &mut self.problems, &mut self.layout.warnings);
        for (card, note) in notes {
            self.layout.cards[card].numeric_note = Some(note);
        }
        self.find_last_totals();
        let Self { cards, mut layout, mut problems, .. } = self;
        layout.warnings.sort_by_key(Warning::line);
        let end_of_cards = layout.cards.last().map_or(0, |place| place.row.end);
        layout.subtotals =
            layout.totals.extract_if(.., |place| place.row.start < end_of_cards).collect();

        let line = |card: usize| layout.cards[card].line;
        problems.extend(Deck::problems(&cards).into_iter().map(|why| match why {
            DeckError::SameName { name, first, second } => {
                let cause =
                    format!("\"{name}\" is a duplicate of the name on line {}", line(first));
                Problem::new(line(second), cause).in_field("name")
            }
            DeckError::TooMuchPower { element, card } => {
                Problem::new(line(card), why).in_field(element.name())
            }
            _ => Problem::new(line(Deck::MAX_CARDS.min(cards.len() - 1)), why),
        }));
        problems.sort_by_key(|problem| problem.line);
        match Deck::new(cards) {
            Ok(deck) if problems.is_empty() => Ok((deck, layout)),
            _ => Err(Problems(problems)),
        }
    }
}

/// A line break or tab in a spreadsheet's cell reads as a space.
fn on_one_line(field: &Field) -> String {
    // Enough to be refused as too long, without copying megabytes.
    let text = &field.text[..field.text.floor_char_boundary(8 * Card::MAX_DESCRIPTION)];
    text.replace("\r\n", " ").replace(['\r', '\n', '\t'], " ")
}
