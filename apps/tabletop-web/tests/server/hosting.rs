//! What a host relies on: backups, the health check, the log, clearing old tables and the password.

use crate::browser::Browser;
use crate::large::{long_games, long_table};
use crate::players::{marble, play_out, wait_for, wgg};
use crate::support::{PROGRAM, Seated, Server};
use serde_json::json;
use std::process::{Command, Output};
use std::{ffi::OsStr, fs, path::Path};
use tempfile::TempDir;

fn run(words: &[&dyn AsRef<OsStr>]) -> Output {
    Command::new(PROGRAM).args(words.iter().map(|word| word.as_ref())).output().unwrap()
}

#[track_caller]
fn assert_fails(output: &Output, why: &str) {
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains(why), "{error}");
}

/// A server on a copy of this one file.
fn server_from(file: &Path) -> Server {
    let folder = TempDir::new().unwrap();
    fs::copy(file, folder.path().join("tables.sqlite")).unwrap();
    Server::start_in(folder, "")
}

/// A table whose bots play on for as long as it is watched.
async fn endless_game(server: &Server) -> Seated {
    let mut request = marble("human,random,random,random", 1);
    request["rules"] = json!({"goal": 1_000_000, "max_rounds": 10_000});
    let table = server.client().table(request).await;
    server.client().post(&table, 0, "/away", json!({"away": true})).await.json(200);
    table
}

#[tokio::test]
async fn a_backup_of_a_busy_server_is_whole_and_replaces_nothing() {
    let (server, safe) =
        (Server::start_in(long_games(3, 500, "random"), ""), TempDir::new().unwrap());
    let (table, copy) = (endless_game(&server).await, safe.path().join("copy.sqlite"));
    let state =
        wait_for(&mut server.client(), &table, 0, |state| state["view"]["round"] != 1).await;
    assert!(run(&[&"backup", &copy, &"--data", &server.folder.path()]).status.success());

    let mut restored = server_from(&copy);
    let later = restored.client().state(&table, Some(0)).await;
    assert!(later["events"].as_array().unwrap().starts_with(state["events"].as_array().unwrap()));
    assert_eq!(restored.client().state(&long_table(2), Some(0)).await["view"]["round"], 501);
    restored.kill();

    let before = fs::read(&copy).unwrap();
    assert_fails(&run(&[&"--data", &server.folder.path(), &"backup", &copy]), "exists already");
    assert_eq!(fs::read(&copy).unwrap(), before);
    assert_fails(
        &run(&[&"backup", &safe.path().join("no/folder"), &"--data", &server.folder.path()]),
        "cannot copy",
    );
    assert_fails(
        &run(&[&"backup", &safe.path().join("other"), &"--data", &safe.path()]),
        "with --data",
    );
    assert_eq!(fs::read_dir(safe.path()).unwrap().count(), 1);
}

#[tokio::test]
async fn a_restore_checks_the_backup_waits_for_the_server_and_keeps_what_it_replaces() {
    let (mut server, elsewhere) = (Server::start(""), TempDir::new().unwrap());
    let (folder, backup) = (server.folder.path().to_owned(), elsewhere.path().join("backup"));
    let restore = |file: &Path| run(&[&"restore", &file, &"--data", &folder]);
    let early = server.client().table(wgg("human,random", 1)).await;
    assert!(run(&[&"backup", &backup, &"--data", &folder]).status.success());
    let late = server.client().table(wgg("human,random", 2)).await;
    assert_fails(&restore(&backup), "another server is using it");
    server.kill();

    let (whole, wrong) = (fs::read(&backup).unwrap(), elsewhere.path().join("wrong"));
    for (bytes, why) in [
        (&whole[..0], "empty"),
        (b"Zeus|1|2|3|4", "not a database"),
        (&whole[..whole.len() / 2], "malformed"),
    ] {
        fs::write(&wrong, bytes).unwrap();
        assert_fails(&restore(&wrong), why);
    }
    assert!(restore(&backup).status.success());
    server.restart();
    assert!(play_out(&mut server.client(), &early).await.contains("result"));
    server.client().call(&late.path(""), None, None).await.json(404);
    let kept = TempDir::new().unwrap();
    for file in folder.join("replaced-1").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), kept.path().join(file.file_name())).unwrap();
    }
    Server::start_in(kept, "").client().state(&late, Some(0)).await;
}

#[tokio::test]
async fn a_backup_that_is_copied_in_beside_an_old_log_is_refused() {
    let mut server = Server::start("");
    let (folder, backup) = (server.folder.path().to_owned(), server.folder.path().join("backup"));
    assert!(run(&[&"backup", &backup, &"--data", &folder]).status.success());
    server.client().table(wgg("human,random", 1)).await;
    server.kill();
    fs::copy(backup, server.database()).unwrap();
    assert_fails(&run(&[&"--data", &folder]), "give it to the restore command");
}

