//! The files that pages link to.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

#[derive(Hash)]
pub(crate) struct Asset {
    pub(crate) name: &'static str,
    pub(crate) media: &'static str,
    pub(crate) content: &'static str,
}

const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";

macro_rules! asset {
    ($name:literal, $media:expr, $($file:literal),+) => {
        Asset { name: $name, media: $media, content: concat!($(include_str!(concat!("../assets/", $file))),+) }
    };
}

pub(crate) static ASSETS: [Asset; 9] = [
    asset!("style.css", CSS, "base.css", "pages.css", "table.css", "marble.css", "wgg.css"),
    asset!("app.js", SCRIPT, "app.js"),
    asset!("morph.js", SCRIPT, "morph.js"),
    asset!("socket.js", SCRIPT, "socket.js"),
    asset!("sortable.js", SCRIPT, "sortable.js"),
    asset!("idiomorph.esm.js", SCRIPT, "vendor/idiomorph.esm.js"),
    asset!("icon.svg", SVG, "icon.svg"),
    asset!("card-back.svg", SVG, "card-back.svg"),
    asset!("meander.svg", SVG, "meander.svg"),
];

/// Changes whenever any asset does.
pub(crate) static VERSION: LazyLock<u64> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    ASSETS.hash(&mut hasher);
    hasher.finish()
});
