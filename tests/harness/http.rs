use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

/// One connection to a server of ours on loopback. It writes requests by hand, so that they can be wrong.
pub struct Http {
    pub port: u16,
    pub token: String,
    /// Of the last response, in lower case.
    headers: Vec<String>,
    stream: BufReader<TcpStream>,
}

impl Http {
    pub fn connect(port: u16, token: &str) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self { port, token: token.into(), headers: Vec::new(), stream: BufReader::with_capacity(1 << 16, stream) }
    }

    pub fn command(&mut self, body: Value) -> Value {
        serde_json::from_str(&self.post("/command", &[], body.to_string().as_bytes()).1).unwrap()
    }

    pub fn status(&mut self) -> Value {
        self.command(json!({"method": "server_status"}))["result"].take()
    }

    /// With the token and a proper Host.
    pub fn post(&mut self, path: &str, more_headers: &[&str], body: &[u8]) -> (u16, String) {
        let authorization = format!("Authorization: Bearer {}", self.token);
        self.request(&format!("POST {path}"), &[&["Host: 127.0.0.1", &authorization], more_headers].concat(), body)
    }

    pub fn request(&mut self, start: &str, headers: &[&str], body: &[u8]) -> (u16, String) {
        self.send(start, headers, body);
        self.receive()
    }

    pub fn send(&mut self, start: &str, headers: &[&str], body: &[u8]) {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!("{start} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        self.stream.get_mut().write_all(&[head.as_bytes(), body].concat()).unwrap();
    }

    pub fn receive(&mut self) -> (u16, String) {
        let status = self.line()[9..12].parse().unwrap();
        self.headers =
            std::iter::repeat_with(|| self.line().to_lowercase()).take_while(|line| !line.is_empty()).collect();
        let mut body = Vec::new();
        if let Some(length) = self.header("content-length") {
            self.read(length.parse().unwrap(), &mut body);
        } else {
            while let length @ 1.. = u64::from_str_radix(&self.line(), 16).unwrap() {
                self.read(length, &mut body);
                self.line();
            }
            self.line();
        }
        (status, String::from_utf8(body).unwrap())
    }

    pub fn header(&self, name: &str) -> Option<String> {
        self.headers.iter().find_map(|header| header.strip_prefix(name)?.strip_prefix(": ")).map(str::to_owned)
    }

    fn read(&mut self, length: u64, into: &mut Vec<u8>) {
        self.stream.by_ref().take(length).read_to_end(into).unwrap();
    }

    fn line(&mut self) -> String {
        let mut line = String::new();
        assert!(self.stream.read_line(&mut line).unwrap() > 0, "the server closed the connection");
        line.trim_end().to_owned()
    }
}
