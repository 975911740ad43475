//! What a folder or an archive holds, as one list. A file that is wrong spoils only its own item.

use crate::failure::is_a_shortage;
use crate::files::extension_of;
use crate::folder::holds_a_league;
use crate::workspace::Workspace;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use tabletop_files::{decode, open_regular, read_up_to};
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

/// Folders that can be huge, and that no program needs.
const LEFT_OUT: [&str; 4] = [".git", ".venv", "venv", "__MACOSX"];
/// So much of a file's start shows what kind it is.
const SIGNATURE_BYTES: usize = 8_192;

#[derive(Clone, Debug)]
pub(super) struct Item {
    /// With `/` between its names, and its accents composed.
    pub(super) path: String,
    pub(super) content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Folder,
    /// Its bytes are in this file.
    File(PathBuf),
    Link(PathBuf),
    /// For this reason, which is nobody's fault.
    LeftOut(&'static str),
    /// For this reason, which fails its hand-in.
    Unreadable(String),
}

/// What may still be unpacked.
pub(super) struct Budget {
    bytes: u64,
    files: usize,
    limit: &'static str,
}

impl Budget {
    pub(super) const EXPORT: Self =
        Self { bytes: 1_000_000_000, files: 100_000, limit: "1 GB or 100,000 files" };
    pub(super) const HAND_IN: Self =
        Self { bytes: 200_000_000, files: 20_000, limit: "200 MB or 20,000 files" };

    fn spend(&mut self, bytes: u64) -> io::Result<()> {
        let left = self.bytes.checked_sub(bytes).zip(self.files.checked_sub(1));
        (self.bytes, self.files) =
            left.ok_or_else(|| io::Error::other(format!("it holds more than {}", self.limit)))?;
        Ok(())
    }
}

impl Item {
    /// An item within a folder that is left out stands for that folder.
    fn new(name: &str, content: impl FnOnce() -> io::Result<Content>) -> io::Result<Self> {
        // Some programs on Windows write backslashes.
        let name = name.nfc().collect::<String>().replace('\\', "/");
        let names: Vec<_> = name.split('/').filter(|name| !["", "."].contains(name)).collect();
        if let Some(at) = names.iter().position(|name| LEFT_OUT.contains(name)) {
            let content = Content::LeftOut("a tool made it");
            return Ok(Self { path: names[..=at].join("/"), content });
        }
        let leads_outside = name.starts_with('/')
            || names.iter().any(|name| *name == ".." || cfg!(windows) && name.contains(':'));
        let content = match leads_outside {
            true => Content::Unreadable("it leads outside its archive".into()),
            false => content()?,
        };
        Ok(Self { path: names.join("/"), content })
    }

    pub(super) fn file(&self) -> Option<&Path> {
        if let Content::File(file) = &self.content { Some(file) } else { None }
    }
}

/// The items in `folder`, down to this `depth`.
pub(super) fn list(folder: &Path, depth: usize) -> io::Result<Vec<Item>> {
    let (mut items, mut budget) = (Vec::new(), Budget::EXPORT);
    for top in std::fs::read_dir(folder)? {
        // A link at the top is the teacher's own, and so is followed.
        let mut walk = WalkDir::new(top?.path()).max_depth(depth - 1).into_iter();
        while let Some(found) = walk.next() {
            budget.spend(0)?;
            let path = found.as_ref().map_or_else(|why| why.path(), |found| Some(found.path()));
            let path = path.unwrap_or(folder);
            let content = match &found {
                Err(why) => Content::Unreadable(
                    why.io_error().map_or(why.to_string(), io::Error::to_string),
                ),
                Ok(found) if found.depth() > 0 && found.path_is_symlink() => {
                    Content::Link(path.into())
                }
                Ok(_) if holds_a_league(path) => Content::LeftOut("it holds a league"),
                Ok(_) if path.is_dir() => Content::Folder,
                Ok(_) if path.is_file() => Content::File(path.into()),
                Ok(_) => Content::LeftOut("it is not a regular file"),
            };
            let name = path.strip_prefix(folder).unwrap_or(path).as_os_str().as_encoded_bytes();
            let item = Item::new(&decode(name).text, || Ok(content))?;
            if path.is_dir() && matches!(item.content, Content::LeftOut(_)) {
                walk.skip_current_dir();
            }
            items.push(item);
        }
    }
    Ok(items)
}

/// The kind of archive that the content of a file shows, such as `zip` or `rar`. A jar is a program.
pub(super) fn archive_kind(name: &str, file: &Path) -> Option<&'static str> {
    let kind = infer::get(&read_up_to(file, SIGNATURE_BYTES).ok()?)?.extension();
    (["zip", "tar", "gz", "rar", "7z", "xz", "bz2"].contains(&kind) && extension_of(name) != "jar")
        .then_some(kind)
}

/// The items in an archive of this `kind`. It fails if the archive as a whole is wrong, or the machine is.
pub(super) fn unpack(
    archive: &Path,
    kind: &str,
    workspace: &Workspace,
    budget: &mut Budget,
) -> io::Result<Vec<Item>> {
    let file = BufReader::new(open_regular(archive, File::options().read(true))?);
    match kind {
        "zip" => unpack_zip(file, workspace, budget),
        "tar" => unpack_tar(file, workspace, budget),
        "gz" => unpack_tar(flate2::bufread::MultiGzDecoder::new(file), workspace, budget),
        _ => Err(io::Error::other(format!("it is a .{kind} file, so use zip instead"))),
    }
}

