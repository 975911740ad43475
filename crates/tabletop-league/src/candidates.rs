//! The programs that a hand-in has, in the order in which they are tried, and the ways to start each.

mod java;

use crate::failure::{Failure, FaultKind};
use crate::files::{extension_of, files_under, name_of, read_text, stem_of};
use crate::program::Program;
use crate::{hand_in::HandIn, machine::Machine, sandbox::runtimes::PYTHON};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use tabletop_arena::BotCommand;
use tabletop_files::read_up_to;
use tabletop_text::join;

pub(crate) const COMMAND_FILE: &str = "command.txt";

/// The folders that build tools write to.
pub(crate) const BUILT: [&str; 4] = ["target", "build", "dist", "out"];

/// These would fetch and run whatever a project tells them to.
const BUILD_TOOLS: [&str; 5] = ["mvnw", "gradlew", "gradle-wrapper", "maven-wrapper", "setup"];
const MOST_CANDIDATES: usize = 30;

/// One program, with each way to start it from the likeliest.
pub(crate) type Candidate = Vec<Program>;

/// The words that come before a file to run it, if it is a program. `name` is what it is called.
pub(crate) fn interpreter(name: &str, file: &Path) -> Option<&'static str> {
    let (extension, start) = (extension_of(name), || read_up_to(file, 3).unwrap_or_default());
    match &*extension {
        "py" => Some(PYTHON),
        "js" | "mjs" | "cjs" => Some("node"),
        "java" => Some("java"),
        "jar" => Some("java -jar"),
        "exe" | "bat" | "cmd" if cfg!(windows) => Some(""),
        "class" | "o" | "so" | "dylib" | "txt" | "md" | "csv" | "dat" => None,
        _ if cfg!(windows) => None,
        // Its mode does not tell, as archives and USB sticks do not keep that.
        _ => matches!(
            start()[..],
            [b'#', b'!', ..]
                | [0xef, 0xbb, 0xbf, b'#']
                | [0x7f, b'E', b'L', b'F']
                | [0xcf, 0xfa, 0xed, 0xfe]
                | [0xca, 0xfe, 0xba, 0xbe]
        )
        .then_some(""),
    }
}

/// The files that may be programs or hold a command, in the manual's order.
pub(crate) fn program_files(hand_in: &HandIn) -> Vec<PathBuf> {
    let tree = hand_in.tree();
    let own_name =
        hand_in.parts.first().map(|part| stem_of(part).to_lowercase()).unwrap_or_default();
    let mut files = files_under(&tree);
    files.retain(|file| {
        let is_a_program = is_a_command(file) || interpreter(&name_of(file), file).is_some();
        is_a_program
            && (hand_in.only_program.is_some()
                || !BUILD_TOOLS.contains(&&*stem_of(file).to_lowercase()))
    });
    files.sort_by_cached_key(|file| {
        let (inner, stem) =
            (file.strip_prefix(&tree).unwrap_or(file), stem_of(file).to_lowercase());
        (
            HandIn::archives_round(inner),
            !is_a_command(file),
            ["test", "tests", "build"]
                .iter()
                .any(|word| stem.starts_with(word) || stem.ends_with(word)),
            inner.iter().any(|folder| BUILT.iter().any(|built| folder == *built)),
            inner.iter().count(),
            !["main", "__main__", "bot", &own_name].contains(&&*stem),
            stem.len(),
        )
    });
    // Two copies of a file in one folder are one program.
    let mut seen = BTreeSet::new();
    files.retain(|file| {
        seen.insert((file.with_file_name(extension_of(file)), crate::fingerprint::of_file(file)))
    });
    files
}

/// There is at least one. `None` if the league is stopping.
pub(crate) fn candidates(
    hand_in: &HandIn,
    machine: &Machine,
) -> Option<Result<Vec<Candidate>, Failure>> {
    let refused = |why: &str| {
        Some(Err(Failure::new(FaultKind::Mistake, format!("could not be run, as {why}"))))
    };
    if let Some(why) = &hand_in.problem {
        return refused(why);
    }
    let mut files = program_files(hand_in);
    let sources = Vec::from_iter(files.iter().filter(|file| extension_of(file) == "java").cloned());
    files.retain(|file| {
        hand_in.only_program.as_ref().is_none_or(|only| *file == hand_in.tree().join(only))
    });
    if let Some(file) = files.first().filter(|file| is_a_command(file)) {
        return match read_command(file) {
            Ok(command) => {
                Some(Ok(vec![vec![Program::copied(hand_in, file, command, file.parent()?)]]))
            }
            Err(why) => refused(&format!("its {COMMAND_FILE}: {why}")),
        };
    }
    let mut compiled = if sources.is_empty() {
        Default::default()
    } else {
        java::compile(hand_in, &sources, machine)?
    };
    let ways = |file: &PathBuf| compiled.remove(file).or_else(|| ways_to_start(hand_in, file));
    let candidates = Vec::from_iter(files.iter().filter_map(ways).take(MOST_CANDIDATES));
    let all = files_under(&hand_in.tree());
    let listed = join(
        all.iter()
            .take(8)
            .map(|file| hand_in.shown(file))
            .chain((all.len() > 8).then(|| "and more".into())),
        ", ",
    );
    match &hand_in.unopened {
        _ if !candidates.is_empty() => Some(Ok(candidates)),
        Some(why) => refused(why),
        None if all.is_empty() => refused("it has no files"),
        None if !sources.is_empty() => {
            refused(&format!("none of its Java has a main method: {listed}"))
        }
        None => refused(&format!("it has no program and no {COMMAND_FILE}, but only {listed}")),
    }
}

/// Editors differ over the folder that they start a script in, and a module of a package needs `-m`.
fn ways_to_start(hand_in: &HandIn, file: &Path) -> Option<Candidate> {
    let words = interpreter(&name_of(file), file).filter(|&words| words != "java")?;
    let (tree, mut ways) = (hand_in.tree(), Vec::new());
    for folder in file.ancestors().skip(1).take(4).take_while(|folder| folder.starts_with(&tree)) {
        let path = file.strip_prefix(folder).ok()?;
        ways.push(Program::copied(hand_in, file, command(words, path), folder));
        let module = join(path.with_extension("").iter().map(|name| name.to_string_lossy()), ".");
        if words == PYTHON && ways.len() > 1 && module.split('.').count() == path.iter().count() {
            ways.push(Program::copied(
                hand_in,
                file,
                BotCommand::new(PYTHON, ["-m", &module]),
                folder,
            ));
        }
    }
    Some(ways)
}

/// The command that runs the file at this relative `path`, with the `words` of its [`interpreter`].
pub(crate) fn command(words: &str, path: &Path) -> BotCommand {
    let path = format!("./{}", path.display());
    let words = Vec::from_iter(words.split_whitespace().chain([&*path]));
    BotCommand::new(words[0], words[1..].iter().copied())
}

fn is_a_command(file: &Path) -> bool {
    name_of(file).eq_ignore_ascii_case(COMMAND_FILE)
}

pub(crate) fn read_command(file: &Path) -> Result<BotCommand, String> {
    let text = read_text(file).map_err(|why| why.to_string())?.text;
    let mut lines = text
        .split(['\r', '\n'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    match (lines.next(), lines.next()) {
        (Some(line), None) => line.parse().map_err(|why| format!("{why}")),
        _ => Err("it must have one command, on one line".into()),
    }
}
