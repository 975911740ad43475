//! Mia in a browser.

struct Pages;

impl tabletop_web::WebGame for Pages {
    type Narrator = example_game::MiaNarrator;
    const BLURB: &'static str = "Five players, two dice under a cup, and a lie when you need one.";
}

fn main() -> std::process::ExitCode {
    tabletop_web::Server::new("example-game-web").game::<Pages>().run()
}
