//! Where the languages are installed.

use crate::languages::PYTHON;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

/// What programs need of the system. All of `/proc` would show our command line, with the seed.
const SYSTEM: &str = "/usr /bin /lib /lib64 /etc/ld.so.cache /etc/localtime /etc/crypto-policies /etc/ssl/openssl.cnf \
                      /dev/random /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu";
/// For tests, this names the latest version of Landlock that may be used.
pub(super) const LATEST_LANDLOCK: &str = "TABLETOP_LANDLOCK";

const PASSED_ON: [&str; 6] =
    [LATEST_LANDLOCK, "LANG", "LC_ALL", "PYTHONUNBUFFERED", "LD_LIBRARY_PATH", "JAVA_HOME"];

#[derive(Debug)]
pub(super) struct Runtimes {
    pub(super) readable: Vec<PathBuf>,
    /// It has the real programs first, as a version manager's stand-ins would need far more.
    pub(super) path: OsString,
    pub(super) variables: Vec<(OsString, OsString)>,
}

impl Runtimes {
    pub(super) fn find() -> Self {
        let ask = |program: &str, flags: &[&str]| {
            let output = Command::new(program).args(flags).output();
            output
                .map(|found| {
                    String::from_utf8_lossy(&[found.stdout, found.stderr].concat()).into_owned()
                })
                .unwrap_or_default()
        };
        let python = ask(
            PYTHON,
            &[
                "-E",
                "-c",
                "import site, sys; print(sys.executable, site.getuserbase(), *sys.path[1:], sep='\\n')",
            ],
        );
        let mut python = python.lines().map(PathBuf::from);
        let java = ask("java", &["-XshowSettings:properties", "-version"]);
        let java = java.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
        let node = ask("node", &["-p", "process.execPath"]);
        let programs = [
            python.next(),
            java.map(|home| Path::new(home).join("bin/java")),
            node.lines().next().map(PathBuf::from),
        ];
        let programs: Vec<_> =
            programs.into_iter().flatten().filter(|program| program.is_file()).collect();

        let passed_on =
            PASSED_ON.iter().filter_map(|&name| Some((name.into(), std::env::var_os(name)?)));
        let variables = passed_on
            .chain(python.next().map(|base| ("PYTHONUSERBASE".into(), base.into())))
            .collect();
        let settings = std::fs::read_dir("/etc").into_iter().flatten().flatten();
        let javas_settings =
            settings.filter(|item| item.file_name().to_string_lossy().starts_with("java"));
        let as_found = ["java", "node"]
            .iter()
            .filter_map(|name| on_path(name.as_ref(), &std::env::var_os("PATH")?));
        let readable = (SYSTEM.split_whitespace().map(PathBuf::from))
            .chain(javas_settings.map(|item| item.path()))
            .chain(python)
            .chain(
                programs
                    .iter()
                    .cloned()
                    .chain(as_found)
                    .flat_map(|program| installation_of(&program)),
            );
        let folders = programs.iter().filter_map(|program| program.parent());
        let (system, own): (Vec<_>, Vec<_>) =
            folders.partition(|folder| *folder == Path::new("/usr/bin"));
        let folders = own
            .into_iter()
            .chain(system)
            .chain(["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new));
        Self {
            readable: readable.filter_map(|path| path.canonicalize().ok()).collect(),
            path: std::env::join_paths(folders).unwrap_or_default(),
            variables,
        }
    }
}

/// What belongs to a program in a `bin` folder, and to the one that it links to. It is not the whole
/// folder above, as a virtual environment may have been made beside the students' files.
pub(super) fn installation_of(program: &Path) -> Vec<PathBuf> {
    let programs = [Some(program.to_owned()), program.canonicalize().ok()].into_iter().flatten();
    let homes = programs.filter_map(|program| {
        Some(program.parent().filter(|found| found.ends_with("bin"))?.parent()?.to_owned())
    });
    homes
        .flat_map(|home| ["bin", "lib", "lib64", "conf", "pyvenv.cfg"].map(|part| home.join(part)))
        .collect()
}

pub(super) fn on_path(program: &Path, path: &OsStr) -> Option<PathBuf> {
    std::env::split_paths(path).map(|folder| folder.join(program)).find(|file| file.is_file())
}