#[test]
fn an_emptied_database_is_refused_and_its_log_is_kept() {
    let mut server = Server::start("");
    server.kill();
    let log = server.database().with_extension("sqlite-wal");
    let before = fs::read(&log).unwrap();
    fs::write(server.database(), "").unwrap();
    assert_fails(&run(&[&"--port", &"0", &"--data", &server.folder.path()]), "it is empty");
    assert_eq!(fs::read(log).unwrap(), before);
}

#[tokio::test]
async fn the_log_tells_of_tables_and_refusals_and_holds_no_secret() {
    const SEED: u64 = 918_273_645_546_372;
    let server = Server::start("");
    let mut client = server.client();
    let table = client.table(marble("human,human,human,human", SEED)).await;
    for (person, token) in table.tokens.iter().enumerate() {
        let prompt = client.state(&table, Some(person)).await["prompt"]["id"].clone();
        for wrong in [json!({"swap": [0, 1]}), json!({"master": SEED})] {
            client
                .post(&table, person, "/moves", json!({"prompt": prompt, "move": wrong}))
                .await
                .json(422);
        }
        client.call(&table.path(&format!("/{token}?{token}")), Some(token), None).await.json(404);
    }
    client
        .call("/tables", None, Some(json!({"game": "wgg", "seats": [SEED, SEED]})))
        .await
        .json(422);
    client.call(&table.path("/moves"), None, Some(json!({}))).await.json(401);
    play_out(&mut client, &table).await;

    let (log, code) = (server.log_with("a game is over").await, &table.code);
    assert!(
        log.contains(&format!("made a table table={code} game=marble from=127.0.0.1")),
        "{log}"
    );
    let refusal = format!(
        "status=401 route=/tables/{{code}}/moves table={code} from=127.0.0.1 why=\"this needs a seat"
    );
    assert!(log.contains(&refusal) && log.matches("status=422").count() == 9, "{log}");
    let roles = ["master", "seer", "gambler", "ordinary"].map(String::from);
    for secret in table.tokens.into_iter().chain(roles).chain([SEED.to_string()]) {
        assert!(!log.to_lowercase().contains(&secret), "{secret} in {log}");
    }

    for _ in 0..100 {
        client.call("/nowhere", None, None).await.json(404);
    }
    let last = client.table(wgg("human,human", 1)).await;
    assert!(server.log_with(&last.code).await.matches("refused").count() < 40);
}

#[tokio::test]
async fn idle_tables_are_deleted_only_with_keep_days() {
    let mut server = Server::start_in(long_games(2, 500, "random"), "");
    let mut browser = Browser::new(&server).await;
    let own = browser.make("game=wgg").await;
    browser.answer(&own).await;
    server.kill();
    let database = rusqlite::Connection::open(server.database()).unwrap();
    database
        .execute("UPDATE tables SET changed_at = unixepoch() - 86400 * iif(id = 1, 29, 31)", [])
        .unwrap();
    server.restart();
    assert_eq!(server.client().state(&long_table(0), Some(0)).await["seat"], 0);

    server.flags = "--keep-days 30".into();
    server.restart();
    server.log_with(&format!("deleted an idle table table={}", &own["/tables/".len()..])).await;
    server.client().call(&long_table(0).path(""), None, None).await.refused(404, "no table");
    assert_eq!(server.client().state(&long_table(1), Some(0)).await["seat"], 0);
    for (table, id) in [
        ("tables", "id"),
        ("starts", "table_id"),
        ("lines", "table_id"),
        ("answers", "table_id"),
        ("browser_tables", "table_id"),
    ] {
        let others = database.query_row(
            &format!("SELECT count(*) FROM {table} WHERE {id} != 1"),
            [],
            |row| row.get(0),
        );
        assert_eq!(others, Ok(0), "{table}");
    }
}

