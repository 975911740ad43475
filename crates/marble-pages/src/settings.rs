//! The settings in the form that makes a table.

use marble_core::{Rules, RulesBuilder, RulesError};
use maud::{Markup, html};
use serde_json::Value;
use tabletop_pages::error::{Result, invalid};
use tabletop_text::join;

pub(super) fn fields() -> Markup {
    let usual = Rules::default();
    html! {
        label.field { span { "Marbles to win" } input inputmode="numeric" name="rules.goal" placeholder=(usual.goal()); }
        label.field { span { "Marbles at the start" } input inputmode="numeric" name="rules.start" placeholder=(usual.start()); }
        label.field {
            span { "The seven multipliers" }
            input name="rules.multipliers" placeholder=(join(usual.multipliers(), ", "));
        }
        label.field {
            span { "Rounds before a draw" }
            input inputmode="numeric" name="rules.max_rounds" placeholder=(usual.max_rounds());
        }
    }
}

/// Gives the engine one more setting at a time, so that a refusal is known to be that one's. What
/// is no number of the right kind becomes one that is too large, so that the engine gives its range.
pub(super) fn check(rules: &Value) -> Result<()> {
    let usual = Rules::default();
    let count = |value: &Value, usual| match value {
        Value::Null => usual,
        _ => value.as_u64().and_then(|number| number.try_into().ok()).unwrap_or(u32::MAX),
    };
    let mut builder = Rules::builder().start(0);
    if !rules["multipliers"].is_null() {
        let seven =
            rules["multipliers"].as_array().filter(|list| list.len() == 7).ok_or_else(|| {
                let example = join(usual.multipliers(), ", ");
                invalid(format!("give seven numbers, such as {example}")).at("rules.multipliers")
            })?;
        let card = |at: usize| seven[at].as_i64().and_then(|number| number.try_into().ok());
        builder = builder.multipliers(std::array::from_fn(|at| card(at).unwrap_or(i16::MAX)));
        try_rules(builder, "multipliers", "each multiplier", "")?;
    }
    builder = builder.goal(count(&rules["goal"], usual.goal()));
    try_rules(builder, "goal", "the marbles to win", "")?;
    let why = match rules["start"] {
        Value::Null => format!(". Left blank it is {}, which is not below the goal", usual.start()),
        _ => ", which is below the goal".into(),
    };
    try_rules(builder.start(count(&rules["start"], usual.start())), "start", "the start", &why)
}

fn try_rules(builder: RulesBuilder, key: &str, what: &str, why: &str) -> Result<()> {
    let refusal = match builder.build() {
        Ok(_) => return Ok(()),
        Err(RulesError::OutOfRange { range, .. }) => {
            format!("{what} must be a whole number from {} to {}{why}", range.start(), range.end())
        }
        Err(other) => other.to_string(),
    };
    Err(invalid(refusal).at(&format!("rules.{key}")))
}
