//! Lines from standard input, read so that no wait outlasts a signal.

use crate::signals::Signals;
use crate::terminal::{self, Modes};
use rustyline::{Config, DefaultEditor, error::ReadlineError};
use std::io::{self, BufRead, ErrorKind, Read};
use tabletop_arena::IoThread;

/// Only this many bytes of a line are kept, and one more to show that it was longer.
pub(super) const LONGEST_ANSWER: usize = 1_000;
/// Past this, the input is some stream that will never hold an answer.
const LONGEST_LINE: u64 = 256 << 20;

#[derive(Debug)]
pub(super) enum Line {
    Text(Vec<u8>),
    Endless,
    /// Input has ended, the terminal has gone, or a signal has come.
    None,
}

/// The editor keeps keys that were typed ahead, so it lasts from line to line. It is given no
/// history, as that would show one person's secret answers to the next.
#[derive(Debug)]
pub(super) struct Input(IoThread<Option<DefaultEditor>>);

impl Input {
    pub(super) fn new() -> io::Result<Self> {
        IoThread::new(None).map(Self)
    }

    /// Reads a line as the system delivers it.
    pub(super) fn read(&self, signals: &Signals) -> Line {
        let read = self.0.run(|_| read_line(), || signals.is_raised());
        read.and_then(Result::ok).unwrap_or(Line::None)
    }

    /// Shows `prompt`, and reads a line that the person can edit with the arrow keys.
    pub(super) fn edit(&self, prompt: String, signals: &Signals) -> Line {
        if let Ok(mut modes) = signals.modes_to_restore.lock() {
            *modes = Modes::current();
        }
        let line = self.0.run(move |editor| edit_line(editor, &prompt), || signals.is_raised());
        signals.restore_terminal();
        line.unwrap_or(Line::None)
    }

    /// Drops what has been typed and not yet read. Says whether a line was waiting.
    pub(super) fn discard(&self) -> bool {
        self.0.run(|editor| *editor = None, || true);
        terminal::discard_typed()
    }
}

fn read_line() -> io::Result<Line> {
    let (mut input, mut line) = (io::stdin().lock().take(LONGEST_LINE), Vec::new());
    (&mut input).take(LONGEST_ANSWER as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > LONGEST_ANSWER && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(match input.limit() {
        0 => Line::Endless,
        LONGEST_LINE => Line::None,
        _ => Line::Text(line),
    })
}

fn edit_line(editor: &mut Option<DefaultEditor>, prompt: &str) -> Line {
    if editor.is_none() {
        // Without bracketed paste, several pasted lines are several answers.
        *editor = DefaultEditor::with_config(Config::builder().bracketed_paste(false).build()).ok();
    }
    match editor.as_mut().map(|editor| editor.readline(prompt)) {
        Some(Ok(line)) => Line::Text(line.into_bytes()),
        Some(Err(ReadlineError::Io(error))) if error.kind() == ErrorKind::InvalidData => {
            Line::Text(vec![0xff])
        }
        Some(Err(ReadlineError::Interrupted)) => {
            crate::signals::system::interrupt();
            // The signal may be handled on another thread, and must be seen before input ends.
            std::thread::sleep(std::time::Duration::from_millis(100));
            Line::None
        }
        _ => Line::None,
    }
}
