//! The files that pages link to.

use crate::catalog::Catalog;
use std::hash::{DefaultHasher, Hash, Hasher};

const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";

const SHARED_STYLE: [&str; 3] = [
    include_str!("../assets/base.css"),
    include_str!("../assets/pages.css"),
    include_str!("../assets/table.css"),
];

macro_rules! script {
    ($name:literal) => {
        ($name, SCRIPT, include_str!(concat!("../assets/", $name)))
    };
}

/// Each file's name, media type and content.
static FILES: &[(&str, &str, &str)] = &[
    script!("app.js"),
    script!("dom.js"),
    script!("drafts.js"),
    script!("forms.js"),
    script!("live.js"),
    script!("morph.js"),
    script!("name.js"),
    script!("notes.js"),
    script!("overlays.js"),
    script!("page.js"),
    script!("pairs.js"),
    script!("replay.js"),
    script!("request.js"),
    script!("site.js"),
    script!("snapshots.js"),
    script!("socket.js"),
    script!("sortable.js"),
    script!("sound.js"),
    script!("storage.js"),
    ("idiomorph.esm.js", SCRIPT, include_str!("../assets/vendor/idiomorph.esm.js")),
    ("icon.svg", SVG, include_str!("../assets/icon.svg")),
    ("card-back.svg", SVG, include_str!("../assets/card-back.svg")),
    ("meander.svg", SVG, include_str!("../assets/meander.svg")),
];

pub struct Assets {
    style: String,
    /// Changes whenever any asset does.
    pub version: u64,
}

impl Assets {
    pub fn new(catalog: &Catalog) -> Self {
        let own_styles = catalog.games.iter().map(|game| game.style);
        let style: String = SHARED_STYLE.into_iter().chain(own_styles).collect();
        let mut hasher = DefaultHasher::new();
        (&style, FILES).hash(&mut hasher);
        Self { style, version: hasher.finish() }
    }

    /// The styles with their pictures inside them, for a page that is one file.
    pub fn whole_style(&self) -> String {
        let mut style = self.style.clone();
        for (name, _, picture) in FILES.iter().filter(|file| file.1 == SVG) {
            let escaped: String = picture.bytes().map(|byte| format!("%{byte:02x}")).collect();
            style = style.replace(&format!("\"{name}\""), &format!("\"data:{SVG},{escaped}\""));
        }
        style
    }

    /// A file's media type and content.
    pub fn get(&self, name: &str) -> Option<(&'static str, &str)> {
        if name == "style.css" {
            return Some((CSS, &self.style));
        }
        FILES.iter().find(|file| file.0 == name).map(|&(_, media, content)| (media, content))
    }
}
