//! The example keeps the contract, and has everything that a game is promised.

use example_game::{Mia, cautious};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use tabletop_checks::sandbox::Sandbox;

fn program() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_example-game"))
}

/// Answers any prompt: each wrong line is refused, and the next is tried.
fn answers() -> String {
    "doubt\n21\n".repeat(100)
}

#[test]
fn the_game_and_its_bot_keep_the_contract() {
    tabletop_testing::check_game(Mia::default());
    tabletop_testing::check_decider(Mia::default(), cautious);
}

#[test]
fn a_lie_and_a_wrong_doubt_each_cost_a_life() {
    let lines = [
        r#"{"format":1,"game":"mia"}"#,
        r#"{"roll":65} {"claim":11} "doubt""#,
        r#"{"roll":21} {"claim":66} "doubt""#,
        r#"{"roll":31} {"claim":31} "believe" {"roll":32} {"claim":21} "doubt""#,
    ];
    let summary = program().typing("replay - --json", lines.join(" ").replace(' ', "\n")).json();
    assert_eq!((&summary["lives"], &summary["rounds"]), (&json!([1, 1, 1, 2, 2]), &json!(3)));
}

#[test]
fn a_person_leaves_resumes_and_replays_and_sees_only_their_own_dice() {
    let program = program();
    let left = program.typing("--seed 3", "help\nhint\n21\nquit\n").ok();
    assert!(left.contains("Ada secretly rolls") && left.contains("There is no hint"), "{left}");
    assert!(!left.contains("auto"), "{left}");
    let rest = program.typing("play --resume", answers()).ok();
    assert!(rest.contains(" wins!") && !rest.contains("Ben secretly"), "{rest}");
    assert!(program.run("games").ok().contains("cautious"));
    assert!(program.run("replay").ok().contains("Ben secretly"));
    assert!(!program.run("replay --as Eva").ok().contains("Ben secretly"));
    program.run("review").ends(2, &["no advisor"]);
    program.run("--rules '{\"lives\":3}'").ends(2, &["no settings"]);
    program.run("--names A,B").ends(2, &["5 names"]);
}

#[test]
fn a_game_that_draws_no_board_still_shows_one() {
    let asked = |typed: &str| program().typing("--seed 3", typed).ok();
    let (with, without) = (asked("board\n"), asked(""));
    assert!(with.matches("Lives").count() > without.matches("Lives").count(), "{with}");
}

#[test]
fn a_simulation_has_a_report_and_rows() {
    let program = program();
    let seats = "--seats cautious,random,random,random,random --rotate";
    let files = "--csv games.csv --rounds-csv rounds.csv";
    let report = program.run(&format!("sim --seed 1 --games 200 --json {seats} {files}")).json();
    assert!(report["wins"][0].as_u64().unwrap() > 100, "{report}");
    let (games, rounds) = (program.read("games.csv"), program.read("rounds.csv"));
    assert!(games.starts_with("seed,game_number,entry,seat,result,rounds,entry_number\n1,1,"));
    assert_eq!((games.matches(",win,").count(), games.lines().count()), (200, 1 + 5 * 200));
    let rounds_of = |row: &str| row.split(',').nth(5).unwrap().parse::<usize>().unwrap();
    assert_eq!(rounds.lines().count(), 1 + games.lines().skip(1).map(rounds_of).sum::<usize>());
}

#[cfg(unix)]
#[test]
fn a_league_ranks_an_outside_bot() {
    let program = program();
    let first_legal = r#"while read -r line; do case $line in '{"decide"'*)
        line=${line#*'"legal":['}; echo "${line%%[],]*}";; esac; done"#;
    program.write("first.sh", first_legal);
    program.write("roster.csv", "name,command\na,sh first.sh\nb,sh first.sh\nc,sh first.sh\n");
    let standings =
        program.run("league roster.csv --no-sandbox --out out --games 40 --seed 1 --json").json();
    let rows = standings["standings"].as_array().unwrap();
    assert_eq!((rows.len(), &rows[0]["name"]), (5, &json!("cautious")), "{standings}");
    assert!(rows.iter().all(|row| row["forfeits"] == 0 && row["games"] != 0), "{standings}");
}

struct Server(Child, String);

impl Server {
    fn start(folder: &Sandbox) -> Self {
        let mut command = folder.command("--port 0 --delay 0 --data data");
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, address.replace("http://", ""))
    }

    fn call(&self, request: &str, token: &str, body: Value) -> Value {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        let body = body.to_string();
        let token =
            if token.is_empty() { "X: x".into() } else { format!("Authorization: Bearer {token}") };
        let headers = format!("Host: localhost\r\nAccept: application/json\r\n{token}");
        write!(
            stream,
            "{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with("HTTP/1.0 2"), "{reply}");
        serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
fn a_table_outlasts_a_restart_and_a_bot_can_stand_in() {
    let folder = Sandbox::new(env!("CARGO_BIN_EXE_example-game-web"));
    let server = Server::start(&folder);
    let made = server.call("POST /tables", "", json!({"game": "mia"}));
    let table = format!("/tables/{}", made["table"].as_str().unwrap());
    let seat = server.call(&format!("POST {table}/seats"), "", json!({}));
    let token = seat["token"].as_str().unwrap();
    let show = |server: &Server| server.call(&format!("GET {table}"), token, json!({}));
    let before = show(&server);
    assert!(before["view"]["roll"].is_number() && before["hints"] == false, "{before}");
    assert!(server.call(&format!("GET {table}"), "", json!({}))["view"]["roll"].is_null());

    drop(server);
    let server = Server::start(&folder);
    assert_eq!(show(&server), before);
    let answer = json!({"prompt": before["prompt"]["id"], "move": {"claim": 31}});
    server.call(&format!("POST {table}/moves"), token, answer);
    server.call(&format!("POST {table}/away"), token, json!({"away": true}));
    tabletop_checks::sandbox::wait_until("the end", || show(&server)["state"] == "over");
}
