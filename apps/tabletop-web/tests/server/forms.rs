//! What a browser sends with no script: forms, cookies and links.

use crate::players::{play_out, wgg};
use crate::support::{Client, Reply, Server};

const FORM: (&str, &str) = ("content-type", "application/x-www-form-urlencoded");

fn header<'a>(reply: &'a Reply, name: &str) -> &'a str {
    reply.headers.get(name).unwrap_or_else(|| panic!("no {name} in {reply:?}")).to_str().unwrap()
}

fn cookie(reply: &Reply) -> &str {
    header(reply, "set-cookie").split(';').next().unwrap()
}

pub(crate) async fn upload(client: &mut Client, deck: &[u8]) -> Reply {
    let head = "--x\r\nContent-Disposition: form-data; name=\"game\"\r\n\r\nwgg\r\n\
                --x\r\nContent-Disposition: form-data; name=\"deck\"; filename=\"../../deck\"\r\n\r\n";
    let body = [head.as_bytes(), deck, b"\r\n--x--\r\n"].concat();
    client.send("POST /tables", &[("content-type", "multipart/form-data; boundary=x")], body).await
}

#[tokio::test]
async fn one_post_starts_a_game_which_the_front_page_then_lists_for_that_browser_alone() {
    let server = Server::start("");
    let mut client = server.client();
    let made = client
        .send("POST /tables", &[FORM], "game=wgg&name=Kim&rules.ties=reroll&rules.max_rounds=")
        .await;
    let (path, browser) = (header(&made, "location"), [("cookie", cookie(&made)), FORM]);
    assert!(header(&made, "set-cookie").contains("HttpOnly; SameSite=Lax"));
    assert!(client.send("GET /", &browser, "").await.text.contains(path));
    assert!(!client.send("GET /", &[], "").await.text.contains(path));

    let page = client.send(&format!("GET {path}"), &browser, "").await;
    assert!(page.text.contains("<title>Your turn") && page.text.contains("are rolled again"));
    assert!(header(&page, "content-security-policy").starts_with("default-src 'none'"));
    let prompt =
        page.text.split("name=\"prompt\" value=\"").nth(1).unwrap().split('"').next().unwrap();
    let moved = client
        .send(&format!("POST {path}/moves"), &browser, format!("prompt={prompt}&answer=Air"))
        .await;
    assert_eq!((moved.status, header(&moved, "location")), (303, path));
    assert!(client.send(&format!("GET {path}"), &browser, "").await.text.contains("Send a god"));

    let code = path.rsplit('/').next().unwrap().to_lowercase();
    for way_in in [format!("GET /join?code=+{code}"), format!("GET /t/{code}")] {
        assert_eq!(header(&client.send(&way_in, &[], "").await, "location"), path);
    }
}

#[tokio::test]
async fn an_uploaded_deck_comes_back_as_it_was_saved_and_a_wrong_one_gets_the_stores_message() {
    let server = Server::start("");
    let mut client = server.client();
    let deck = format!(
        "# Mine\r\n{}",
        (0..6).map(|n| format!("God {n};;10;20;30;40\r\n")).collect::<String>()
    );
    let made = upload(&mut client, deck.as_bytes()).await;
    assert_eq!(
        client
            .send(&format!("GET {}/GameCards.dat", header(&made, "location")), &[], "")
            .await
            .text,
        deck
    );
    for (wrong, why) in
        [("Zeus|Sky|1|2|x|4", "Line 1: Air"), ("Zeus|Sky|1|2|3|4", "at least 6 cards")]
    {
        let refused = upload(&mut client, wrong.as_bytes()).await;
        assert!(refused.status == 422 && refused.text.contains(why), "{}", refused.text);
    }
    assert_eq!(upload(&mut client, &vec![b'#'; (256 << 10) + 1]).await.status, 413);
}

#[tokio::test]
async fn a_private_link_moves_a_seat() {
    let server = Server::start("");
    let mut client = server.client();
    let table = client.table(wgg("human,human", 1)).await;
    let link = client.call(&table.path("/device"), Some(&table.tokens[1]), None).await.text;
    assert!(link.contains(&format!("/claim#{}", table.tokens[1])));
    let claim = format!("POST {}", table.path("/claim"));
    assert_eq!(client.send(&claim, &[FORM], "token=guess").await.status, 403);
    let claimed = client.send(&claim, &[FORM], format!("token={}", table.tokens[1])).await;
    let headers = [("cookie", cookie(&claimed)), ("accept", "application/json")];
    assert_eq!(
        client.send(&format!("GET {}", table.path("")), &headers, "").await.json(200)["seat"],
        1
    );
}

#[tokio::test]
async fn behind_a_proxy_links_have_its_path_and_the_cookie_is_secure() {
    let server = Server::start("--public-url https://games.example/club/ --tables-per-minute 1");
    let mut client = server.client();
    let from = |address| {
        [
            FORM,
            ("host", "games.example"),
            ("origin", "https://games.example"),
            ("x-forwarded-for", address),
        ]
    };
    for (request, address) in
        [("POST /club/tables", "192.0.2.1"), ("POST /tables", "192.0.2.1, 192.0.2.2")]
    {
        let made = client.send(request, &from(address), "game=wgg&seats=human&seats=human").await;
        assert!(
            header(&made, "set-cookie").contains("Path=/club;")
                && header(&made, "set-cookie").contains("; Secure")
        );
        let lobby = client
            .send(&format!("GET {}", header(&made, "location")), &from(address), "")
            .await
            .text;
        assert!(
            lobby.contains("https://games.example/club/t/")
                && lobby.contains("\"/club/assets/style.css")
        );
    }
    assert_eq!(
        client.send("POST /tables", &from("192.0.2.9, 192.0.2.1"), "game=wgg").await.status,
        429
    );
}

#[tokio::test]
async fn every_step_of_a_replay_can_be_shown() {
    let server = Server::start("");
    let mut client = server.client();
    for (request, secret) in [
        (crate::players::marble("human,random,random,random", 1), "secretly"),
        (wgg("human,random", 1), "is dealt"),
    ] {
        let table = client.table(request).await;
        let moves = play_out(&mut client, &table).await.lines().count() - 2;
        for step in 0..=moves + 1 {
            let page = client
                .send(&format!("GET {}?step={step}", table.path("/games/1")), &[], "")
                .await
                .text;
            assert!(page.contains(&format!("move {} of {moves}", step.clamp(1, moves))));
            assert!(step != 3 || page.contains(secret));
        }
    }
}

#[tokio::test]
async fn an_address_that_cannot_hold_a_seat_gets_true_advice() {
    let json = ("accept", "application/json");
    for (flags, host, advice) in [
        ("", "192.168.1.2:8100", "start it with --lan"),
        ("", "pc.fritz.box:8100", "start it with --lan --public-url http://pc.fritz.box:8100"),
        ("--public-url https://games.example", "pc.fritz.box", "open https://games.example/"),
    ] {
        let server = Server::start(flags);
        server.client().send("GET /", &[json, ("host", host)], "").await.refused(403, advice);
    }
    let advised = Server::start("--public-url http://pc.fritz.box:8100");
    let headers = [("host", "pc.fritz.box:8100"), ("origin", "http://pc.fritz.box:8100")];
    assert_eq!(advised.client().send("POST /tables", &headers, "game=wgg").await.status, 303);
}
