//! A real server in a folder of its own, and a client for it. The load benchmark uses these too.

use futures_util::StreamExt;
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper::{HeaderMap, Request, body::Bytes};
use hyper_util::rt::TokioIo;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::tungstenite::{self, client::IntoClientRequest, protocol::WebSocketConfig};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_tabletop-web");
/// This only keeps a broken test from hanging.
pub(crate) const LIMIT: Duration = Duration::from_secs(60);

/// The limits that a server has by default.
pub(crate) const USUAL_LIMITS: &str = "--tables-per-minute 120";

/// The server under one of the shell's limits, such as `-f 512`.
#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) fn under_ulimit(limit: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit}; exec \"$0\" \"$@\""), PROGRAM]);
    shell
}

pub(crate) type Socket = WebSocketStream<TcpStream>;
pub(crate) type Failure = Box<dyn std::error::Error + Send + Sync>;

pub(crate) struct Server {
    pub(crate) child: Child,
    pub(crate) address: String,
    pub(crate) folder: TempDir,
    pub(crate) flags: String,
}

impl Server {
    pub(crate) fn start(flags: &str) -> Self {
        Self::start_in(TempDir::new().unwrap(), flags)
    }

    pub(crate) fn start_in(folder: TempDir, flags: &str) -> Self {
        Self::start_with(Command::new(PROGRAM), folder, flags)
    }

    pub(crate) fn start_with(command: Command, folder: TempDir, flags: &str) -> Self {
        let (child, address) = spawn(command, folder.path(), flags);
        Self { child, address, folder, flags: flags.into() }
    }

    /// Kills the server as `kill -9` does, and starts it again with `command`.
    pub(crate) fn restart_with(&mut self, command: Command) {
        self.kill();
        (self.child, self.address) = spawn(command, self.folder.path(), &self.flags);
    }

    pub(crate) fn restart(&mut self) {
        self.restart_with(Command::new(PROGRAM));
    }

