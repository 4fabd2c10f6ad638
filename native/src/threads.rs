//! How this library starts a thread in somebody else's process.

use std::io;
use std::thread::{Builder, JoinHandle};

pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    Builder::new().name(name.to_owned()).spawn(move || {
        #[cfg(unix)]
        block_sigpipe();
        work();
    })
}

/// A write to a closed socket or pipe must fail, not end the Editor, whatever the Editor does with that signal.
#[cfg(unix)]
fn block_sigpipe() {
    // SAFETY: the set is initialized before it is used, and only this thread's mask changes.
    unsafe {
        let mut signals = std::mem::zeroed();
        libc::sigemptyset(&mut signals);
        libc::sigaddset(&mut signals, libc::SIGPIPE);
        libc::pthread_sigmask(libc::SIG_BLOCK, &signals, std::ptr::null_mut());
    }
}
