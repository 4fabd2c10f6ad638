//! A child process that cannot hold up the Editor: every wait is bounded, and dropping it kills it.

use crate::threads;
use crossbeam_channel::{Receiver, Sender, select};
use std::io::{self, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Process<T> {
    child: Child,
    requests: Sender<Vec<u8>>,
    answers: Receiver<T>,
    stopped: Receiver<()>,
}

#[derive(Debug, PartialEq)]
pub enum Fault {
    Exited,
    TimedOut,
    Stopped,
}

impl<T: Send + 'static> Process<T> {
    /// `read` takes one answer from the child's output: the first unasked, and then one for each request.
    pub fn spawn(
        command: &mut Command,
        stopped: &Receiver<()>,
        read: fn(&mut BufReader<ChildStdout>) -> Option<T>,
    ) -> io::Result<Self> {
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut output = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let mut input = child.stdin.take().expect("stdin is piped");
        let ((requests, asked), (answered, answers)) = (crossbeam_channel::bounded(1), crossbeam_channel::bounded(1));
        let process = Self { child, requests, answers, stopped: stopped.clone() };
        // It writes too, since a frozen child would block a request that is larger than the pipe.
        threads::spawn("unitymcp-pipe", move || {
            while let Some(answer) = read(&mut output)
                && answered.send(answer).is_ok()
                && asked.recv().is_ok_and(|request| input.write_all(&request).is_ok())
            {}
        })?;
        Ok(process)
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn ask(&self, request: Vec<u8>) -> Result<T, Fault> {
        self.requests.send(request).map_err(|_| Fault::Exited)?;
        self.answer()
    }

    pub fn answer(&self) -> Result<T, Fault> {
        select! {
            recv(self.answers) -> answer => answer.map_err(|_| Fault::Exited),
            recv(self.stopped) -> _ => Err(Fault::Stopped),
            default(PATIENCE) => Err(Fault::TimedOut),
        }
    }
}

impl<T> Drop for Process<T> {
    fn drop(&mut self) {
        // Both fail only for a process that has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Exited => write!(formatter, "exited"),
            Self::TimedOut => write!(formatter, "took over {} s", PATIENCE.as_secs()),
            Self::Stopped => write!(formatter, "was stopped"),
        }
    }
}
