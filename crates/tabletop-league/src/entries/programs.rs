//! Telling which of some files is the program, and which others it uses.

use super::files::{extension_of, name_of, stem_of};
use super::java;
use crate::sandbox::runtimes::PYTHON;
use std::path::{Path, PathBuf};
use tabletop_arena::BotCommand;
use tabletop_files::read_up_to;

/// What a script that reads its input has in it.
const READING: [&str; 7] =
    ["stdin", "input(", "fileinput", "readline", "open(0", "readFileSync(0", "serve("];

/// The folders that build tools write to.
pub(super) const BUILT: [&str; 4] = ["target", "build", "dist", "out"];

/// The command that runs a file from its own folder.
pub(super) fn command_for(file: &Path) -> Result<BotCommand, String> {
    let name = file.file_name().and_then(|name| name.to_str()).ok_or("its name is not Unicode")?;
    let name = format!("./{name}");
    match &*extension_of(file) {
        _ if !file.is_file() => Err("it is not a regular file".into()),
        "py" => Ok(BotCommand::new(PYTHON, [name])),
        "js" | "mjs" => Ok(BotCommand::new("node", [name])),
        "java" => Ok(BotCommand::new("java", [name])),
        "jar" => Ok(BotCommand::new("java", ["-jar", &name])),
        _ if is_executable(file) => Ok(BotCommand::new(&name, [""; 0])),
        _ => Err("it is not a .py, .js, .java or .jar file, nor an executable program".into()),
    }
}

/// Its first bytes say so. Its mode does not, as archives and USB sticks do not keep that.
fn is_executable(file: &Path) -> bool {
    let extension = extension_of(file);
    if cfg!(windows) {
        return ["exe", "bat", "cmd"].contains(&&*extension);
    }
    let start = read_up_to(file, 3).unwrap_or_default();
    let is_binary = matches!(&start[..], b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe");
    let is_script = start.starts_with(b"#!")
        || start == b"\xef\xbb\xbf#" && !["txt", "md", "csv", "dat"].contains(&&*extension);
    is_script || is_binary && !["class", "o", "so", "dylib"].contains(&&*extension)
}

/// Whether it could be a bot by itself, and is not only a part of one.
pub(super) fn stands_alone(file: &Path) -> bool {
    let text = text_of(file);
    match &*extension_of(file) {
        "java" => java::Outline::of(&text).main.is_some(),
        "jar" => java::is_runnable_jar(file),
        "py" | "js" | "mjs" => READING.iter().any(|sign| text.contains(sign)),
        _ => command_for(file).is_ok(),
    }
}

/// Whether it only builds or tests the program.
pub(super) fn is_a_tool(file: &Path) -> bool {
    let stem = stem_of(file).to_lowercase();
    ["mvnw", "gradlew", "gradle-wrapper", "setup", "build", "conftest", "__init__"]
        .contains(&&*stem)
        || ["test", "tests"].iter().any(|word| stem.starts_with(word) || stem.ends_with(word))
}

/// The program among `files`, or else those that it might be. Each sign is heeded unless no file has it.
pub(super) fn choose(
    folder: &Path,
    files: &[PathBuf],
    usual_name: &str,
) -> Result<PathBuf, Vec<PathBuf>> {
    let inner = |file: &Path| file.strip_prefix(folder).unwrap_or(file).to_owned();
    let mut left: Vec<_> = files.iter().filter(|file| command_for(file).is_ok()).cloned().collect();
    let narrow = |left: &mut Vec<PathBuf>, has_sign: &dyn Fn(&Path) -> bool| {
        let with_sign: Vec<_> = left.iter().filter(|file| has_sign(file)).cloned().collect();
        if !with_sign.is_empty() {
            *left = with_sign;
        }
    };
    narrow(&mut left, &|file| !is_a_tool(file));
    narrow(&mut left, &|file| {
        !["java", "jar"].contains(&&*extension_of(file)) || stands_alone(file)
    });
    let imports: String = left.iter().map(|file| import_lines(file)).collect();
    narrow(&mut left, &|file| {
        !has_word(&imports, &stem_of(file)) || text_of(file).contains("__main__")
    });
    narrow(&mut left, &|file| {
        !BUILT.iter().any(|built| inner(file).iter().any(|folder| folder == *built))
    });
    let shallowest = left.iter().map(|file| file.iter().count()).min();
    narrow(&mut left, &|file| Some(file.iter().count()) == shallowest);
    narrow(&mut left, &|file| {
        ["main", "__main__", "bot", &usual_name.to_lowercase()]
            .contains(&&*stem_of(file).to_lowercase())
    });
    narrow(&mut left, &stands_alone);
    <[_; 1]>::try_from(left).map(|[program]| program)
}

/// `first`, and those of the `others` that it names or that those name in turn.
pub(crate) fn with_those_named(first: Vec<PathBuf>, mut others: Vec<PathBuf>) -> Vec<PathBuf> {
    let (mut found, mut read) = (first, 0);
    while let Some(file) = found.get(read) {
        let (text, imports) = (text_of(file), import_lines(file));
        let is_named = |other: &mut PathBuf| match &*extension_of(other) {
            "java" => extension_of(&found[read]) == "java" && has_word(&text, &stem_of(other)),
            "py" | "js" | "mjs" if has_word(&imports, &stem_of(other)) => true,
            _ => has_word(&text, &name_of(other)),
        };
        let named: Vec<_> = others.extract_if(.., is_named).collect();
        found.extend(named);
        read += 1;
    }
    found
}

/// Whether a file of this name would hide one of Python's own modules.
pub(super) fn hides_a_module(file: &Path) -> bool {
    let finds = "import importlib.util as u, sys; sys.exit(not u.find_spec(sys.argv[1]))";
    let mut python = std::process::Command::new(PYTHON);
    extension_of(file) == "py"
        && python
            .args(["-I", "-c", finds, &stem_of(file)])
            .output()
            .is_ok_and(|ran| ran.status.success())
}

fn text_of(file: &Path) -> String {
    super::files::read_text(file).map(|decoded| decoded.text).unwrap_or_default()
}

fn import_lines(file: &Path) -> String {
    let text = if extension_of(file) == "java" { String::new() } else { text_of(file) };
    let imports = |line: &&str| {
        line.contains("require(")
            || ["import ", "from "].iter().any(|word| line.trim_start().starts_with(word))
    };
    text.lines().filter(imports).flat_map(|line| [line, "\n"]).collect()
}

fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_letter) && !text[at + word.len()..].starts_with(is_letter)
    })
}
