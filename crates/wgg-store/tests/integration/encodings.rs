//! A file that is not Unicode is read in its own encoding, and saved in it.

use encoding_rs::*;
use tabletop_checks::sandbox::Sandbox;
use wgg_core::{Card, Element};
use wgg_store::{CardFile, Change, Store, load, original_deck};

/// Gives the cards as they were read. `cards` is names and descriptions: `Zeus|Sky/Ares|War`.
fn read_and_save(encoding: &'static Encoding, cards: &str) -> String {
    let text: String = cards.split('/').map(|card| format!("{card}|30|15|40|15\r\n")).collect();
    let (bytes, _, lacks_a_character) = encoding.encode(&text);
    assert!(!lacks_a_character, "{cards}");
    let mut file = CardFile::parse(&bytes).unwrap_or_else(|why| panic!("{cards}: {why}"));
    let deck = file.deck().clone();
    assert!(file.encoding_name().is_some());
    assert!(deck.cards().iter().all(|card| card.powers().0 == [30, 15, 40, 15]));

    for power in [1234, 0, 7] {
        file.edit(deck.cards()[0].name(), &Change::default().power(Element::Earth, power)).unwrap();
        assert_eq!(
            file.bytes(),
            &*encoding.encode(&text.replacen("|30|", &format!("|{power}|"), 1)).0
        );
    }
    let shown = |card: &Card| format!("{}|{}", card.name(), card.description());
    deck.cards().iter().map(shown).collect::<Vec<_>>().join("/")
}

#[test]
fn the_guess_is_named() {
    for (file, encoding, name) in
        [("greek-1253", "windows-1253", "Άρης"), ("shift-jis", "Shift_JIS", "ポセイドン")]
    {
        let file = load(format!("tests/data/legacy/{file}.dat")).unwrap();
        assert_eq!((file.encoding_name(), file.deck().cards()[1].name()), (Some(encoding), name));
    }
    assert_eq!(load("tests/data/good/notepad-utf16.dat").unwrap().encoding_name(), None);
}

#[test]
fn other_scripts_and_alphabets_are_recognised() {
    for (encoding, cards) in [
        (WINDOWS_1251, "Зевс|Бог неба/Арес|Бог войны"),
        (KOI8_R, "Зевс|Бог неба и грома/Арес|Бог войны"),
        (WINDOWS_1253, "Δίας|God of the Sky/Ποσειδώνας|God of the Sea"),
        (WINDOWS_1255, "זאוס|אל השמיים/ארס|אל המלחמה"),
        (WINDOWS_1256, "زيوس|إله السماء/آريس|إله الحرب"),
        (WINDOWS_874, "ซุส|เทพเจ้าแห่งท้องฟ้า/แอรีส|เทพเจ้าแห่งสงคราม"),
        (GBK, "宙斯|天空之神/波塞冬|海洋之神/雅典娜|智慧女神"),
        (BIG5, "宙斯|天空之神/波塞頓|海洋之神/雅典娜|智慧女神"),
        (EUC_KR, "제우스|하늘의 신/포세이돈|바다의 신"),
        (EUC_JP, "ゼウス|天空の神/ポセイドン|海の神"),
        (WINDOWS_1250, "Helios|Bóg słońca/Atena|Bogini mądrości/Hera|Żona Zeusa"),
        (WINDOWS_1250, "Poseidón|Bůh moře/Hádés|Vládce podsvětí/Niké|Bohyně vítězství"),
        (WINDOWS_1254, "Zeus|Gökyüzü tanrısı/Ares|Savaş tanrısı/Afrodit|Aşk tanrıçası"),
    ] {
        assert_eq!(read_and_save(encoding, cards), cards);
    }
}

#[test]
fn a_few_western_names_keep_their_bytes_and_powers_whatever_the_guess() {
    let cards = [
        "Hélios|Sun",
        "Héphaïstos|Dieu du feu, « maître » des forges",
        "Perséphone|Sœur d’Arès",
        "Poseidón|¡Señor del océano!",
        "Posídon|Irmão de Plutão, força e ação",
        "Era|Divinità della fedeltà, più o meno così",
        "Äther|Größter Gott der Lüfte",
        "Danaë|Moeder van één held",
        "Frøya|Kjærlighet på jord",
        "Väinämöinen|Tietäjä iänikuinen",
        "Kõu|Äikese jumal, öö",
        "Þórr|Þrumuguð",
        "Iðunn|Æska",
        "Njörðr|Þýðing",
        "Nike|“Victory” – 5 € ™ ½ 90°",
        "Ra|à",
        "Èr|Atlàntida col·lecció",
        "Ægir|Sea",
    ];
    for first in cards {
        read_and_save(WINDOWS_1252, first);
        for second in cards.into_iter().filter(|&second| second != first) {
            read_and_save(WINDOWS_1252, &format!("{first}/{second}"));
        }
    }
    assert_eq!(read_and_save(WINDOWS_1252, &cards.join("/")), cards.join("/"));
}

#[test]
fn a_mixture_with_utf_16_blames_the_first_line_that_differs() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let many: String = (0..500).map(|n| format!("God {n}||1|1|1|1\r\n")).collect();
    let nike = "Nike|Victory|20|20|40|20\r\n";
    for (parts, message) in [
        ([many.clone().into(), utf16(nike)], "line 501: this is not text"),
        ([b"Zeus||1|1|1|1\n".into(), utf16("\u{feff}Νίκη||1|1|1|1")], "line 2: this is not text"),
        ([utf16(&format!("\u{feff}{many}")), nike.into()], "line 501: "),
    ] {
        let error = CardFile::parse(&parts.concat()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

/// The first release read every such deck as Windows-1252, and wrote those names.
#[test]
fn a_baseline_with_misread_names_still_resets_its_deck() {
    let folder = Sandbox::new("");
    let original = std::fs::read("tests/data/legacy/greek-1253.dat").unwrap();
    folder.write("deck.orig", &*WINDOWS_1252.decode(&original).0);
    let played = WINDOWS_1253.decode(&original).0.replace("|30|", "|35|").replace("|20|", "|15|");
    folder.write("deck", WINDOWS_1253.encode(&played).0);

    let mut store = Store::open(folder.path("deck")).unwrap();
    let expected = original_deck(folder.path("deck"), store.deck()).unwrap();
    assert_eq!(store.reset(false).unwrap(), 2);
    assert_eq!((store.deck(), store.file().bytes()), (&expected, &*original));
}

#[test]
fn a_baseline_from_a_better_guess_still_resets_its_deck() {
    let folder = Sandbox::new("");
    let deck =
        |earth: [u32; 2]| format!("Ægir|Sjø|{}|1|1|1\nZeus|Sea|{}|1|1|1\n", earth[0], earth[1]);
    folder.write("deck.orig", deck([10, 10]));
    folder.write("deck", WINDOWS_1252.encode(&deck([0, 20])).0);

    let mut store = Store::open(folder.path("deck")).unwrap();
    assert_ne!(store.file().encoding_name(), Some("windows-1252"), "this deck is guessed wrong");
    assert_eq!(store.reset(false).unwrap(), 2);
    assert_eq!(store.file().bytes(), &*WINDOWS_1252.encode(&deck([10, 10])).0);
}

#[test]
fn a_refusal_names_the_guess() {
    let deck = WINDOWS_1253.encode("Ποσειδώνας|Θεός της θάλασσας|1|2|x|4\n").0;
    let error = CardFile::parse(&deck).unwrap_err().to_string();
    assert!(error.ends_with("is taken to be windows-1253)"), "{error}");
}