    pub(crate) fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.folder.path().join("tables.sqlite")
    }

    /// The log, once it has this text.
    pub(crate) async fn log_with(&self, text: &str) -> String {
        let began = std::time::Instant::now();
        loop {
            let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap();
            if log.contains(text) {
                return log;
            }
            assert!(began.elapsed() < LIMIT, "no {text:?} in {log}");
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub(crate) fn client(&self) -> Client {
        Client::new(&self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub(crate) fn spawn(mut command: Command, folder: &Path, flags: &str) -> (Child, String) {
    let log = std::fs::File::options().append(true).create(true).open(folder.join("log")).unwrap();
    command.args(["--port", "0", "--no-open", "--data"]).arg(folder).args(flags.split_whitespace());
    if !flags.contains("--delay") {
        command.args(["--delay", "0"]);
    }
    // Tests ask far faster than people do, and would spend their time being slowed down.
    if !flags.contains("--tables-per-minute") {
        command.args(["--tables-per-minute", "9999"]);
    }
    let mut child = command.current_dir(folder).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
    let line =
        BufReader::new(child.stdout.take().unwrap()).lines().next().expect("an address").unwrap();
    (child, line.strip_prefix("http://").unwrap().into())
}

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
}

impl Reply {
    #[track_caller]
    pub(crate) fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub(crate) fn refused(&self, status: u16, why: &str) {
        assert!(self.json(status)["error"].as_str().unwrap().contains(why), "{}", self.text);
    }
}

/// A table, with the tokens of its people in the order in which they sat.
#[derive(Clone, Debug)]
pub(crate) struct Seated {
    pub(crate) code: String,
    pub(crate) tokens: Vec<String>,
}

impl Seated {
    pub(crate) fn path(&self, rest: &str) -> String {
        format!("/tables/{}{rest}", self.code)
    }

    fn token(&self, person: Option<usize>) -> Option<&str> {
        person.map(|person| &*self.tokens[person])
    }
}

pub(crate) struct Client {
    pub(crate) address: String,
    /// Its own address.
    pub(crate) from: Ipv4Addr,
    connection: Option<SendRequest<Full<Bytes>>>,
}

impl Client {
    pub(crate) fn new(address: &str) -> Self {
        Self { address: address.into(), from: Ipv4Addr::LOCALHOST, connection: None }
    }

    /// Sends `request`, which is a method and a path.
    pub(crate) async fn try_send(
        &mut self,
        request: &str,
        headers: &[(&str, &str)],
        body: impl Into<Bytes>,
    ) -> Result<Reply, Failure> {
        let (method, path) = request.split_once(' ').unwrap();
        let mut request =
            Request::builder().method(method).uri(path).body(Full::new(body.into()))?;
        for &(name, value) in [("host", &*self.address)].iter().chain(headers) {
            let value = hyper::header::HeaderValue::from_bytes(value.as_bytes())?;
            request.headers_mut().insert(name.parse::<hyper::header::HeaderName>()?, value);
        }
        let mut connection = match self.connection.take().filter(|open| !open.is_closed()) {
            Some(open) => open,
            None => {
                let (sender, driver) = handshake(TokioIo::new(self.connect().await?)).await?;
                tokio::spawn(driver);
                sender
            }
        };
        connection.ready().await?;
        let (head, body) =
            tokio::time::timeout(LIMIT, connection.send_request(request)).await??.into_parts();
        let text = String::from_utf8_lossy(&body.collect().await?.to_bytes()).into();
        // After a refusal the server may close a connection whose body it has not read.
        self.connection = head.status.is_success().then_some(connection);
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, text })
    }

    pub(crate) async fn send(
        &mut self,
        request: &str,
        headers: &[(&str, &str)],
        body: impl Into<Bytes>,
    ) -> Reply {
        self.try_send(request, headers, body).await.unwrap()
    }

    /// A request for JSON: a POST if it has a `body`.
    pub(crate) async fn try_call(
        &mut self,
        path: &str,
        token: Option<&str>,
        body: Option<Value>,
    ) -> Result<Reply, Failure> {
        let bearer = token.map(|token| format!("Bearer {token}"));
        let mut headers =
            vec![("accept", "application/json"), ("content-type", "application/json")];
        headers.extend(bearer.as_deref().map(|bearer| ("authorization", bearer)));
        let request = format!("{} {path}", if body.is_some() { "POST" } else { "GET" });
        self.try_send(&request, &headers, body.map(|body| body.to_string()).unwrap_or_default())
            .await
    }

    pub(crate) async fn call(
        &mut self,
        path: &str,
        token: Option<&str>,
        body: Option<Value>,
    ) -> Reply {
        self.try_call(path, token, body).await.unwrap()
    }

    /// Makes a table, and seats someone at each of its human seats.
    pub(crate) async fn table(&mut self, request: Value) -> Seated {
        let people =
            request["seats"].as_array().unwrap().iter().filter(|seat| *seat == "human").count();
        let code = self.call("/tables", None, Some(request)).await.json(201)["table"]
            .as_str()
            .unwrap()
            .into();
        let mut table = Seated { code, tokens: Vec::new() };
        for _ in 0..people {
            let seat = self.call(&table.path("/seats"), None, Some(json!({}))).await.json(201);
            table.tokens.push(seat["token"].as_str().unwrap().into());
        }
        table
    }

    pub(crate) async fn post(
        &mut self,
        table: &Seated,
        person: usize,
        route: &str,
        body: Value,
    ) -> Reply {
        self.call(&table.path(route), table.token(Some(person)), Some(body)).await
    }

    pub(crate) async fn state(&mut self, table: &Seated, person: Option<usize>) -> Value {
        self.call(&table.path(""), table.token(person), None).await.json(200)
    }

    pub(crate) async fn page(&mut self, table: &Seated, person: Option<usize>) -> String {
        let bearer = table.token(person).map(|token| format!("Bearer {token}"));
        let headers = Vec::from_iter(bearer.as_deref().map(|bearer| ("authorization", bearer)));
        self.send(&format!("GET {}", table.path("")), &headers, "").await.text
    }

    /// Opens a WebSocket, or gives the status that refused it: 0 if there was none.
    pub(crate) async fn try_socket(
        &self,
        path: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Socket, u16> {
        let mut request = format!("ws://{}{path}", self.address).into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let config = WebSocketConfig::default().read_buffer_size(16 << 10);
        match client_async_with_config(request, self.connect().await.unwrap(), Some(config)).await {
            Ok((socket, _)) => Ok(socket),
            Err(tungstenite::Error::Http(response)) => Err(response.status().as_u16()),
            Err(_) => Err(0),
        }
    }

    pub(crate) async fn socket(
        &self,
        table: &Seated,
        person: Option<usize>,
        format: &str,
    ) -> Socket {
        let bearer = table.token(person).map(|token| format!("Bearer {token}"));
        let headers = Vec::from_iter(bearer.as_deref().map(|bearer| ("authorization", bearer)));
        self.try_socket(&table.path(&format!("/live?format={format}")), &headers).await.unwrap()
    }

    /// Asks for `path`, and reads no more of the reply than its status.
    pub(crate) async fn leave_unread(&self, path: &str) -> std::io::Result<(u16, TcpStream)> {
        let (mut stream, mut start) = (self.connect().await?, [0; 12]);
        let request =
            format!("GET {path} HTTP/1.1\r\nhost: localhost\r\naccept: application/json\r\n\r\n");
        stream.write_all(request.as_bytes()).await?;
        stream.read_exact(&mut start).await?;
        Ok((String::from_utf8_lossy(&start[9..]).parse().unwrap(), stream))
    }

    pub(crate) async fn connect(&self) -> std::io::Result<TcpStream> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((self.from, 0).into())?;
        let stream = socket.connect(self.address.parse().unwrap()).await?;
        stream.set_nodelay(true).map(|()| stream)
    }
}

/// The socket's next text, or `None` if it has closed.
pub(crate) async fn next_text(socket: &mut Socket) -> Option<String> {
    loop {
        if let tungstenite::Message::Text(text) =
            tokio::time::timeout(LIMIT, socket.next()).await.unwrap()?.ok()?
        {
            return Some(text.as_str().into());
        }
    }
}
