//! A file that is not Unicode is read in its own encoding, and saved in it.

use encoding_rs::*;
use tabletop_checks::sandbox::Sandbox;
use wgg_core::{Card, Element};
use wgg_store::{CardFile, Change, Store, load, original_deck};

/// `cards` is names and descriptions: `Zeus|Sky/Ares|War`.
fn assert_read_and_saved(encoding: &'static Encoding, cards: &str) {
    let text: String = cards.split('/').map(|card| format!("{card}|30|15|40|15\r\n")).collect();
    let (bytes, _, lacks_a_character) = encoding.encode(&text);
    assert!(!lacks_a_character, "{cards}");
    let mut file = CardFile::parse(&bytes).unwrap_or_else(|why| panic!("{cards}: {why}"));
    let deck = file.deck().clone();
    let shown = |card: &Card| format!("{}|{}", card.name(), card.description());
    assert_eq!(deck.cards().iter().map(shown).collect::<Vec<_>>().join("/"), cards);
    assert!(file.encoding_name().is_some());

    file.edit(deck.cards()[0].name(), &Change::default().power(Element::Earth, 1234)).unwrap();
    assert_eq!(file.bytes(), &*encoding.encode(&text.replacen("|30|", "|1234|", 1)).0);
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
        assert_read_and_saved(encoding, cards);
    }
}

#[test]
fn western_text_stays_windows_1252_however_little_there_is() {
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
        assert_read_and_saved(WINDOWS_1252, first);
        for second in cards.into_iter().filter(|&second| second != first) {
            assert_read_and_saved(WINDOWS_1252, &format!("{first}/{second}"));
        }
    }
    assert_read_and_saved(WINDOWS_1252, &cards.join("/"));
}

#[test]
fn a_mixture_with_utf_16_blames_the_first_line_that_differs() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let many: String = (0..500).map(|n| format!("God {n}||1|1|1|1\r\n")).collect();
    let nike = "Nike|Victory|20|20|40|20\r\n";
    for (parts, message) in [
        ([many.clone().into(), utf16(nike)], "line 501: this line is UTF-16"),
        ([b"# mine\n".into(), utf16("\u{feff}Νίκη||1|1|1|1")], "line 2: this line is UTF-16"),
        ([utf16(&format!("\u{feff}{many}")), nike.into()], "line 501: this line is not UTF-16"),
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
