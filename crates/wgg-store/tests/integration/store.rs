//! Saving, the side files, and the lock.

use std::fs;
use tabletop_checks::sandbox::Sandbox;
use wgg_core::{Card, Deck, Element};
use wgg_store::{Change, Saved, Store, StoreError, load};

const DECK: &str = "# mine\nA|a|10|10|10|10\nB|b|20|20|20|20\nC|c|30|30|30|30\n";

fn folder() -> (Sandbox, Store) {
    let folder = Sandbox::new("");
    folder.write("deck", DECK);
    let store = Store::open(folder.path("deck")).unwrap();
    (folder, store)
}

/// The deck after the first card has won 5 Earth from the second.
fn played(deck: &Deck) -> Deck {
    let mut cards = deck.cards().to_vec();
    for (card, by) in cards.iter_mut().zip([5, -5]) {
        let mut powers = card.powers();
        powers[Element::Earth] = powers[Element::Earth].strict_add_signed(by);
        *card = card.with_powers(powers);
    }
    Deck::new(cards).unwrap()
}

fn play(store: &mut Store) -> Saved {
    store.save(&played(store.deck())).unwrap()
}

#[test]
fn an_unchanged_deck_is_not_written() {
    let (folder, mut store) = folder();
    assert_eq!(store.save(&store.deck().clone()).unwrap(), Saved::Unchanged);
    assert_eq!(folder.files(), ["deck", "deck.lock"]);
}

#[test]
fn the_backup_is_from_before_the_run_and_the_baseline_from_before_play() {
    let (folder, mut store) = folder();
    assert_eq!([play(&mut store), play(&mut store)], [Saved::Written, Saved::Written]);
    let after_first_run = folder.read("deck");
    assert_eq!(after_first_run, DECK.replace("a|10", "a|20").replace("b|20", "b|10"));
    assert_eq!(folder.read("deck.bak"), DECK);
    drop(store);
    play(&mut Store::open(folder.path("deck")).unwrap());
    assert_eq!(
        (folder.read("deck.bak"), folder.read("deck.orig")),
        (after_first_run, DECK.replace("# mine\n", ""))
    );
    assert_eq!(folder.files(), ["deck", "deck.bak", "deck.lock", "deck.orig"]);
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let (folder, store) = folder();
    assert!(matches!(Store::open(folder.path("deck")), Err(StoreError::InUse(_))));
    assert_eq!(load(folder.path("deck")).unwrap().deck(), store.deck());
    drop(store);
    Store::open(folder.path("deck")).unwrap();
}

#[test]
fn an_edit_during_play_and_the_games_result_are_both_kept() {
    let (folder, mut store) = folder();
    folder.write("deck", "edited");
    folder.write("deck.conflict", "from an earlier run");
    assert_eq!(
        [play(&mut store), play(&mut store)],
        [(); 2].map(|()| Saved::Beside(folder.path("deck.conflict-2")))
    );
    assert_eq!(
        (&*folder.read("deck"), &*folder.read("deck.conflict")),
        ("edited", "from an earlier run")
    );
    assert_eq!(
        folder.read("deck.conflict-2"),
        DECK.replace("a|10", "a|20").replace("b|20", "b|10")
    );
    assert!(matches!(store.remove("A"), Err(StoreError::Changed(_))));
}

#[test]
fn a_reset_follows_adding_editing_and_removing() {
    let (folder, mut store) = folder();
    play(&mut store);
    store.edit("a", &Change::default().name("Z").power(Element::Fire, 1)).unwrap();
    store.edit("B", &Change::default().power(Element::Earth, 77)).unwrap();
    store.add(Card::new("D", "d", [4; 4]).unwrap()).unwrap();
    play(&mut store);
    store.remove("B").unwrap();
    store.add(Card::new("B", "again", [9; 4]).unwrap()).unwrap();
    play(&mut store);
    assert_eq!(store.reset(false).unwrap(), 2);
    assert_eq!(
        folder.read("deck"),
        "# mine\nZ|a|10|10|10|1\nC|c|30|30|30|30\nD|d|4|4|4|4\nB|again|9|9|9|9\n"
    );
    assert_eq!(store.reset(false).unwrap(), 0);
}

#[test]
fn a_reset_needs_force_after_an_edit_by_hand_and_drops_no_card() {
    let (folder, mut store) = folder();
    play(&mut store);
    drop(store);
    folder.write("deck", folder.read("deck").replace("c|30|30", "c|30|33") + "New||1|1|1|1\n");
    let mut store = Store::open(folder.path("deck")).unwrap();
    store.edit("A", &Change::default().power(Element::Air, 10)).unwrap();
    assert!(matches!(
        store.reset(false),
        Err(StoreError::EditedByHand { element: Element::Water, by: 3, .. })
    ));
    assert_eq!(store.reset(true).unwrap(), 3);
    assert_eq!(folder.read("deck"), format!("{DECK}New||1|1|1|1\n"));
}

#[test]
fn deleting_the_baseline_makes_the_present_powers_the_baseline() {
    let (folder, mut store) = folder();
    play(&mut store);
    let present = folder.read("deck");
    fs::remove_file(folder.path("deck.orig")).unwrap();
    play(&mut store);
    store.reset(false).unwrap();
    assert_eq!(folder.read("deck"), present);
}

#[test]
fn a_new_deck_does_not_inherit_a_deleted_ones_baseline() {
    let folder = Sandbox::new("");
    folder.write("deck.orig", "Zeus||1|1|1|1\n");
    let mut store = Store::open_or_starter(folder.path("deck")).unwrap();
    play(&mut store);
    store.reset(false).unwrap();
    assert_eq!(store.deck(), &Deck::starter());
    assert!(Store::create(folder.path("deck")).unwrap_err().to_string().contains("exists already"));
}

/// Written by the first release: later ones must read it alike.
#[test]
fn a_baseline_of_format_1_explains_its_totals() {
    let folder = Sandbox::new("");
    folder.write("deck", "\"#A|\",a,15,1,1,1\n");
    folder.write("deck.orig", "\"#A|\"|a|10|1|1|1\n# Differences in the totals that cards edit and remove explain: 5 0 0 0\n");
    assert_eq!(Store::open(folder.path("deck")).unwrap().reset(false).unwrap(), 1);
    assert_eq!(folder.read("deck"), "\"#A|\",a,10,1,1,1\n");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept_and_a_read_only_file_is_refused() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, store) = folder();
    symlink("deck", folder.path("link")).unwrap();
    assert!(matches!(Store::open(folder.path("link")), Err(StoreError::InUse(_))));
    drop(store);
    fs::set_permissions(folder.path("deck"), PermissionsExt::from_mode(0o640)).unwrap();
    play(&mut Store::open(folder.path("link")).unwrap());
    assert!(folder.path("link").is_symlink() && folder.read("deck") != DECK);
    for name in ["deck", "deck.bak", "deck.orig"] {
        assert_eq!(folder.path(name).metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
    fs::set_permissions(folder.path("deck"), PermissionsExt::from_mode(0o444)).unwrap();
    assert!(Store::open(folder.path("deck")).unwrap_err().to_string().contains("read-only"));
}
