//! Compiling Java, however its files are named and laid out.

use super::files::{extension_of, stem_of};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use tabletop_arena::BotCommand;

/// The folder in an entry's own that the league builds in.
const BUILD: &str = ".league";

/// What a source file declares.
#[derive(Default)]
pub(super) struct Outline {
    package: String,
    /// The type that the file must be named after.
    primary: Option<String>,
    /// The type that has `main`. It is empty if that is outside any.
    pub(super) main: Option<String>,
}

impl Outline {
    pub(super) fn of(source: &str) -> Self {
        let (mut outline, words) = (Self::default(), words(source));
        let (mut depth, mut is_public, mut inside) = (0, false, "");
        for at in 0..words.len() {
            match words[at..] {
                ["{", ..] => (depth, is_public) = (depth + 1, false),
                ["}", ..] => depth -= 1,
                ["void", "main", "(", ..] => _ = outline.main.get_or_insert(inside.into()),
                _ if depth > 0 => {}
                ["public", ..] => is_public = true,
                ["package", name, ..] => outline.package = name.into(),
                ["class" | "interface" | "enum" | "record", name, ..] => {
                    inside = name;
                    if is_public || outline.primary.is_none() {
                        outline.primary = Some(name.into());
                    }
                }
                _ => {}
            }
        }
        outline
    }

    /// Where the compiler looks for it.
    fn place(&self, file: &Path) -> PathBuf {
        let name =
            self.primary.clone().unwrap_or_else(|| stem_of(file)).replace('.', "_") + ".java";
        [BUILD, "src"].into_iter().chain(self.package.split('.')).chain([&*name]).collect()
    }
}

/// The names and signs, without comments and strings.
fn words(mut source: &str) -> Vec<&str> {
    let is_in_a_name = |c: char| c.is_alphanumeric() || "_$.".contains(c);
    let mut words = Vec::new();
    while let Some(first) = source.chars().next() {
        let skipped = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        if let Some((start, end)) = skipped.iter().find(|(start, _)| source.starts_with(start)) {
            let mut rest = source[start.len()..].chars();
            while !rest.as_str().starts_with(end)
                && let Some(c) = rest.next()
            {
                if c == '\\' && start == end {
                    rest.next();
                }
            }
            source = rest.as_str().strip_prefix(end).unwrap_or("");
        } else {
            let length = source.find(|c| !is_in_a_name(c)).unwrap_or(source.len());
            let (word, rest) = source.split_at(length.max(first.len_utf8()));
            words.extend((!first.is_whitespace()).then_some(word));
            source = rest;
        }
    }
    words
}

pub(super) fn is_runnable_jar(file: &Path) -> bool {
    let manifest = || -> io::Result<String> {
        let mut jar = zip::ZipArchive::new(File::open(file)?)?;
        io::read_to_string(jar.by_name("META-INF/MANIFEST.MF")?.take(1 << 20))
    };
    manifest().is_ok_and(|manifest| manifest.contains("Main-Class:"))
}

/// Lays the sources out in `folder` by package, in UTF-8. It gives the commands that compile `main`
/// there, with what that uses, and that run it.
pub(super) fn prepare(
    folder: &Path,
    main: &Path,
    files: &[PathBuf],
) -> io::Result<[BotCommand; 2]> {
    let lay_out = |file: &Path| -> io::Result<(Outline, String)> {
        // A link could lead to someone else's.
        let text =
            if file.is_symlink() { String::new() } else { super::files::read_text(file)?.text };
        let outline = Outline::of(&text);
        let place = outline.place(file);
        fs::create_dir_all(folder.join(&place).with_file_name(""))?;
        fs::write(folder.join(&place), text)?;
        Ok((outline, place.to_string_lossy().into()))
    };
    // What came under that name could be a link too.
    _ = fs::remove_dir_all(folder.join(BUILD));
    let with_extension =
        |extension| files.iter().filter(move |file| extension_of(file) == extension);
    // A file that cannot be read matters only if it is used, and then the compiler says so.
    with_extension("java").for_each(|file| _ = lay_out(file));
    let (outline, source) = lay_out(main)?;

    let (sources, classes) = (format!("{BUILD}/src"), format!("{BUILD}/classes"));
    let jars = with_extension("jar").map(|jar| jar.strip_prefix(folder).unwrap_or(jar));
    let class_path =
        std::env::join_paths([Path::new(&classes), Path::new(".")].into_iter().chain(jars));
    let class_path = class_path.map_err(io::Error::other)?.to_string_lossy().into_owned();
    let class =
        outline.main.filter(|class| !class.is_empty()).unwrap_or_else(|| stem_of(source.as_ref()));
    let class = format!("{}.{class}", outline.package);
    // With no annotation processors, none of the student's code runs in the compiler.
    let flags = [
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-nowarn",
        "-Xprefer:source",
        "-sourcepath",
        &sources,
        "-cp",
        &class_path,
        "-d",
        &classes,
        &source,
    ];
    Ok([
        BotCommand::new("javac", flags),
        BotCommand::new("java", ["-cp", &class_path, class.trim_start_matches('.')]),
    ])
}
