// The table that the examples in `view.rs` include. The docs of `View` describe it.
{
    use marble_core::{MarbleMaster, Role, Rules, Table, Turn};

    let game = MarbleMaster::after_rounds(Rules::default(), 0, [20; 4], Role::ALL).unwrap();
    let mut table = Table::new(game, 42);
    for action in ["place 0 1 2 3 4 5 6", "order 3 1 0 2", "target 0 2", "pick 6", "swap 4 5"] {
        let Turn::Seat(seat) = table.turn() else { unreachable!() };
        table.act(seat, action.parse().unwrap()).unwrap();
    }
    table
}