#[tokio::test]
async fn only_making_a_table_needs_the_password_and_a_browser_gives_it_once() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("password");
    fs::write(&file, "\u{feff}blå marbles\r\n").unwrap();
    let mut server = Server::start_in(folder, "--password-file password");
    let (mut host, mut guest) = (Browser::new(&server).await, Browser::new(&server).await);
    assert!(
        host.get("/").await.contains("name=\"password\"")
            && host.get("/new/wgg").await.contains("name=\"password\"")
    );
    host.refused("/tables", "game=wgg", 403, "password").await;
    host.refused("/tables", "game=wgg&password=marbles", 403, "not the password").await;
    let table = host.make("game=wgg&seats=human&seats=human&password=bl%C3%A5+marbles").await;
    guest.post(&format!("{table}/seats"), "name=Kim").await;
    guest.refused("/tables", "game=wgg", 403, "password").await;
    assert!(!host.cookie_header().contains("marbles"));

    server.restart();
    host.client = server.client();
    assert!(!host.get("/").await.contains("name=\"password\""));
    host.make("game=wgg").await;
    let mut program = server.client();
    let mut make = async |password: &str| {
        program.call("/tables", None, Some(json!({"game": "wgg", "password": password}))).await
    };
    make("blå marbles").await.json(201);
    for _ in 0..10 {
        make("guess").await.refused(403, "not the password");
    }
    make("blå marbles").await.refused(429, "wrong passwords");

    fs::write(&file, "another").unwrap();
    server.restart();
    host.client = server.client();
    host.refused("/tables", "game=wgg", 403, "password").await;
    server.kill();
    for text in [" \n", "two\nlines"] {
        fs::write(&file, text).unwrap();
        assert_fails(
            &run(&[&"--password-file", &file, &"--data", &server.folder.path()]),
            "one line",
        );
    }
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::support::under_ulimit;
    use std::os::unix::fs::PermissionsExt;

    fn signal(server: &Server, name: &str) {
        let kill = format!("kill -{name} {}", server.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    fn stop(server: &mut Server, name: &str) -> Option<i32> {
        signal(server, name);
        server.child.wait().unwrap().code()
    }

    #[tokio::test]
    async fn after_a_stop_the_file_alone_is_whole() {
        // A test runner may itself ignore the others.
        for name in ["HUP", "TERM"].into_iter().skip(tabletop_files::is_ignored_signal(1).into()) {
            let mut server = Server::start("");
            let table = endless_game(&server).await;
            let state =
                wait_for(&mut server.client(), &table, 0, |state| state["view"]["round"] != 1)
                    .await;
            assert_eq!(stop(&mut server, name), Some(0));
            let later = server_from(&server.database()).client().state(&table, Some(0)).await;
            assert!(
                later["events"]
                    .as_array()
                    .unwrap()
                    .starts_with(state["events"].as_array().unwrap())
            );
        }
    }

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn under_nohup_it_outlasts_its_terminal() {
        let mut nohup = Command::new("nohup");
        nohup.arg(PROGRAM);
        let mut server = Server::start_with(nohup, TempDir::new().unwrap(), "");
        signal(&server, "HUP");
        let table = server.client().table(wgg("human,random", 1)).await;
        play_out(&mut server.client(), &table).await;
        assert_eq!(stop(&mut server, "TERM"), Some(0));
    }

    #[tokio::test]
    async fn a_stop_while_another_program_reads_says_that_the_file_is_not_whole() {
        let mut server = Server::start("");
        let reader = rusqlite::Connection::open(server.database()).unwrap();
        reader.execute_batch("BEGIN; SELECT count(*) FROM tables").unwrap();
        let table = server.client().table(wgg("human,human", 1)).await;
        assert_eq!(stop(&mut server, "TERM"), Some(1));
        assert!(
            server.log_with("another program is reading it").await.contains("would not be whole")
        );
        server.restart();
        assert_eq!(server.client().state(&table, Some(0)).await["state"], "playing");
    }

    /// A limit on the size of files stands for a full disk.
    #[tokio::test]
    async fn on_a_full_disk_the_health_check_fails_and_so_does_a_stop() {
        let mut server = Server::start_in(long_games(3, 1_000, "random"), "");
        assert_eq!(stop(&mut server, "TERM"), Some(0));
        server.restart_with(under_ulimit("-f 512"));
        let mut client = server.client();
        assert_eq!(client.call("/health", None, None).await.json(200), json!({"ok": true}));
        let mut made = 0;
        while client.call("/tables", None, Some(wgg("human,human", 1))).await.status == 201 {
            made += 1;
            assert!(made < 1_000);
        }
        client.call("/health", None, None).await.refused(503, "could not store");
        assert_eq!(stop(&mut server, "TERM"), Some(1));
        assert!(server.log_with("would not be whole").await.contains("ERROR failed status=503"));
        server.restart();
        server.client().call("/health", None, None).await.json(200);
    }

    #[tokio::test]
    async fn the_secrets_are_private_in_a_folder_that_is_not() {
        let folder = long_games(1, 1, "random");
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        for (name, mode) in [("", 0o755), ("tables.sqlite", 0o644)] {
            fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(mode))
                .unwrap();
        }
        let server = Server::start_in(folder, "");
        let folder = server.folder.path();
        assert!(run(&[&"backup", &folder.join("copy"), &"--data", &folder]).status.success());
        for name in ["tables.sqlite", "tables.sqlite-wal", "tables.sqlite-shm", "copy"] {
            assert_eq!(mode(&folder.join(name)), 0o600, "{name}");
        }
        assert_eq!(mode(folder), 0o755);
    }
}
