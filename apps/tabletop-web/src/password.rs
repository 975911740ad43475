//! The password that making a table needs, if the host has set one.

use crate::account::Account;
use crate::{limits::PASSWORD_BYTES, token::Token};
use anyhow::ensure;
use std::{io::Read, path::Path};
use tabletop_pages::error::{Result, forbidden, too_many};

pub(crate) struct Password {
    /// The database's own secret, without which nobody can try guesses as cookies.
    salt: String,
    /// What a browser keeps once it has given the password.
    pub(crate) pass: Token,
}

impl Password {
    pub(crate) fn read(path: &Path, salt: String) -> anyhow::Result<Self> {
        let file = tabletop_files::read_up_to(path, PASSWORD_BYTES)?;
        let mut text = String::new();
        tabletop_files::unicode_text(&file[..]).read_to_string(&mut text)?;
        let is_one_line = file.len() <= PASSWORD_BYTES && text.trim().lines().count() == 1;
        ensure!(is_one_line, "it must hold the password as one line, of at most 1 KiB");
        Ok(Self { pass: Token::claimed(&text).derive(&salt), salt })
    }

    /// Hashes are compared, so that the time taken tells nothing.
    pub(crate) fn accepts(&self, pass: &Token) -> bool {
        pass.hash() == self.pass.hash()
    }

    pub(crate) fn check(&self, typed: &str, account: &Account) -> Result<()> {
        let refuse = |why| Err(forbidden(why).at("password"));
        if typed.is_empty() {
            refuse("making a table here needs the host's password")
        } else if !account.wrong_passwords.has_one() {
            Err(too_many("too many wrong passwords came from your address; wait a minute"))
        } else if self.accepts(&Token::claimed(typed).derive(&self.salt)) {
            Ok(())
        } else {
            account.wrong_passwords.spend(1.0);
            refuse("that is not the password")
        }
    }
}
