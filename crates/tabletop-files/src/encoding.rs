//! Bytes to text and back, so that a file can be saved in the encoding that it was read in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

type Codec = &'static encoding_rs::Encoding;

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    codec: Codec,
    has_byte_order_mark: bool,
}

/// What [`decode`] made of some bytes.
#[derive(Debug)]
pub struct Decoded {
    /// Without its byte-order mark.
    pub text: String,
    /// What it was read as.
    pub encoding: Encoding,
    /// Whether some bytes were not valid, and are U+FFFD in the text.
    pub is_damaged: bool,
}

/// Reads the text of a file that a person saved, in whatever encoding.
pub fn decode(bytes: &[u8]) -> Decoded {
    let guess = unmarked_utf16(bytes).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    });
    // A byte-order mark overrules the guess.
    let (text, codec, is_damaged) = guess.decode(bytes);
    let has_byte_order_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    Decoded { text: text.into(), encoding: Encoding { codec, has_byte_order_mark }, is_damaged }
}

/// chardetng does not know UTF-16 without a mark, but releases saved decks in it, and those must
/// keep opening. It shows by the zero byte in each digit and separator.
fn unmarked_utf16(bytes: &[u8]) -> Option<Codec> {
    let first_zero = bytes.iter().position(|&byte| byte == 0)?;
    let units = bytes[..bytes.len().min(4096)].as_chunks::<2>().0;
    let ascii = |zero: usize| {
        units.iter().filter(|unit| unit[zero] == 0 && unit[1 - zero].is_ascii_graphic()).count()
    };
    let follows_an_8_bit_line = bytes[..first_zero]
        .windows(2)
        .any(|pair| pair[0].is_ascii_digit() && b"\r\n".contains(&pair[1]));
    let codec = if ascii(1) >= ascii(0) { UTF_16LE } else { UTF_16BE };
    (ascii(0).max(ascii(1)) >= 2 && !follows_an_8_bit_line).then_some(codec)
}

impl Encoding {
    /// The bytes for `text`, or `None` if this encoding lacks one of its characters.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = [if self.has_byte_order_mark { "\u{feff}" } else { "" }, text].concat();
        // encoding_rs reads UTF-16, but does not write it.
        if self.codec == UTF_16LE {
            Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
        } else if self.codec == UTF_16BE {
            Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
        } else {
            let (bytes, _, lacks_a_character) = self.codec.encode(&text);
            (!lacks_a_character).then(|| bytes.into())
        }
    }

    /// The standard name, such as `windows-1253`.
    pub fn name(self) -> &'static str {
        self.codec.name()
    }

    /// The name, if the encoding is from before Unicode, and so is only a guess.
    pub fn guessed_name(self) -> Option<&'static str> {
        (self.codec.output_encoding() != UTF_8).then(|| self.name())
    }
}

/// The bytes that `name` has in each encoding that can be guessed. A release may have stored a name
/// under another guess than today's, and then the two share one of these.
pub fn legacy_spellings(name: &str) -> impl Iterator<Item = Vec<u8>> {
    const LABELS: &str = "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 \
                          windows-874 latin2 latin4 cyrillic arabic greek hebrew iso-8859-13 \
                          koi8-u cp866 big5 gbk euc-jp euc-kr sjis";
    let labels = LABELS.split(' ').filter(|_| !name.is_ascii());
    let codecs = labels.filter_map(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    codecs.filter_map(|codec| Encoding { codec, has_byte_order_mark: false }.encode(name))
}
