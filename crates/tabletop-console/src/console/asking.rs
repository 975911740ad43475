//! Questions and answers.

use super::{Console, Halt};
use std::io::{self, BufRead, IsTerminal, Read, Stdin};
use tabletop::text::excerpt;

const LONGEST_ANSWER: usize = 1_000;
/// Past these, the input is some stream that will never hold an answer.
const LONGEST_LINE: u64 = 256 << 20;
const MOST_TRIES: u32 = 10_000;

/// A question for a person.
#[derive(Clone, Debug)]
pub struct Prompt {
    /// Printed before each answer, with no line end.
    pub question: String,
    /// What `help` prints.
    pub help: String,
}

impl Console {
    /// Asks until `read` accepts an answer, which it gets trimmed. Its refusals are printed.
    pub fn ask<T>(
        &self,
        prompt: &Prompt,
        mut read: impl FnMut(&str) -> Result<T, String>,
    ) -> Result<T, Halt> {
        for _ in 0..MOST_TRIES {
            self.print(&prompt.question);
            let line = self.read_line()?;
            let reply = match std::str::from_utf8(&line)
                .map(|line| line.trim_start_matches('\u{feff}').trim())
            {
                _ if line.len() > LONGEST_ANSWER => "That answer is too long.".into(),
                Err(_) => "That answer is not UTF-8 text.".into(),
                Ok(answer) if answer.eq_ignore_ascii_case("quit") => return Err(Halt),
                Ok(answer) if answer.eq_ignore_ascii_case("help") => prompt.help.clone(),
                Ok(answer) => match read(answer) {
                    Ok(value) => return Ok(value),
                    Err(reply) => reply,
                },
            };
            self.print(&(reply + "\n"));
        }
        Err(self.fail("10,000 lines in a row did not answer the question".into()))
    }

    /// Waits for Enter.
    pub(crate) fn wait(&self, question: String) -> Result<(), Halt> {
        self.ask(
            &Prompt { question, help: "Press Enter to go on, or type quit to leave.".into() },
            |_| Ok(()),
        )
    }

    fn read_line(&self) -> Result<Vec<u8>, Halt> {
        self.flush();
        self.check()?;
        let read = |input: &mut Stdin| {
            let (mut input, mut line) = (input.lock().take(LONGEST_LINE), Vec::new());
            (&mut input).take(LONGEST_ANSWER as u64 + 1).read_until(b'\n', &mut line)?;
            if line.len() > LONGEST_ANSWER && !line.ends_with(b"\n") {
                input.skip_until(b'\n')?;
            }
            io::Result::Ok((line, input.limit() == 0))
        };
        match self.input.run(read, || self.signals.status().is_some()) {
            Some(Ok((_, true))) => Err(self.fail("the input has a line that does not end".into())),
            Some(Ok((line, _))) if !line.is_empty() => {
                if !io::stdin().is_terminal() {
                    self.print_unwrapped(
                        &(excerpt(String::from_utf8_lossy(&line).trim(), 80) + "\n"),
                    );
                }
                Ok(line)
            }
            // A read fails when the terminal has gone, which is the end of input too.
            _ => {
                self.print("\n");
                Err(Halt)
            }
        }
    }
}
