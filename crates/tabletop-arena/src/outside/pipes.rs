//! A bot's standard streams. Each has a thread, so that a bot can never block its caller.

use crate::io_thread::IoThread;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::{thread, time::Duration};

const MAX_ANSWER_BYTES: usize = 64 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A bot's standard input.
#[derive(Debug)]
pub(super) struct Input {
    writer: Option<IoThread<PipeWriter>>,
    /// A copy of the bot's end, which tells how much the bot has yet to read.
    reader: PipeReader,
    sent: u64,
    written: Arc<AtomicU64>,
}

impl Input {
    /// The input, and the end to give to the bot.
    pub(super) fn new() -> io::Result<(Self, PipeReader)> {
        let (reader, writer) = io::pipe()?;
        let (for_bot, writer) = (reader.try_clone()?, Some(IoThread::new(writer)?));
        Ok((Self { writer, reader, sent: 0, written: Arc::default() }, for_bot))
    }

    pub(super) fn send(&mut self, lines: Vec<u8>) {
        let Some(writer) = &self.writer else { return };
        self.sent += lines.len() as u64;
        let (sent, written) = (self.sent, Arc::clone(&self.written));
        writer.queue(move |pipe| {
            // A bot that has gone is noticed by its output and its exit status.
            _ = pipe.write_all(&lines);
            written.store(sent, SeqCst);
        });
    }

    /// Closes the pipe once all that was sent is written.
    pub(super) fn close(&mut self) {
        self.writer = None;
    }

    /// How many bytes have been sent in all.
    pub(super) fn sent(&self) -> u64 {
        self.sent
    }

    /// Whether all that was sent has gone into the pipe.
    pub(super) fn is_written(&self) -> bool {
        self.written.load(SeqCst) == self.sent
    }

    /// How many bytes the bot has read. It is `None` where the system does not tell, and during a
    /// write, since the bot can read bytes before they are counted as written.
    pub(super) fn read(&self) -> Option<u64> {
        if !self.is_written() {
            return None;
        }
        Some(self.sent.saturating_sub(bytes_waiting(&self.reader)?))
    }

    /// Whether the bot has read all that was sent, as far as is known.
    pub(super) fn is_drained(&self) -> bool {
        // In the other order, a write between the two looks would pass for a read.
        let is_written = self.is_written();
        bytes_waiting(&self.reader).is_none_or(|waiting| is_written && waiting == 0)
    }
}

#[cfg(unix)]
fn bytes_waiting(pipe: &PipeReader) -> Option<u64> {
    rustix::io::ioctl_fionread(pipe).ok()
}

#[cfg(not(unix))]
fn bytes_waiting(_: &PipeReader) -> Option<u64> {
    None
}

/// A bot's standard output.
#[derive(Debug)]
pub(super) struct Output {
    /// The mutex only makes this `Sync`.
    chunks: Mutex<Receiver<Vec<u8>>>,
    /// What has come since the last line was taken.
    received: Vec<u8>,
    /// More than this at once is a flood.
    pub(super) most_bytes: usize,
    closed: bool,
}

impl Output {
    /// The output, and the end to give to the bot.
    pub(super) fn new() -> io::Result<(Self, PipeWriter)> {
        let (sender, chunks) = mpsc::sync_channel(4);
        let for_bot = read_on_thread(move |chunk| sender.send(chunk.to_vec()).is_ok())?;
        Ok((
            Self {
                chunks: Mutex::new(chunks),
                received: Vec::new(),
                most_bytes: MAX_ANSWER_BYTES,
                closed: false,
            },
            for_bot,
        ))
    }

    /// Takes in all that is waiting, or the first that comes within `pause`.
    pub(super) fn receive(&mut self, mut pause: Duration) {
        let chunks = self.chunks.get_mut().unwrap_or_else(PoisonError::into_inner);
        while !self.closed && self.received.len() <= self.most_bytes {
            match chunks.recv_timeout(std::mem::take(&mut pause)) {
                Ok(chunk) => self.received.extend(chunk),
                Err(RecvTimeoutError::Timeout) => return,
                Err(RecvTimeoutError::Disconnected) => {
                    self.closed = true;
                    return;
                }
            }
        }
        thread::sleep(pause);
    }

