//! `tabletop-web`: both games in a browser.

use tabletop_web::Server;

/// With glibc's, nearly a third of a busy server's time goes on allocating the pieces of pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    Server::new("tabletop-web")
        .version(env!("CARGO_PKG_VERSION"))
        .tagline("Two small games. Play the bots now, or invite friends, each on their own phone.")
        .game::<marble_pages::MarblePages>()
        .game::<wgg_pages::WggPages>()
        .run()
}
