//! The output and files of release 0.1.0.

use crate::{data, sandbox::Sandbox};

/// The content of one of them.
pub fn released(name: &str) -> String {
    std::fs::read_to_string(data(&format!("release-0.1.0/{name}"))).unwrap()
}

/// The program, in a folder that has copies of these files from one folder of the release's.
pub fn sandbox_with(program: &'static str, folder: &str, names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new(program);
    names.iter().for_each(|name| sandbox.write(name, released(&format!("{folder}/{name}"))));
    sandbox
}

/// Checks that each command in the folder's `seeds.txt` prints just what the release did, but for
/// the key `rules`, which `sim --json` has gained since.
pub fn assert_seeds_give_the_same_output(program: &'static str, folder: &str) {
    for line in released(&format!("{folder}/seeds.txt")).lines() {
        let (name, arguments) = line.split_once(' ').unwrap();
        let mut output = Sandbox::new(program).run(arguments).ok();
        if arguments.starts_with("sim") && arguments.contains("--json") {
            let start = output.find("\"rules\":{").unwrap();
            output.drain(start..start + output[start..].find("},").unwrap() + 2);
        }
        assert_eq!(output, released(&format!("{folder}/{name}")), "{arguments}");
    }
}
