//! Giving each hand-in a name that no other has.

use super::listing::Part;
use crate::entry::{Entry, Source, Student, printable_name};
use crate::{files::stem_of, hand_in::HandIn};
use std::collections::{BTreeMap, BTreeSet};
use tabletop::text::excerpt;

pub(super) struct Unnamed {
    pub(super) hand_in: HandIn,
    /// The name of its file or folder, without any extension and then with it.
    pub(super) names: [String; 2],
    /// With the student's own name.
    pub(super) student: Option<(String, Student)>,
}

impl Unnamed {
    pub(super) fn new(hand_in: HandIn, part: &Part) -> Self {
        let short = if part.is_folder() { part.name.clone() } else { stem_of(&part.name) };
        Self { hand_in, names: [short, part.name.clone()], student: None }
    }
}

/// Gives each the first of its names that no other has a claim to.
pub(super) fn named(all: Vec<Unnamed>, taken: &[&str]) -> Vec<Entry> {
    let count = |names: Vec<&str>| {
        let mut counts = BTreeMap::<_, usize>::new();
        names.iter().chain(taken).for_each(|name| *counts.entry(folded(name)).or_default() += 1);
        move |name: &String| counts.get(&folded(name)) <= Some(&1)
    };
    let is_own = [0, 1].map(|at| count(all.iter().map(|one| &*one.names[at]).collect()));
    let is_own_label =
        count(all.iter().filter_map(|one| Some(&*one.student.as_ref()?.0)).collect());
    let mut used = BTreeSet::from_iter(taken.iter().map(|name| folded(name)));
    let entry = |Unnamed { hand_in, names, student }| {
        let label = student.as_ref().map(|(name, Student { id, .. })| match is_own_label(name) {
            true => name.clone(),
            false => format!("{name} ({})", if id.is_empty() { "entry" } else { id }),
        });
        let own = names.iter().zip(&is_own).filter(|(name, is_own)| is_own(name));
        let numbered = (1..).map(|copy| format!("{} ({copy})", excerpt(&names[1], 80)));
        let mut choices = own.map(|(name, _)| name.clone()).chain(label.clone()).chain(numbered);
        let name = choices.find(|name| used.insert(folded(name))).expect("the numbers do not end");
        Entry {
            label: printable_name(label.as_ref().unwrap_or(&name)),
            student: student.map(|(_, student)| student),
            fingerprint: hand_in.fingerprint(),
            source: Some(Source::HandIn(hand_in.into())),
            ..Entry::named(&name)
        }
    };
    all.into_iter().map(entry).collect()
}

fn folded(name: &str) -> String {
    printable_name(name).to_lowercase()
}
