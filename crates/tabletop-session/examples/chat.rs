//! Marble Master as a chat between two people and two experts. Each line of input is a message,
//! such as `Anny: hint`. The game is kept in the file that is named, and goes on after a restart.

use marble_core::{MarbleMaster, SEATS};
use marble_text::MarbleNarrator;
use std::{env, fs, io};
use tabletop_session::{Chat, Seating, Session};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = env::args().nth(1).ok_or("name a file to keep the game in")?;
    let mut session = if fs::exists(&path)? {
        Session::restore(&fs::read_to_string(&path)?, marble_bots::roster())?
    } else {
        let seating = Seating::new(marble_bots::roster(), ["human", "human", "expert", "expert"])?;
        Session::new(MarbleMaster::default(), 42, seating)
    };
    let chat_with = |seat| Chat::<MarbleNarrator>::new(&session, seat);
    let mut chats = [chat_with(SEATS[0])?, chat_with(SEATS[1])?];
    let mut messages = io::stdin().lines();
    loop {
        session.run()?;
        fs::write(&path, session.save())?;
        for chat in &mut chats {
            chat.news(&session).iter().for_each(|news| println!("to {}: {news}", chat.name()));
        }
        let Some(message) = messages.next().transpose()? else { return Ok(()) };
        let (sender, line) = message.split_once(':').unwrap_or_default();
        match chats.iter_mut().find(|chat| chat.name().eq_ignore_ascii_case(sender)) {
            Some(chat) => println!("to {sender}: {}", chat.reply(&mut session, line)),
            None => println!("Begin each line with Anny: or Beth:"),
        }
    }
}
