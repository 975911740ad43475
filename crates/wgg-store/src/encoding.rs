//! Bytes to text and back, so that the same text gives the same bytes.

use crate::{Problem, Refusal};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A byte-order mark is not part of this: it stays in the text, and is read as padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    pub(crate) fn decode(bytes: &[u8]) -> Result<(Self, String), Problem> {
        let (encoding, text) = match utf16(bytes) {
            Some((encoding, codec)) => {
                let (text, damaged) = codec.decode_without_bom_handling(bytes);
                if let Some(at) = text.find('\u{fffd}').filter(|_| damaged) {
                    return Err(problem_after(
                        &text.as_bytes()[..at],
                        "this is not valid UTF-16 text",
                    ));
                }
                (encoding, text.into_owned())
            }
            None => eight_bit(bytes)?,
        };
        match text.find('\0') {
            Some(at) => Err(problem_after(
                &text.as_bytes()[..at],
                "this is not text: it has a NUL character",
            )),
            None => Ok((encoding, text)),
        }
    }

    pub(crate) fn encode(self, text: &str) -> Result<Vec<u8>, Refusal> {
        match self {
            Self::Utf8 => Ok(text.into()),
            Self::Utf16Le => Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Self::Windows1252 => match WINDOWS_1252.encode(text) {
                (bytes, _, false) => Ok(bytes.into_owned()),
                _ => Err(Refusal::CannotHold(
                    "it is in Windows-1252, which lacks one of those characters; save it as UTF-8 first".into(),
                )),
            },
        }
    }
}

/// Without a mark, UTF-16 shows by the zero byte in each digit and separator.
fn utf16(bytes: &[u8]) -> Option<(Encoding, &'static encoding_rs::Encoding)> {
    let (little, big) = (Some((Encoding::Utf16Le, UTF_16LE)), Some((Encoding::Utf16Be, UTF_16BE)));
    let start = &bytes[..bytes.len().min(4096)];
    let ascii = |zero: usize| {
        start
            .chunks_exact(2)
            .filter(|unit| unit[zero] == 0 && unit[1 - zero].is_ascii_graphic())
            .count()
    };
    match bytes {
        [0xff, 0xfe, ..] => little,
        [0xfe, 0xff, ..] => big,
        _ if ascii(0).max(ascii(1)) < 5 => None,
        _ if ascii(1) >= ascii(0) => little,
        _ => big,
    }
}

fn eight_bit(bytes: &[u8]) -> Result<(Encoding, String), Problem> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Problem::new(1, "this is a workbook or an archive, not text: save it as CSV"));
    }
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok((Encoding::Utf8, text.into())),
        // Reading UTF-8 as Windows-1252 would garble it without a word. A line that is whole
        // UTF-8 is the proof: two letters of Windows-1252 can look like it by chance.
        Err(error)
            if bytes.starts_with(b"\xef\xbb\xbf")
                || bytes.split(|b| b"\r\n".contains(b)).any(is_beyond_ascii) =>
        {
            let cause =
                "this line is not UTF-8, but the rest is: save the whole file in one encoding";
            Err(problem_after(&bytes[..error.valid_up_to()], cause))
        }
        Err(_) => Ok((
            Encoding::Windows1252,
            WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
        )),
    }
}

fn is_beyond_ascii(line: &[u8]) -> bool {
    !line.is_ascii() && std::str::from_utf8(line).is_ok()
}

fn problem_after(before: &[u8], cause: &str) -> Problem {
    Problem::new(1 + line_ends(before), cause)
}

/// Counts LF, CRLF and CR as one each.
pub(crate) fn line_ends(text: &[u8]) -> usize {
    let ends =
        |at: &usize| text[*at] == b'\n' || text[*at] == b'\r' && text.get(at + 1) != Some(&b'\n');
    (0..text.len()).filter(ends).count()
}