fn unpack_zip(
    file: BufReader<File>,
    workspace: &Workspace,
    budget: &mut Budget,
) -> io::Result<Vec<Item>> {
    let mut zip = zip::ZipArchive::new(file)?;
    let (mut members, mut unmarked) = (Vec::new(), Vec::new());
    for at in 0..zip.len() {
        let member = zip.by_index_raw(at)?;
        // macOS writes its names in UTF-8 without saying so.
        let name = str::from_utf8(member.name_raw()).ok().map(String::from);
        unmarked.extend(name.is_none().then(|| member.name_raw().to_vec()));
        members.push((
            name,
            member.name().to_owned(),
            member.size(),
            member.is_dir(),
            member.is_file(),
        ));
    }
    // Windows writes them in its own code page. In the West that is the one that zip itself assumes.
    let guess = decode(&unmarked.join(&0x0a));
    let is_western =
        guess.encoding.name().starts_with(['w', 'I']) && guess.encoding.name() != "IBM866";
    let mut guessed = guess.text.split('\n').filter(|_| !is_western).map(String::from);
    let item = |(at, (name, assumed, size, is_folder, is_file)): (
        usize,
        (Option<String>, _, _, _, bool),
    )| {
        Item::new(&name.or_else(|| guessed.next()).unwrap_or(assumed), || match is_file {
            _ if is_folder => Ok(Content::Folder),
            false => Ok(Content::LeftOut("it is a link")),
            true if size > Budget::HAND_IN.bytes => {
                Ok(Content::Unreadable("it has more than 200 MB".into()))
            }
            true => {
                budget.spend(size)?;
                store(
                    zip.by_index(at).map(|member| member.take(size)).map_err(Into::into),
                    workspace,
                )
            }
        })
    };
    members.into_iter().enumerate().map(item).collect()
}

fn unpack_tar(
    stream: impl Read,
    workspace: &Workspace,
    budget: &mut Budget,
) -> io::Result<Vec<Item>> {
    let mut items = Vec::<Item>::new();
    // Its headers can be of any length too.
    for member in tar::Archive::new(stream.take(2 * Budget::EXPORT.bytes)).entries()? {
        let member = member?;
        let (name, kind) = (decode(&member.path_bytes()).text, member.header().entry_type());
        let target =
            member.link_name_bytes().filter(|_| kind.is_hard_link()).map(|name| decode(&name).text);
        let target = Item::new(&target.unwrap_or_default(), || Ok(Content::Folder))?.path;
        let item = Item::new(&name, || {
            budget.spend(member.size())?;
            match items.iter().rfind(|item| kind.is_hard_link() && item.path == target) {
                Some(linked) => {
                    budget.spend(
                        linked
                            .file()
                            .map_or(Ok(0), |file| file.metadata().map(|file| file.len()))?,
                    )?;
                    Ok(linked.content.clone())
                }
                None if kind.is_dir() => Ok(Content::Folder),
                None if kind.is_file() => store(Ok(member), workspace),
                None => Ok(Content::LeftOut("it is not a regular file")),
            }
        });
        items.push(item?);
    }
    Ok(items)
}

fn store(content: io::Result<impl Read>, workspace: &Workspace) -> io::Result<Content> {
    let path = workspace.new_path();
    let mut file = File::create_new(&path)?;
    match content.and_then(|mut content| io::copy(&mut content, &mut file)) {
        Ok(_) => Ok(Content::File(path)),
        Err(why) if is_a_shortage(&why) => Err(why),
        Err(why) => Ok(Content::Unreadable(why.to_string())),
    }
}

/// A file or folder at the top of a listing.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) name: String,
    /// Their paths go on from `name`, and so are empty for the part itself.
    pub(super) items: Vec<Item>,
}

impl Part {
    /// The items by their first names, in the order of those.
    pub(super) fn all(items: Vec<Item>) -> Vec<Self> {
        let mut parts = std::collections::BTreeMap::<_, Vec<_>>::new();
        for Item { path, content } in items.into_iter().filter(|item| !item.path.is_empty()) {
            let (name, rest) = path.split_once('/').unwrap_or((&path, ""));
            parts.entry(name.to_owned()).or_default().push(Item { path: rest.into(), content });
        }
        parts.into_iter().map(|(name, items)| Self { name, items }).collect()
    }

    pub(super) fn is_folder(&self) -> bool {
        self.items
            .iter()
            .any(|item| !item.path.is_empty() || matches!(item.content, Content::Folder))
    }

    /// Where its bytes are, if it is a file.
    pub(super) fn file(&self) -> Option<&Path> {
        self.items[0].file().filter(|_| !self.is_folder())
    }

    /// Each of its files, by its own name and where its bytes are.
    pub(super) fn files(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.items.iter().filter_map(|item| {
            let name = item.path.rsplit('/').next().filter(|name| !name.is_empty());
            Some((name.unwrap_or(&self.name), item.file()?))
        })
    }

    /// Its items, as they would lie if it had this `name`. With an empty one, a folder gives its content.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = Item> {
        self.items.iter().map(move |Item { path, content }| Item {
            path: format!("{name}/{path}").trim_matches('/').into(),
            content: content.clone(),
        })
    }
}
