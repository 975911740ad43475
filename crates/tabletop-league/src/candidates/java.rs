//! Compiling Java, however its files are named and laid out. `Build.java` asks the compiler itself
//! what each file declares.

use crate::failure::{Failure, FaultKind};
use crate::files::{extension_of, files_under, text_of};
use crate::program::{Candidate, Program};
use crate::stderr::{gist, readable};
use crate::{hand_in::HandIn, lock::lock, machine::Machine};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};
use tabletop_arena::BotCommand;
use tabletop_files::read_up_to;

/// A compiler is done long before optimising it would pay.
const QUICK_START: &str = "-XX:TieredStopAtLevel=1";

/// The programs among `sources`, by the file that has their `main`. `None` if the league is stopping.
pub(super) fn compile(
    hand_in: &HandIn,
    sources: &[PathBuf],
    machine: &Machine,
) -> Option<BTreeMap<PathBuf, Candidate>> {
    if sources.is_empty() {
        return Some(BTreeMap::new());
    }
    let (tree, built) = (hand_in.tree(), hand_in.home.join("built"));
    let libraries = libraries(&tree);
    let failed = |file: &PathBuf, failure| {
        let program = Program::copied(hand_in, file, BotCommand::new("java", [""; 0]), &tree);
        (file.clone(), vec![Program { failure: Some(failure), ..program }])
    };
    let build = || Some(build(hand_in, sources, &libraries, machine));
    if let Err(failure) = machine.undisturbed(build, Result::is_err)? {
        return Some(sources.iter().map(|file| failed(file, failure.clone())).take(1).collect());
    }
    let program = |line: &str| {
        let [number, class, depth, classes] = Vec::from_iter(line.split('\t')).try_into().ok()?;
        let file = sources.get(number.parse::<usize>().ok()?)?;
        if classes.is_empty() {
            let words =
                readable(&read_up_to(&built.join(format!("{number}.txt")), 2_000).ok()?, &tree);
            let cause = format!("did not compile{}", gist(": ", words.lines()));
            return Some(failed(file, Failure { kind: FaultKind::Mistake, cause, words }));
        }
        let root = file.ancestors().nth(1 + depth.parse::<usize>().ok()?)?;
        let main =
            Main { file, class, root, classes: built.join(classes), is_alone: sources.len() == 1 };
        Some((file.clone(), main.ways_to_start(hand_in, libraries.clone())))
    };
    Some(text_of(&built.join("programs.txt")).lines().filter_map(program).collect())
}

/// The jars in a tree, and the resources of each Maven or Gradle module.
fn libraries(tree: &Path) -> Vec<PathBuf> {
    let library = |file: PathBuf| {
        let resources = file.ancestors().find(|folder| folder.ends_with("src/main/resources"));
        resources.map(Path::to_owned).or((extension_of(&file) == "jar").then_some(file))
    };
    let mut libraries = Vec::from_iter(files_under(tree).into_iter().filter_map(library));
    libraries.dedup();
    libraries
}

/// A class that has a `main`, and has been compiled.
struct Main<'a> {
    file: &'a Path,
    class: &'a str,
    /// The folder that its package's folders begin in.
    root: &'a Path,
    classes: PathBuf,
    /// Whether there is no other source.
    is_alone: bool,
}

impl Main<'_> {
    /// An editor starts a program in its project's folder, and copies its resources beside its classes.
    fn ways_to_start(&self, hand_in: &HandIn, mut libraries: Vec<PathBuf>) -> Candidate {
        let (tree, &Self { file, class, root, .. }) = (hand_in.tree(), self);
        let src = root
            .ancestors()
            .take_while(|&folder| folder != tree)
            .find(|folder| folder.ends_with("src"));
        let project = src.and_then(Path::parent).unwrap_or(root);
        libraries.sort_by_key(|library| !library.starts_with(project));
        let own = [root.into(), project.join("resources"), project.join("res"), project.into()];
        let paths = Vec::from_iter(own.into_iter().chain(libraries).filter(|path| path.exists()));
        let class_path = class_path([&self.classes].into_iter().chain(&paths));
        let command = BotCommand::new("java", ["-cp", &class_path, class]);
        let mut folders = vec![project, file.parent().unwrap_or(root), &tree];
        folders.dedup();
        let way = |folder| Program {
            shown_command: self.by_hand(folder, &paths),
            ..Program::copied(hand_in, file, command.clone(), folder)
        };
        folders.into_iter().map(way).collect()
    }

    /// What its student would type in `folder`, with these `paths` on the class path.
    fn by_hand(&self, folder: &Path, paths: &[PathBuf]) -> String {
        let relative = |path: &Path| Some(Path::new(".").join(path.strip_prefix(folder).ok()?));
        let file = relative(self.file).unwrap_or_default().to_string_lossy().into_owned();
        let mut paths = Vec::from_iter(paths.iter().filter_map(|path| relative(path)));
        paths.dedup();
        if self.is_alone {
            return BotCommand::new("java", ["-cp", &class_path(paths.iter()), &file]).to_string();
        }
        let path = class_path(["classes".into()].iter().chain(&paths));
        let compile = BotCommand::new("javac", ["-d", "classes", "-cp", &path, &file]);
        format!("{compile} && {}", BotCommand::new("java", ["-cp", &path, self.class]))
    }
}

/// Runs `Build.java` on the sources, and keeps what it makes in the hand-in's folder `built`.
fn build(
    hand_in: &HandIn,
    sources: &[PathBuf],
    libraries: &[PathBuf],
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
    let libraries = class_path(libraries.iter().chain([&hand_in.tree()]));
    let [own, texts] = [&builder, &texts].map(|folder| folder.to_string_lossy());
    let arguments = [QUICK_START, "-cp", &own, "Build", &texts, &libraries];
    let readable = vec![hand_in.home.clone(), builder.clone()];
    Program::tool(BotCommand::new("java", arguments), readable)
        .run_into(&hand_in.home.join("built"), machine)
}

/// The folder with `Build.java`, compiled. That is done once for the whole league.
fn builder(machine: &Machine) -> Result<PathBuf, Failure> {
    let mut built = lock(&machine.java_builder);
    if let Some(folder) = &*built {
        return Ok(folder.clone());
    }
    let (source, folder) = (machine.new_path(), machine.new_path());
    let file = source.join("Build.java");
    let written =
        fs::create_dir(&source).and_then(|()| fs::write(&file, include_str!("Build.java")));
    written.map_err(|why| machine.failure(&why))?;
    // This compiler is sure to be of the same version as `java`.
    let javac = "jdk.compiler/com.sun.tools.javac.Main";
    let command =
        BotCommand::new("java", [QUICK_START, "-m", javac, "-d", ".", &file.to_string_lossy()]);
    Program::tool(command, vec![source]).run_into(&folder, machine).map_err(|failure| {
        let why = gist(": ", failure.words.lines().chain([&*failure.cause]));
        let lack = "this machine has no working JDK of version 11 or later";
        Failure::new(FaultKind::NotStarted, format!("could not be started: {lack}{why}"))
    })?;
    Ok(built.insert(folder).clone())
}

/// A path that has the separator in it cannot be on a class path.
fn class_path<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> String {
    let paths = paths.filter(|path| std::env::join_paths([path]).is_ok());
    std::env::join_paths(paths).unwrap_or_default().to_string_lossy().into()
}
