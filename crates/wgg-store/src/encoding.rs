//! Bytes to text and back, so that a file is saved in the encoding that it was read in.

mod legacy;

use crate::error::{Problem, Refusal};
use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A byte-order mark is not part of this: it stays in the text, and is read as padding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    /// One from before Unicode. A file does not say which it is in, so this is a guess.
    Legacy(&'static encoding_rs::Encoding),
}

impl Encoding {
    pub(crate) fn decode(bytes: &[u8]) -> Result<(Self, String), Problem> {
        let encoding = Self::detect(bytes)?;
        let text = decode_strictly(encoding.codec(), bytes).map_err(|valid| {
            problem_after(valid.as_bytes(), &format!("this is not valid {} text", encoding.name()))
        })?;
        if let Some(at) = text.find('\0') {
            let cause = "this is not text: it has a NUL character";
            return Err(problem_after(&text.as_bytes()[..at], cause));
        }
        // Some rare Chinese and Japanese characters can be read but not written.
        if matches!(encoding, Self::Legacy(_)) && encoding.encode(&text).is_err() {
            let is_writable = |line: &&str| encoding.encode(line).is_ok();
            let lines = text.split_inclusive(['\r', '\n']);
            let at = lines.take_while(is_writable).map(str::len).sum();
            let cause = format!(
                "a character here could not be saved again in {}: save the file as UTF-8",
                encoding.name()
            );
            return Err(problem_after(&text.as_bytes()[..at], &cause));
        }
        Ok((encoding, text))
    }

    pub(crate) fn encode(self, text: &str) -> Result<Vec<u8>, Refusal> {
        match self {
            Self::Utf8 => Ok(text.into()),
            Self::Utf16Le => Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Self::Legacy(codec) => match codec.encode(text) {
                (bytes, _, false) => Ok(bytes.into_owned()),
                _ => Err(Refusal::CannotHold(format!(
                    "it is in {}, which lacks one of those characters; save it as UTF-8 first",
                    self.name().replace("windows", "Windows")
                ))),
            },
        }
    }

    /// The standard name, such as `windows-1253`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Utf16Le | Self::Utf16Be => "UTF-16",
            _ => self.codec().name(),
        }
    }

    /// What `text` would have been read as, had its file been taken for Windows-1252.
    pub(crate) fn misread_as_1252(self, text: &str) -> Option<String> {
        let Self::Legacy(codec) = self else { return None };
        Some(WINDOWS_1252.decode_without_bom_handling(&codec.encode(text).0).0.into_owned())
    }

    fn codec(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::Utf8 => UTF_8,
            Self::Utf16Le => UTF_16LE,
            Self::Utf16Be => UTF_16BE,
            Self::Legacy(codec) => codec,
        }
    }

    fn detect(bytes: &[u8]) -> Result<Self, Problem> {
        let mixture = |before: &[u8], what: &str| {
            let cause = format!("this line is {what}: save the whole file in one encoding");
            Err(problem_after(before, &cause))
        };
        if let Some(at) = find_appended_utf16(bytes) {
            return mixture(&bytes[..at], "UTF-16, but the rest is not");
        }
        if let Some(utf16) = detect_utf16(bytes) {
            let Some(at) = find_8_bit_powers(bytes) else { return Ok(utf16) };
            let before = utf16.codec().decode_without_bom_handling(&bytes[..at]).0;
            return mixture(before.as_bytes(), "not UTF-16, but the rest is");
        }
        let Err(error) = std::str::from_utf8(bytes) else { return Ok(Self::Utf8) };
        // Reading UTF-8 as anything else would garble it without a word. A line that is whole
        // UTF-8 is the proof: two letters of another encoding can look like it by chance.
        let is_utf8 = |line: &[u8]| !line.is_ascii() && std::str::from_utf8(line).is_ok();
        if bytes.starts_with(b"\xef\xbb\xbf") || bytes.split(|b| b"\r\n".contains(b)).any(is_utf8) {
            return mixture(&bytes[..error.valid_up_to()], "not UTF-8, but the rest is");
        }
        Ok(Self::Legacy(legacy::guess(bytes)))
    }
}

/// The text, or else as much of it as comes before the first invalid byte.
fn decode_strictly(codec: &'static encoding_rs::Encoding, bytes: &[u8]) -> Result<String, String> {
    let mut decoder = codec.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    match decoder.decode_to_string_without_replacement(bytes, &mut text, true).0 {
        DecoderResult::InputEmpty => Ok(text),
        _ => Err(text),
    }
}

/// Without a mark, UTF-16 shows by the zero byte in each digit and separator.
fn detect_utf16(bytes: &[u8]) -> Option<Encoding> {
    let start = &bytes[..bytes.len().min(4096)];
    let ascii = |zero: usize| {
        let is_ascii = |unit: &&[u8]| unit[zero] == 0 && unit[1 - zero].is_ascii_graphic();
        start.chunks_exact(2).filter(is_ascii).count()
    };
    match bytes {
        [0xff, 0xfe, ..] => Some(Encoding::Utf16Le),
        [0xfe, 0xff, ..] => Some(Encoding::Utf16Be),
        _ if ascii(0).max(ascii(1)) < 5 => None,
        _ if ascii(1) >= ascii(0) => Some(Encoding::Utf16Le),
        _ => Some(Encoding::Utf16Be),
    }
}

/// Where UTF-16 follows 8-bit cards or comments, as PowerShell's `>>` leaves it.
fn find_appended_utf16(bytes: &[u8]) -> Option<usize> {
    let at = bytes.iter().position(|&byte| byte == 0)?;
    let before = &bytes[..at];
    let is_8_bit = find_8_bit_powers(before).is_some()
        || before.starts_with(b"# ")
        || before.windows(5).any(|word| word.eq_ignore_ascii_case(b"water"));
    (is_8_bit && detect_utf16(&bytes[at..]).is_some()).then_some(at)
}

/// Where there are bytes such as `30|15|4`, which no real text in UTF-16 has.
fn find_8_bit_powers(bytes: &[u8]) -> Option<usize> {
    let is_separator = |byte: &u8| b"|,;\t".contains(byte);
    bytes.windows(7).position(|run| {
        run.iter().all(|byte| byte.is_ascii_digit() || *byte == b' ' || is_separator(byte))
            && run.iter().any(u8::is_ascii_digit)
            && run.iter().filter(|byte| is_separator(byte)).count() >= 2
    })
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
