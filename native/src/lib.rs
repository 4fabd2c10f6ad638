//! The server inside the Unity Editor. It holds everything that must outlive a domain reload, and never calls C#.

mod calls;
mod catalog;
mod compiler;
mod control;
mod ffi;
mod holdup;
mod host;
mod ledger;
mod logs;
mod pulse;
mod server;
mod status;
mod threads;
