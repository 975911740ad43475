//! The keyboard's side of a terminal. Only Unix lets safe code control it.

#[cfg(not(unix))]
pub(crate) use other::{Modes, discard_typed};
#[cfg(unix)]
pub(crate) use unix::{Modes, discard_typed};

#[cfg(unix)]
mod unix {
    use rustix::termios::{self, OptionalActions, QueueSelector, Termios};
    use std::io::stdin;

    /// The terminal's settings, such as whether it echoes. The line editor changes them.
    #[derive(Debug)]
    pub(crate) struct Modes(Termios);

    impl Modes {
        pub(crate) fn current() -> Option<Self> {
            termios::tcgetattr(stdin()).ok().map(Self)
        }

        pub(crate) fn restore(&self) {
            _ = termios::tcsetattr(stdin(), OptionalActions::Now, &self.0);
        }
    }

    /// Drops what has been typed and not yet read. Says whether that held a whole line.
    pub(crate) fn discard_typed() -> bool {
        let waiting = rustix::io::ioctl_fionread(stdin()).unwrap_or(0);
        termios::tcflush(stdin(), QueueSelector::IFlush).is_ok() && waiting > 0
    }
}

#[cfg(not(unix))]
mod other {
    #[derive(Debug)]
    pub(crate) struct Modes;

    impl Modes {
        pub(crate) fn current() -> Option<Self> {
            None
        }

        pub(crate) fn restore(&self) {}
    }

    pub(crate) fn discard_typed() -> bool {
        false
    }
}
