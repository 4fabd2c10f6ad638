//! The server inside the Unity Editor. It holds everything that must outlive a domain reload, and never calls C#.

#[cfg(test)]
mod abuse;
mod calls;
mod catalog;
mod compiler;
mod control;
mod ffi;
mod holdup;
mod host;
mod ledger;
mod logs;
mod memory;
mod pulse;
mod server;
mod status;
mod threads;

/// What a caller is told of a panic, which is caught where its request came in.
const PANICKED: &str = "The native library failed inside. Please report this, with the Editor's log.";
