//! What stands in the way of a save is named before play, and again when saving.

use std::fs;
use tabletop_checks::sandbox::Sandbox;
use wgg_core::Deck;
use wgg_store::{Saved, Store, StoreError, is_card_or_side_file, load};

const DECK: &str = "A|a|10|10|10|10\nB|b|20|20|20|20\n";

fn folder(deck: &str) -> Sandbox {
    let folder = Sandbox::new("");
    folder.write("deck", deck);
    folder
}

fn open(folder: &Sandbox) -> Store {
    Store::open(folder.path("deck")).unwrap()
}

/// Saves the deck with its cards' powers in reverse order.
fn play(store: &mut Store) -> Result<Saved, StoreError> {
    let cards = store.deck().cards();
    let swapped = cards.iter().zip(cards.iter().rev()).map(|(a, b)| a.with_powers(b.powers()));
    store.save(&Deck::new(swapped.collect()).unwrap())
}

#[test]
fn a_folder_in_the_way_is_named_before_play_and_when_saving() {
    for suffix in [".bak", ".orig", ".wgg-tmp", ".bak.wgg-tmp", ".orig.wgg-tmp"] {
        let (folder, name) = (folder(DECK), format!("deck{suffix}"));
        let mut store = open(&folder);
        fs::create_dir(folder.path(&name)).unwrap();
        let when_saving = play(&mut store).unwrap_err();
        drop(store);
        for error in [when_saving, Store::open(folder.path("deck")).unwrap_err()] {
            assert!(error.to_string().contains(&format!("{name}: ")), "{error}");
        }
        assert_eq!(folder.read("deck"), DECK);
    }
}

#[test]
fn an_emptied_baseline_is_reported() {
    let folder = folder(DECK);
    play(&mut open(&folder)).unwrap();
    for (content, force) in [("", false), ("\n# nothing\n", true)] {
        folder.write("deck.orig", content);
        let error = open(&folder).reset(force).unwrap_err().to_string();
        assert!(error.contains("deck.orig has no cards in it"), "{error}");
    }
    fs::remove_file(folder.path("deck")).unwrap();
    assert_eq!(Store::create(folder.path("deck")).unwrap().reset(false).unwrap(), 0);
}

#[test]
fn the_baseline_has_no_formula() {
    let deck = "=1+1,@SUM(A1),10,10,10,10\n\"B,=2\",\"b;-3\",20,20,20,20\n";
    let folder = folder(deck);
    play(&mut open(&folder)).unwrap();
    assert_eq!(
        folder.read("deck.orig"),
        "\" =1+1\"|\" @SUM(A1)\"|10|10|10|10\n\"B,=2\"||20|20|20|20\n"
    );
    assert_eq!(open(&folder).reset(false).unwrap(), 2);
    assert_eq!(folder.read("deck"), deck);
}

#[test]
fn a_path_in_a_message_is_escaped() {
    let error = load("a\x1b[2J\u{202e}b").unwrap_err().to_string();
    assert!(error.starts_with(r"cannot read a\u{1b}[2J\u{202e}b: "), "{error}");

    let (folder, name) = (Sandbox::new(""), "a\u{202e}b");
    let mut store = Store::create(folder.path(name)).unwrap();
    let mut errors = vec![store.remove("\x1b").unwrap_err()];
    errors.push(Store::open(folder.path(name)).unwrap_err());
    folder.write(name, "A|a|1|1|1");
    errors.extend([store.remove("Zeus").unwrap_err(), load(folder.path(name)).unwrap_err()]);
    for error in errors.iter().map(ToString::to_string) {
        assert!(error.contains(r"a\u{202e}b") && !error.contains(['\x1b', '\u{202e}']), "{error}");
    }
}

