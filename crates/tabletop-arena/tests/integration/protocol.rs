//! The protocol's types are `tabletop`'s, and programs written for 0.1.1 find all of them here.

use marble_core::{Action, MarbleMaster, Rules, SEATS};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use tabletop::{Game, Outcome, Random};
use tabletop_arena::protocol::{Decide, Message, Start, VERSION};

fn round_trip<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned>(value: T) -> T {
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<T>(&json).unwrap(), value.clone());
    value
}

#[test]
fn every_released_item_is_at_its_released_path() {
    let (seat, game) = (SEATS[2], MarbleMaster::default());
    let start = Message::<MarbleMaster>::start(seat, game.rules(), &mut Random::new(1));
    let Message::Start(start) = round_trip(start) else { panic!("it must be a start") };
    let Start { protocol, game: name, seat: told, bot_seed, rules, .. } = round_trip(start);
    assert_eq!((protocol, name, told), (VERSION, "marble".to_owned(), seat));
    assert_eq!((bot_seed, rules), (Random::new(1).word(), Rules::default()));

    let decide = Message::<MarbleMaster>::decide(&game.view(seat));
    let Message::Decide(decide) = round_trip(decide) else { panic!("it must be a question") };
    let Decide { view, legal, .. } = round_trip(decide);
    assert_eq!((view, legal), (game.view(seat), Vec::<Action>::new()));

    round_trip(Message::<MarbleMaster>::End(Outcome { winner: None }));
    let event = serde_json::from_str(r#"{"event":{"turn_began":{"seat":1}}}"#);
    assert!(matches!(event, Ok(Message::<MarbleMaster>::Event(_))), "{event:?}");
}
