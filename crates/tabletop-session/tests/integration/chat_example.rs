//! The example `chat`, which `cargo test` builds.

use tabletop_checks::sandbox::Sandbox;

#[test]
fn it_ends_in_the_same_way_if_it_is_restarted_for_each_message() {
    let name = format!("../examples/chat{}", std::env::consts::EXE_SUFFIX);
    let program = std::env::current_exe().unwrap().with_file_name(name);
    assert!(program.exists(), "build the examples first, as plain `cargo test` does");
    let chat = Sandbox::new(program.to_str().unwrap().to_owned().leak());

    let messages = "Beth: hint\nAnny: hint\n".to_owned() + &"Beth: auto\nAnny: auto\n".repeat(60);
    let told = chat.typing("unbroken", &messages).ok();
    assert!(told.contains("Hint: ") && told.contains("becomes the Marble Master"), "{told}");
    for message in messages.lines() {
        chat.typing("restarted", message).ok();
    }
    assert_eq!(chat.read("unbroken"), chat.read("restarted"));
}