#[test]
fn side_files_are_known_before_they_exist() {
    let folder = Sandbox::new("");
    fs::create_dir(folder.path("sub")).unwrap();
    let is_ours = |name: &str| is_card_or_side_file(&folder.path("./deck"), &folder.path(name));
    for suffix in
        ["", ".bak", ".orig", ".lock", ".wgg-tmp", ".orig.wgg-tmp", ".conflict", ".conflict-12"]
    {
        assert!(is_ours(&format!("sub/../deck{suffix}")), "{suffix}");
    }
    for name in ["deck2", "deck.jsonl", "deck.bak.jsonl", "deck.conflict-x", "sub/deck", "dec"] {
        assert!(!is_ours(name), "{name}");
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};

    #[test]
    fn side_files_are_known_through_links() {
        let folder = folder(DECK);
        for (link, target) in [
            ("link", "deck"),
            ("to-backup", "deck.bak"),
            ("here", "."),
            ("deck.orig", "elsewhere"),
            ("loop", "loop"),
        ] {
            symlink(target, folder.path(link)).unwrap();
        }
        fs::hard_link(folder.path("deck"), folder.path("hard")).unwrap();
        let is_ours = |name: &str| is_card_or_side_file(&folder.path("link"), &folder.path(name));
        for name in ["link", "hard", "to-backup", "here/deck.lock", "deck.orig", "elsewhere"] {
            assert!(is_ours(name), "{name}");
        }
        assert!(!is_ours("link.bak") && !is_ours("loop"));
    }

    #[test]
    fn a_pipe_is_never_waited_on() {
        for (suffix, is_refused) in
            [("", true), (".lock", true), (".orig", true), (".bak", false), (".wgg-tmp", false)]
        {
            let (folder, name) = (folder(DECK), format!("deck{suffix}"));
            _ = fs::remove_file(folder.path(&name));
            assert!(folder.script(&format!("mkfifo {name}")).status().unwrap().success());
            match Store::open(folder.path("deck")).and_then(|mut store| play(&mut store)) {
                Ok(saved) => assert!(!is_refused && saved == Saved::Written, "{name}"),
                Err(error) => assert!(
                    is_refused
                        && error
                            .to_string()
                            .ends_with(&format!("{name}: it is not a regular file"))
                ),
            }
        }
    }

    #[test]
    fn a_deck_that_became_read_only_or_a_link_is_left_alone() {
        let folder = folder(DECK);
        let mut store = open(&folder);
        fs::set_permissions(folder.path("deck"), PermissionsExt::from_mode(0o444)).unwrap();
        assert!(play(&mut store).unwrap_err().to_string().ends_with("deck: it is read-only"));
        assert_eq!(folder.files(), ["deck", "deck.lock"]);

        fs::remove_file(folder.path("deck")).unwrap();
        folder.write("moved", DECK);
        symlink("moved", folder.path("deck")).unwrap();
        assert_eq!(play(&mut store).unwrap(), Saved::Beside(folder.path("deck.conflict")));
        assert!(folder.path("deck").is_symlink() && folder.read("moved") == DECK);
    }

    #[test]
    fn deleting_the_lock_does_not_make_two_writers() {
        let folder = folder(DECK);
        let mut first = open(&folder);
        fs::remove_file(folder.path("deck.lock")).unwrap();
        let second = open(&folder);
        assert!(matches!(play(&mut first), Err(StoreError::InUse(_))));
        drop(second);
        assert_eq!(play(&mut first).unwrap(), Saved::Written);
    }

    /// An access control list in Linux's form, which lets user 12345 read.
    #[cfg(target_os = "linux")]
    fn acl() -> Vec<u8> {
        let (owner, user, group, mask, others) = (1_u16, 2, 4, 0x10, 0x20);
        let entries = [(owner, 6_u16), (user, 4), (group, 0), (mask, 4), (others, 0)];
        let entries = entries.map(|(tag, rights)| {
            let id = if tag == user { 12_345 } else { u32::MAX };
            [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
        });
        [2_u32.to_le_bytes().into(), entries.concat()].concat()
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn attributes_and_access_lists_are_kept_and_none_is_gained() {
        const ACL: &str = "system.posix_acl_access";
        let (kept, inheriting) = (folder(DECK), folder(DECK));
        for (name, value) in [("user.note", b"mine".into()), (ACL, acl())] {
            match xattr::set(kept.path("deck"), name, &value) {
                Err(error) if error.kind() == std::io::ErrorKind::Unsupported => {
                    return eprintln!("skipped: the temporary folder cannot have {name}");
                }
                other => other.unwrap(),
            }
        }
        xattr::set(inheriting.path(""), "system.posix_acl_default", &acl()).unwrap();
        play(&mut open(&kept)).unwrap();
        play(&mut open(&inheriting)).unwrap();
        for name in ["deck", "deck.bak", "deck.orig"] {
            assert_eq!(xattr::get(kept.path(name), "user.note").unwrap().unwrap(), b"mine");
            assert_eq!(xattr::get(kept.path(name), ACL).unwrap(), Some(acl()));
            assert_eq!(xattr::get(inheriting.path(name), ACL).unwrap(), None);
        }
    }
}
