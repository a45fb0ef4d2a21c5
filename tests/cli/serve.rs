use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::lab::Lab;

/// A server of this test's own, on a free port.
struct Served {
    child: Child,
    host: String,
}

impl Served {
    fn start(lab: &Lab, arguments: &str) -> Served {
        let mut child = lab.command(&format!("serve --port 0 {arguments}")).spawn().unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        Served { host: line.split('/').nth(2).unwrap().to_owned(), child }
    }

    fn send(&self, start: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let fixed =
            format!("Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        // A refusal may come before the whole body is sent.
        let _ = stream
            .write_all(&[format!("{start} HTTP/1.1\r\n{headers}{fixed}\r\n\r\n").as_bytes(), body].concat());
        stream
    }

    fn begin(&self, route: &str, body: &Value) -> TcpStream {
        self.send(
            &format!("POST /api/{route}"),
            &format!("Host: {}\r\n", self.host),
            body.to_string().as_bytes(),
        )
    }

    fn post(&self, route: &str, body: &Value) -> (u16, String) {
        answer(self.begin(route, body))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

fn answer(mut stream: TcpStream) -> (u16, String) {
    let mut bytes = Vec::new();
    // A server that refuses a body unread resets the connection after its answer.
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8(bytes).unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.to_owned())
}

fn question(agent: &str, seed: u64) -> Value {
    let start = reversi_engine::Position::start(reversi_engine::Size::STANDARD).to_string();
    json!({ "agent": agent, "seed": seed, "game": { "start": start, "moves": [] } })
}

#[test]
fn only_our_own_page_is_answered() {
    let lab = Lab::new();
    let served = Served::start(&lab, "");
    let host = &served.host;
    assert!(host.starts_with("127.0.0.1:"));
    for (headers, status) in [
        (format!("Host: {host}\r\nOrigin: http://{host}\r\n"), 200),
        ("Host: localhost:9\r\n".into(), 200),
        ("Host: other.example\r\n".into(), 403),
        ("Host: localhost.other.example:80\r\n".into(), 403),
        (String::new(), 403),
        (format!("Host: {host}\r\nOrigin: http://other.example\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:9\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: null\r\n"), 403),
    ] {
        for page in ["GET /", "GET /api/setup"] {
            assert_eq!(answer(served.send(page, &headers, b"")).0, status, "{headers}");
        }
    }
    lab.reversi(&format!("serve --port {}", &host[10..])).fails(1, &["another --port"]);
}

#[test]
fn a_request_can_name_only_an_agent_on_offer() {
    let lab = Lab::new();
    let served = Served::start(lab.write("mine.py", "open('ran', 'w')"), "");
    assert_eq!(served.post("move", &question("random", 1)).0, 200);
    for agent in ["./mine.py", "minimax:depth=60", "expert:weights=mine.py", ""] {
        assert_eq!(served.post("move", &question(agent, 1)).0, 400, "{agent}");
    }
    assert_eq!(lab.files(), ["mine.py"]);
}

#[test]
fn bad_and_large_requests_are_refused() {
    let lab = Lab::new();
    let served = Served::start(&lab, "");
    let mut game = question("", 0)["game"].take();
    for (square, reason) in [(0, "flips"), (27, "d4"), (u64::MAX, "off the board")] {
        game["moves"] = json!([square]);
        let (status, text) = served.post("frames", &game);
        assert!(status == 400 && text.contains(reason), "{text}");
    }
    assert_eq!(served.post("values", &json!({ "start": "XO", "moves": [] })).0, 400);
    assert_eq!(served.post("frames", &json!("x".repeat(70_000))).0, 413);
    assert_eq!(served.post("load", &json!("x".repeat(16 << 20))).0, 413);
}

#[test]
fn a_slow_or_broken_agent_gets_a_message_and_stalls_nobody() {
    let lab = Lab::new();
    lab.write("config.toml", "[agents.lost]\nplugin = 'missing'");
    let patient = Served::start(&lab, "minimax:depth=60 --move-limit 1h");
    let _thinking = patient.begin("move", &question("minimax:depth=60", 1));
    assert!(patient.post("move", &question("lost", 2)).1.contains("lost could not start"));
    // Far more games than there are seats: the unused ones make room.
    for seed in 3..100 {
        assert!(patient.post("move", &question("random", seed)).1.starts_with("{\"square\":"));
    }
    let strict = Served::start(&lab, "minimax:depth=60 --move-limit 50ms");
    assert!(strict.post("move", &question("minimax:depth=60", 1)).1.contains("took more than 50ms"));
}

#[test]
fn thinking_agents_are_limited_in_number_and_end_with_their_tabs() {
    let lab = Lab::new();
    let served = Served::start(&lab, "minimax:depth=60 --move-limit 1h");
    let tabs: Vec<TcpStream> =
        (0..60).map(|seed| served.begin("move", &question("minimax:depth=60", seed))).collect();
    let mut statuses = (100..).map(|seed| served.post("move", &question("random", seed)).0);
    crate::lab::wait_until(|| statuses.next() == Some(503));
    drop(tabs);
    crate::lab::wait_until(|| statuses.next() == Some(200));
}

#[test]
fn open_lists_what_can_be_read_and_refuses_a_path_with_no_game() {
    let lab = Lab::new();
    lab.reversi("serve --open missing").fails(1, &["missing: there is no such file"]);
    lab.write("bad.txt", "f5d6a1\n").reversi("serve --open bad.txt").fails(1, &["bad.txt:1", "a1"]);
    let served = Served::start(lab.write("some.txt", "f5d6a1\nf5f6\n"), "--open some.txt");
    let get = |path: &str| {
        answer(served.send(&format!("GET /api/{path}"), &format!("Host: {}\r\n", served.host), b""))
    };
    let list: Value = serde_json::from_str(&get("opened").1).unwrap();
    assert_eq!(list["games"][0]["number"], 2);
    assert!(list["problems"][0].as_str().unwrap().starts_with("some.txt:1"));
    assert_eq!([get("opened/0").0, get("opened/1").0], [200, 400]);
}
