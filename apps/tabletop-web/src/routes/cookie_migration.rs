//! Release 0.1.1 gave a browser a cookie for each of its seats, with that seat's token. None is
//! given now, but a browser that has one keeps its seat.

use crate::token::Token;
use cookie::Cookie;
use tabletop_pages::code::Code;

/// The table and the token, if this is such a cookie.
pub(super) fn seat_in(cookie: &Cookie) -> Option<(Code, Token)> {
    let code = Code::parse(cookie.name().strip_prefix("seat_")?)?;
    Some((code, Token::claimed(cookie.value())))
}
