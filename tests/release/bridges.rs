//! Each way to get `unity-mcp`, with no checkout for it to lean on.

use crate::*;
use std::os::unix::fs::symlink;
use std::{env, fs};

#[track_caller]
fn assert_installs_and_answers(sandbox: &Sandbox, bridge: impl Fn() -> Command) {
    let project = sandbox.empty_project("My Game 検証");
    assert_eq!(bridge().args(["install", "nowhere"]).output().unwrap().status.code(), Some(1));
    run(bridge().arg("install").arg(&project));
    assert_answers(sandbox, &project, bridge());
}

#[test]
fn the_standalone_file() {
    let sandbox = sandbox();
    let download = sandbox.path().join("download");
    run(sandbox.command("install").arg(standalone("linux-x64")).arg(&download));
    assert_installs_and_answers(&sandbox, || sandbox.command(&download));
}

#[test]
fn npx_on_the_packed_tarball() {
    let sandbox = sandbox();
    assert_installs_and_answers(&sandbox, || {
        let mut npx = sandbox.command("npx");
        npx.args(["--yes", "--offline", "--package"]).arg(dist("unity-mcp-VERSION.tgz")).arg("unity-mcp");
        npx
    });
    let packed = run(sandbox.command("tar").arg("-tvzf").arg(dist("unity-mcp-VERSION.tgz")));
    for platform in PLATFORMS {
        assert!(packed.lines().any(|file| file.contains(platform) && file.starts_with("-rwx")), "{packed}");
    }
}

/// It installs the last commit, unoptimized to save minutes.
#[test]
fn cargo_install_from_git() {
    let sandbox = sandbox();
    let folder =
        |variable: &str, usual: &str| env::var_os(variable).map_or(env::home_dir().unwrap().join(usual), PathBuf::from);
    let [source, cargo_home, target] = ["source", "cargo", "target"].map(|name| sandbox.path().join(name));
    run(sandbox.command("git").args(["init", "--quiet", "--bare", "--initial-branch", "main"]).arg(&source));
    run(Command::new("git")
        .arg("-C")
        .arg(&source)
        .args(["fetch", "--update-shallow"])
        .arg(repository())
        .arg("HEAD:main"));
    // Downloaded crates are shared, and the checkout that Cargo makes stays in the sandbox.
    fs::create_dir(&cargo_home).unwrap();
    for shared in ["registry", "config.toml"] {
        symlink(folder("CARGO_HOME", ".cargo").join(shared), cargo_home.join(shared)).unwrap();
    }
    run(sandbox
        .command("cargo")
        .args([
            "install",
            "--quiet",
            "--debug",
            "--locked",
            "--git",
            &format!("file://{}", source.display()),
            "unity-mcp",
        ])
        .envs([
            ("CARGO_HOME", &cargo_home),
            ("RUSTUP_HOME", &folder("RUSTUP_HOME", ".rustup")),
            ("CARGO_TARGET_DIR", &target),
        ])
        .envs([("CARGO_PROFILE_DEV_DEBUG", "false"), ("CARGO_INCREMENTAL", "0")]));
    for used in [source, target, cargo_home.join("git")] {
        fs::remove_dir_all(used).unwrap();
    }
    assert_installs_and_answers(&sandbox, || sandbox.command(cargo_home.join("bin/unity-mcp")));
}

/// The workflow runs this program on macOS, where it takes the same path through the loader.
#[test]
fn the_smoke_test_passes_on_unix() {
    let sandbox = sandbox();
    let mut dotnet = sandbox.command(Path::new(&env::var("UNITYMCP_SDK8").unwrap()).join("../../dotnet"));
    let printed = run(dotnet.arg(repository().join("target/smoke/Smoke.dll")).arg(standalone("linux-x64")));
    assert!(printed.contains("The linux-x64 binaries work"), "{printed}");
}
