//! Checking and collecting people's moves.

use super::MarbleMaster;
use crate::{Action, Decision, Illegal, Role, View};
use tabletop::{Game, Interactive, Seat};

impl Interactive for MarbleMaster {
    const HAS_SECRETS: bool = true;

    fn check(view: &View, action: Action) -> Result<(), Illegal> {
        view.check(action)
    }

    fn simultaneous_view(&self, seat: Seat) -> Option<View> {
        matches!(self.asked, Some(Decision::Place | Decision::Order)).then(|| {
            let view = self.view(seat);
            // The engine asks in seat order, so the seats before `due` have made their moves.
            let asked = view.role().and_then(Role::before_round).filter(|_| seat >= self.due);
            View { asked, ..view }
        })
    }
}