    /// What has come, from the first byte that is not white space or a byte-order mark.
    pub(super) fn text(&self) -> &[u8] {
        let mut text = self.received.trim_ascii_start();
        while let Some(rest) = text.strip_prefix(BYTE_ORDER_MARK) {
            text = rest.trim_ascii_start();
        }
        if BYTE_ORDER_MARK.starts_with(text) { &[] } else { text }
    }

    pub(super) fn has_text(&self) -> bool {
        !self.text().is_empty()
    }

    pub(super) fn has_line(&self) -> bool {
        self.text().contains(&b'\n')
    }

    /// Removes and returns the first line that is not blank, if it is complete.
    pub(super) fn take_line(&mut self) -> Option<Vec<u8>> {
        let text = self.text();
        let (line, rest) = text.split_at(text.iter().position(|&byte| byte == b'\n')? + 1);
        let line = line.to_vec();
        self.received = rest.to_vec();
        Some(line)
    }

    pub(super) fn is_flooded(&self) -> bool {
        self.received.len() > self.most_bytes
    }

    /// Whether nothing more will be taken in.
    pub(super) fn is_over(&self) -> bool {
        self.closed || self.is_flooded()
    }
}

type NoteHandler = dyn FnMut(&[u8]) + Send;

/// Takes what a bot writes to standard error, on another thread and in pieces of any size.
pub struct Notes(Arc<Mutex<NoteHandler>>);

impl Notes {
    pub fn new(handle: impl FnMut(&[u8]) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(handle)))
    }

    /// A pipe to the handler, and the end to give to the bot.
    pub(super) fn connect(&self) -> io::Result<(NotesPipe, PipeWriter)> {
        let (handler, (open, closed)) = (Arc::clone(&self.0), mpsc::channel());
        let for_bot = read_on_thread(move |chunk| {
            let _kept_until_the_end = &open;
            handler.lock().is_ok_and(|mut handle| {
                handle(chunk);
                true
            })
        })?;
        Ok((NotesPipe(Mutex::new(closed)), for_bot))
    }
}

/// Dropping it waits a moment for the last notes, which often say why a bot crashed.
#[derive(Debug)]
pub(super) struct NotesPipe(Mutex<Receiver<()>>);

impl Drop for NotesPipe {
    fn drop(&mut self) {
        _ = self.0.get_mut().map(|closed| closed.recv_timeout(Duration::from_millis(250)));
    }
}

/// A pipe whose bytes go to `take`, until it closes or `take` returns false.
fn read_on_thread(mut take: impl FnMut(&[u8]) -> bool + Send + 'static) -> io::Result<PipeWriter> {
    let (mut reader, writer) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 8192];
        loop {
            match reader.read(&mut buffer) {
                Ok(count) if count > 0 && take(&buffer[..count]) => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })?;
    Ok(writer)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn what_a_bot_has_read_is_unknown_during_a_write_and_exact_after_it() {
        // More than a pipe holds, so the write cannot end until most of it is read.
        const SENT: usize = 4 << 20;
        let (mut input, mut bot) = Input::new().unwrap();
        input.send(vec![b'\n'; SENT]);
        bot.read_exact(&mut [0; 100]).unwrap();
        assert_eq!((input.read(), input.is_drained()), (None, false));

        bot.read_exact(&mut vec![0; SENT - 101]).unwrap();
        input.writer.as_ref().unwrap().run(|_| (), || false);
        assert_eq!((input.read(), input.is_drained()), (Some(SENT as u64 - 1), false));
        bot.read_exact(&mut [0]).unwrap();
        assert_eq!((input.read(), input.is_drained()), (Some(SENT as u64), true));
    }
}
