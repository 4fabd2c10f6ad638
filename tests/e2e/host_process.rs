//! The library is a guest in the Editor's process, and leaves what belongs to that process as it was.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use unitymcp_tests::*;

fn entries(folder: String) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().flatten().map(|entry| entry.path())
}

/// What a process has open, such as `socket:[123]` or a file's path.
fn open_files(pid: u32) -> BTreeSet<PathBuf> {
    entries(format!("/proc/{pid}/fd")).filter_map(|descriptor| fs::read_link(descriptor).ok()).collect()
}

/// The value of one `Name:` line in a file under /proc.
fn field(file: impl AsRef<Path>, name: &str) -> Option<String> {
    let text = fs::read_to_string(file).ok()?;
    Some(text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?.trim().to_owned())
}

#[test]
fn the_worker_inherits_no_socket_or_file_of_the_editors() {
    let game = r#"[UnityEditor.InitializeOnLoad] public static class Game {
        public static readonly System.Net.Sockets.UdpClient Osc =
            new System.Net.Sockets.UdpClient(new System.Net.IPEndPoint(System.Net.IPAddress.Loopback, 0));
        public static readonly System.IO.Stream Save = System.IO.File.Create("save");
        static Game() { } }"#;
    let Rig { client, editor, .. } = &mut Rig::with(|launch| launch.file("Assets/Editor/Game.cs", game));
    let port = client.run("((System.Net.IPEndPoint)Game.Osc.Client.LocalEndPoint).Port").as_u64().unwrap();
    let worker = editor.worker_pid().unwrap();

    let streams = [0, 1, 2].map(|stream| fs::read_link(format!("/proc/{worker}/fd/{stream}")).unwrap());
    let shared = &open_files(worker) & &open_files(editor.pid());
    assert!(shared.iter().all(|file| streams.contains(file) || file.as_os_str() == "/dev/urandom"), "{shared:?}");
    client.run("Game.Osc.Close();");
    std::net::UdpSocket::bind(("127.0.0.1", port as u16)).expect("the game's port is free again");
    assert_eq!(field(format!("/proc/{worker}/status"), "SigBlk").unwrap(), "0000000000000000");
}

#[test]
fn the_library_changes_no_signal_handler_and_leaves_nothing_for_the_editors_children_to_inherit() {
    let sandbox = Sandbox::default();
    // A script that no cache has, so that both Editors start a compiler, which is when Mono takes SIGCHLD.
    let start = |launch: Launch| {
        let script = format!("class Fresh {{ const string Path = @\"{}\"; }}", launch.project.display());
        launch.file("Assets/Fresh.cs", &script).start()
    };
    let plain = start(Launch::new(&sandbox, sandbox.empty_project("Plain")));
    let editor = start(sandbox.launch("Game"));
    let client = &mut sandbox.client_of(&editor.project);
    assert_eq!(client.run("Environment.CurrentDirectory"), editor.project.to_str().unwrap());
    assert_eq!(client.run(r#"Environment.GetEnvironmentVariable("DOTNET_gcServer") ?? "unset""#), "unset");

    for name in ["SigCgt", "SigIgn", "SigBlk", "Umask"] {
        let [ours, theirs] = [&editor, &plain].map(|editor| field(format!("/proc/{}/status", editor.pid()), name));
        assert_eq!(ours.unwrap(), theirs.unwrap(), "{name}");
    }

    const CLOSE_ON_EXEC: u32 = 0o2000000;
    let inheritable = |editor: &Editor| {
        let flags = entries(format!("/proc/{}/fdinfo", editor.pid())).filter_map(|info| field(info, "flags"));
        flags.filter(|flags| u32::from_str_radix(flags, 8).unwrap() & CLOSE_ON_EXEC == 0).count()
    };
    assert_eq!(inheritable(&editor), inheritable(&plain));

    // Mono's handlers must not run on a thread that Mono does not know.
    const SIGTERM_AND_SIGCHLD: u64 = 1 << 14 | 1 << 16;
    let threads = entries(format!("/proc/{}/task", editor.pid())).map(|thread| thread.join("status"));
    let ours = threads.filter(|status| field(status, "Name").is_some_and(|name| name.starts_with("unitymcp-")));
    let blocked = ours.map(|status| u64::from_str_radix(&field(status, "SigBlk").unwrap(), 16).unwrap());
    assert_eq!(Vec::from_iter(blocked.map(|mask| mask & SIGTERM_AND_SIGCHLD)), [SIGTERM_AND_SIGCHLD; 3]);
}
