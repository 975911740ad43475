//! Compiling Java, however its files are named and laid out. `Build.java` asks the compiler itself
//! what each file declares.

use super::Candidate;
use crate::failure::{Failure, FaultKind};
use crate::files::{extension_of, files_under, text_of};
use crate::program::Program;
use crate::stderr::{gist, readable};
use crate::{hand_in::HandIn, machine::Machine};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};
use tabletop_arena::BotCommand;

/// A compiler is done long before optimising it would pay.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1";

/// The programs among `sources`, by the file that has their `main`. `None` if the league is stopping.
pub(super) fn compile(
    hand_in: &HandIn,
    sources: &[PathBuf],
    machine: &Machine,
) -> Option<BTreeMap<PathBuf, Candidate>> {
    let (tree, built) = (hand_in.tree(), hand_in.home.join("built"));
    let mut jars = files_under(&tree);
    jars.retain(|file| extension_of(file) == "jar");
    let failed = |failure: Failure, file: &Path| {
        vec![Program {
            failure: Some(failure),
            ..Program::copied(hand_in, file, BotCommand::new("java", [""; 0]), &tree)
        }]
    };
    if let Err(failure) =
        machine.undisturbed(|| Some(build(hand_in, sources, &jars, machine)), Result::is_err)?
    {
        return Some([(sources[0].clone(), failed(failure, &sources[0]))].into());
    }
    let list = text_of(&built.join("programs.txt"));
    let program = |line: &str| {
        let [number, class, depth, classes] = Vec::from_iter(line.split('\t'))[..] else {
            return None;
        };
        let file = sources.get(number.parse::<usize>().ok()?)?;
        if classes.is_empty() {
            let words = readable(
                &tabletop_files::read_up_to(&built.join(format!("{number}.txt")), 2_000).ok()?,
                &tree,
            );
            let cause = format!("did not compile{}", gist(": ", words.lines()));
            return Some((
                file.clone(),
                failed(Failure { words, ..Failure::new(FaultKind::Mistake, cause) }, file),
            ));
        }
        let root = file
            .ancestors()
            .nth(1 + depth.parse::<usize>().ok()?)
            .filter(|root| root.starts_with(&tree))?;
        // An editor starts a program in its project's folder, and copies its resources beside its classes.
        let src = root
            .ancestors()
            .take_while(|&folder| folder != tree)
            .find(|folder| folder.ends_with("src"));
        let project = src.and_then(Path::parent).unwrap_or(root);
        let resources = [
            root.with_file_name("resources"),
            project.join("resources"),
            project.join("res"),
            project.into(),
        ];
        let mut jars = jars.clone();
        jars.sort_by_key(|jar| !jar.starts_with(project));
        let class_path =
            class_path([built.join(classes), root.into()].iter().chain(&resources).chain(&jars));
        let mut folders = vec![project, file.parent()?, &tree];
        folders.dedup();
        let way = |folder| Program {
            shown_command: format!("java {class}"),
            ..Program::copied(
                hand_in,
                file,
                BotCommand::new("java", ["-cp", &class_path, class]),
                folder,
            )
        };
        Some((file.clone(), folders.into_iter().map(way).collect()))
    };
    Some(list.lines().filter_map(program).collect())
}

/// Runs `Build.java` on the sources, and keeps what it makes in the hand-in's folder `built`.
fn build(
    hand_in: &HandIn,
    sources: &[PathBuf],
    jars: &[PathBuf],
    machine: &Machine,
) -> Result<(), Failure> {
    let (builder, texts) = (builder(machine)?, hand_in.home.join("texts"));
    let write = || {
        fs::create_dir_all(&texts)?;
        for (number, file) in sources.iter().enumerate() {
            // A link could lead to someone else's.
            let text = if file.is_symlink() { String::new() } else { text_of(file) };
            fs::write(texts.join(number.to_string()), format!("{}\n{text}", hand_in.shown(file)))?;
        }
        Ok(())
    };
    write().map_err(|why: io::Error| machine.failure(&why))?;
    let libraries = class_path(jars.iter().chain([&hand_in.tree()]));
    let arguments = [
        QUICK_START,
        "-cp",
        &builder.to_string_lossy(),
        "Build",
        &texts.to_string_lossy(),
        &libraries,
    ];
    let readable = vec![hand_in.home.clone(), builder.clone()];
    Program::tool(BotCommand::new("java", arguments), readable)
        .run_into(&hand_in.home.join("built"), machine)
}

/// The folder with `Build.java`, compiled. That is done once for the whole league.
fn builder(machine: &Machine) -> Result<PathBuf, Failure> {
    let mut built = crate::machine::lock(&machine.java_builder);
    if let Some(folder) = &*built {
        return Ok(folder.clone());
    }
    let (source, folder) = (machine.new_path(), machine.new_path());
    let file = source.join("Build.java");
    let written =
        fs::create_dir(&source).and_then(|()| fs::write(&file, include_str!("Build.java")));
    written.map_err(|why| machine.failure(&why))?;
    // This compiler is sure to be of the same version as `java`.
    let javac = [
        QUICK_START,
        "-m",
        "jdk.compiler/com.sun.tools.javac.Main",
        "-d",
        ".",
        &file.to_string_lossy(),
    ];
    Program::tool(BotCommand::new("java", javac), vec![source]).run_into(&folder, machine).map_err(|failure| {
        let why = gist(": ", failure.words.lines().chain([&*failure.cause]));
        Failure::new(FaultKind::NotStarted, format!("could not be started: this machine has no working JDK of version 11 or later{why}"))
    })?;
    Ok(built.insert(folder).clone())
}

/// A path that has the separator in it cannot be on a class path.
fn class_path<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> String {
    let paths = paths.filter(|path| std::env::join_paths([path]).is_ok());
    std::env::join_paths(paths).unwrap_or_default().to_string_lossy().into()
}
