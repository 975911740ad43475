//! Saves a game in the middle of a round. The restored one rolls the same dice.

use wgg_core::{RandomBot, Table, WarOfGods};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut table, bots) = (Table::new(WarOfGods::default(), 42), &mut [RandomBot; 2]);
    for _ in 0..3 {
        table.step(bots)?;
    }

    let saved = serde_json::to_string(&table)?;
    let mut restored: Table<WarOfGods> = serde_json::from_str(&saved)?;

    assert_eq!(restored.play(bots)?, table.play(bots)?);
    assert_eq!(restored.game().deck(), table.game().deck());
    println!("{} bytes saved; both games ended as {:?}", saved.len(), table.turn());
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
