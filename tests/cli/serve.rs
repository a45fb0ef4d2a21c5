use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::lab::Lab;

/// A server of this test's own, on a free port.
struct Served {
    child: Child,
    host: String,
    token: String,
}

impl Served {
    fn start(lab: &Lab, arguments: &str) -> Served {
        let mut child = lab.command(&format!("serve --port 0 {arguments}")).spawn().unwrap();
        let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let [host, token] = [2, 3].map(|place| line.split('/').nth(place).unwrap().to_owned());
        Served { child, host, token }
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
            &format!("POST /{}/api/{route}", self.token),
            &format!("Host: {}\r\n", self.host),
            body.to_string().as_bytes(),
        )
    }

    fn post(&self, route: &str, body: &Value) -> (u16, String) {
        answer(self.begin(route, body))
    }

    fn get(&self, path: &str) -> (u16, String) {
        answer(self.send(&format!("GET {path}"), &format!("Host: {}\r\n", self.host), b""))
    }

    fn get_json(&self, route: &str) -> Value {
        serde_json::from_str(&self.get(&format!("/{}/api/{route}", self.token)).1).unwrap()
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
        for page in ["", "api/setup"] {
            assert_eq!(
                answer(served.send(&format!("GET /{}/{page}", served.token), &headers, b"")).0,
                status,
                "{headers}"
            );
        }
    }
    lab.reversi(&format!("serve --port {}", &host[10..])).fails(1, &["another --port"]);
}

#[test]
fn a_request_without_the_token_gets_nothing() {
    let lab = Lab::new();
    lab.write("games.pgn", "[Black \"Ann\"]\n1. f5 d6 *\n");
    let [served, other] = [(); 2].map(|()| Served::start(&lab, "--open games.pgn"));
    let (token, host) = (&served.token, format!("Host: {}\r\n", served.host));
    let list = format!("api/lists/{}", served.get_json("setup")["opened"].as_str().unwrap());
    let refusal = served.get("/");
    assert!(refusal.0 == 403 && refusal.1.contains("address that `reversi serve` printed"), "{refusal:?}");
    for wrong in ["", "/", "/0", &format!("/{}", other.token), &format!("/{}", &token[..31])] {
        for page in ["", "page.js", "api/setup", &list, &format!("{list}/0")] {
            assert_eq!(served.get(&format!("/{token}/{page}")).0, 200, "{page}");
            assert_eq!(served.get(&format!("{wrong}/{page}")), refusal, "{wrong}/{page}");
        }
        let body = question("random", 1).to_string();
        assert_eq!(answer(served.send(&format!("POST {wrong}/api/move"), &host, body.as_bytes())), refusal);
    }
    assert_eq!(served.get(&format!("/{token}")).0, 303);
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
        game["steps"] = json!([[0, square]]);
        let (status, text) = served.post("frames", &game);
        assert!(status == 400 && text.contains(reason), "{text}");
    }
    game["steps"] = json!([[1, 19]]);
    assert_eq!(served.post("frames", &game).0, 400);
    assert_eq!(served.post("values", &json!({ "start": "XO", "moves": [] })).0, 400);
    assert_eq!(served.post("frames", &json!("x".repeat(1 << 20))).0, 413);
    assert_eq!(served.post("load/big.txt", &json!("x".repeat(16 << 20))).0, 413);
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
    let route = format!("lists/{}", served.get_json("setup")["opened"].as_str().unwrap());
    let list = served.get_json(&route);
    assert_eq!((&list["rows"][0]["number"], &list["rows"][0]["names"]), (&json!(2), &json!(["", ""])));
    assert!(list["warnings"][0].as_str().unwrap().contains("some.txt:1"), "{list}");
    let status = |index| served.get(&format!("/{}/api/{route}/{index}", served.token)).0;
    assert_eq!([status(0), status(1)], [200, 400]);
}
