//! The programs that a hand-in has, in the order in which they are tried, and the ways to start each.

mod java;

use crate::failure::{Failure, FaultKind};
use crate::files::{BUILT, extension_of, files_under, name_of, stem_of};
use crate::languages::{COMMAND_FILE, PYTHON, command, interpreter, read_command};
use crate::program::{Candidate, Program};
use crate::{fingerprint, hand_in::HandIn, machine::Machine};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use tabletop_arena::BotCommand;
use tabletop_text::join;

/// These would fetch and run whatever a project tells them to.
const BUILD_TOOLS: [&str; 5] = ["mvnw", "gradlew", "gradle-wrapper", "maven-wrapper", "setup"];
const MOST_CANDIDATES: usize = 30;

/// The files that may be programs or hold a command, in the manual's order.
pub(crate) fn program_files(hand_in: &HandIn) -> Vec<PathBuf> {
    let tree = hand_in.tree();
    let own_name = hand_in.parts.first().map(stem_of).unwrap_or_default().to_lowercase();
    let is_a_build_tool = |file: &Path| {
        hand_in.only_program.is_none() && BUILD_TOOLS.contains(&&*stem_of(file).to_lowercase())
    };
    let mut files = files_under(&tree);
    files.retain(|file| is_a_command(file) || interpreter(&name_of(file), file).is_some());
    files.retain(|file| !is_a_build_tool(file));
    files.sort_by_cached_key(|file| {
        let inner = file.strip_prefix(&tree).unwrap_or(file);
        let stem = stem_of(file).to_lowercase();
        let has = |word: &&str| stem.starts_with(word) || stem.ends_with(word);
        (
            HandIn::archives_round(inner),
            !is_a_command(file),
            ["test", "tests", "build"].iter().any(has),
            inner.iter().any(|folder| BUILT.iter().any(|built| folder == *built)),
            inner.iter().count(),
            !["main", "__main__", "bot", &own_name].contains(&&*stem),
            stem.len(),
        )
    });
    // Two copies of a file in one folder are one program.
    let mut seen = BTreeSet::new();
    files.retain(|file| {
        seen.insert((file.with_file_name(extension_of(file)), fingerprint::of_file(file)))
    });
    files
}

/// There is at least one. `None` if the league is stopping.
pub(crate) fn candidates(
    hand_in: &HandIn,
    machine: &Machine,
) -> Option<Result<Vec<Candidate>, Failure>> {
    let refusal =
        |why: &str| Failure::new(FaultKind::Mistake, format!("could not be run, as {why}"));
    if let Some(why) = &hand_in.problem {
        return Some(Err(refusal(why)));
    }
    let mut files = program_files(hand_in);
    let sources = Vec::from_iter(files.iter().filter(|file| extension_of(file) == "java").cloned());
    if let Some(only) = &hand_in.only_program {
        files = vec![hand_in.tree().join(only)];
    }
    if let Some(file) = files.first().filter(|file| is_a_command(file)) {
        return Some(match read_command(file) {
            Ok(command) => Ok(vec![vec![Program::copied(hand_in, file, command, file.parent()?)]]),
            Err(why) => Err(refusal(&format!("its {COMMAND_FILE}: {why}"))),
        });
    }
    let mut compiled = java::compile(hand_in, &sources, machine)?;
    let ways = |file: &PathBuf| compiled.remove(file).or_else(|| ways_to_start(hand_in, file));
    let candidates = Vec::from_iter(files.iter().filter_map(ways).take(MOST_CANDIDATES));
    Some(if candidates.is_empty() { Err(refusal(&why_none(hand_in))) } else { Ok(candidates) })
}

fn why_none(hand_in: &HandIn) -> String {
    let all = files_under(&hand_in.tree());
    let more = (all.len() > 8).then(|| "and more".into());
    let listed = join(all.iter().take(8).map(|file| hand_in.shown(file)).chain(more), ", ");
    match &hand_in.unopened {
        Some(why) => why.clone(),
        None if all.is_empty() => "it has no files".into(),
        None if all.iter().any(|file| extension_of(file) == "java") => {
            format!("none of its Java has a main method: {listed}")
        }
        None => format!("it has no program and no {COMMAND_FILE}, but only {listed}"),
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
            let command = BotCommand::new(PYTHON, ["-m", &module]);
            ways.push(Program::copied(hand_in, file, command, folder));
        }
    }
    Some(ways)
}

fn is_a_command(file: &Path) -> bool {
    name_of(file).eq_ignore_ascii_case(COMMAND_FILE)
}
