//! Opens the loopback port and the user-only socket.

use interprocess::local_socket::{GenericFilePath, ListenerOptions, ToFsName, tokio::Listener};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use tokio::runtime::{Builder, Runtime};

pub struct Listeners {
    pub port: u16,
    pub socket: Option<PathBuf>,
    pub(super) tcp: tokio::net::TcpListener,
    pub(super) local: Option<Listener>,
    pub(super) runtime: Runtime,
}

impl Listeners {
    /// The port is essential. Without the socket the server works, and returns a warning.
    pub fn bind(port: u16, socket: io::Result<PathBuf>) -> Result<(Self, Vec<String>), String> {
        let runtime = Builder::new_current_thread()
            .enable_all()
            .build()
            .map_err(|error| format!("Could not start the server: {error}."))?;
        let entered = runtime.enter();
        let (tcp, port) = bind_port(port).map_err(|error| {
            format!("Could not listen on 127.0.0.1:{port}: {error}. Free that port, or change or unset UNITYMCP_PORT.")
        })?;
        let (local, socket, warnings) = match socket.and_then(|socket| Ok((bind_socket(&socket)?, socket))) {
            Ok((local, socket)) => (Some(local), Some(socket), Vec::new()),
            Err(error) => {
                (None, None, vec![format!("The local socket could not be opened, so bridges use the port: {error}.")])
            }
        };
        drop(entered);
        Ok((Self { port, socket, tcp, local, runtime }, warnings))
    }
}

fn bind_port(port: u16) -> io::Result<(tokio::net::TcpListener, u16)> {
    // The standard library's sockets are not inherited, so no child of Unity keeps the port after Unity has gone.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    listener.set_nonblocking(true)?;
    let port = listener.local_addr()?.port();
    Ok((tokio::net::TcpListener::from_std(listener)?, port))
}

/// On Unix the socket lies in the registry folder, which only the user can enter.
fn bind_socket(socket: &Path) -> io::Result<Listener> {
    let options = ListenerOptions::new().name(socket.to_fs_name::<GenericFilePath>()?);
    #[cfg(windows)]
    let options = {
        use interprocess::os::windows::local_socket::ListenerOptionsExt;
        options.security_descriptor(unitymcp_protocol::owner_only::descriptor()?)
    };
    options.create_tokio()
}
