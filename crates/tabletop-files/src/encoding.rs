//! Bytes to text and back, so that a file can be saved in the encoding that it was read in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{BufRead, BufReader, Read};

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

/// Text as UTF-8, with no byte-order mark. It is converted from UTF-16 if a mark says so, as Windows
/// PowerShell writes that. Nothing is guessed, and other bytes pass as they are.
pub fn unicode_text(bytes: impl Read) -> impl BufRead {
    BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

/// Reads a file that a person saved from a spreadsheet or an editor, and guesses its encoding.
pub fn decode(bytes: &[u8]) -> Decoded {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    decode_as(bytes, detector.guess(None, Utf8Detection::Allow))
}

/// Reads `bytes` in this encoding, unless a byte-order mark names another.
pub fn decode_as(bytes: &[u8], codec: Codec) -> Decoded {
    let (text, codec, is_damaged) = codec.decode(bytes);
    let has_byte_order_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    Decoded { text: text.into(), encoding: Encoding { codec, has_byte_order_mark }, is_damaged }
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

/// The encodings that can be guessed.
const LABELS: &str = "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 \
                      windows-874 latin2 latin4 cyrillic arabic greek hebrew iso-8859-13 \
                      koi8-u cp866 big5 gbk euc-jp euc-kr sjis";

/// The bytes that `name` has in each encoding. Two readings of one name share one of these.
pub fn spellings(name: &str) -> impl Iterator<Item = Vec<u8>> {
    let labels = LABELS.split(' ').filter(|_| !name.is_ascii());
    labels.filter_map(|label| {
        let (bytes, _, lacks_a_character) =
            encoding_rs::Encoding::for_label(label.as_bytes())?.encode(name);
        (!lacks_a_character).then(|| bytes.into())
    })
}
