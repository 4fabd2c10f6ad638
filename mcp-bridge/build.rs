//! Finds or builds the native library that `unity-mcp install` carries.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    let variable = |name: &str| env::var(name).unwrap();
    let root = Path::new(&variable("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned();
    let (os, out) = (variable("CARGO_CFG_TARGET_OS"), PathBuf::from(variable("OUT_DIR")));
    let platform = format!("{os}-{}", if variable("CARGO_CFG_TARGET_ARCH") == "aarch64" { "arm64" } else { "x64" });
    println!("cargo:rustc-env=UNITYMCP_PLATFORM={platform}");
    println!("cargo:rerun-if-env-changed=UNITYMCP_STAGED");
    watch(&root.join("UnityMCPPlugin"));
    watch(&root.join("mcp-bridge/guides"));

    // The scripts build the library first and stage it. A bare `cargo install` has to build it from here.
    let library = if let Some(folder) = env::var_os("UNITYMCP_STAGED") {
        let staged = root.join(folder).join(&platform).join("library.bytes");
        watch(&staged);
        staged
    } else {
        ["native", "Cargo.toml", "Cargo.lock", "build.rs"].iter().for_each(|source| watch(&root.join(source)));
        let mut cargo = Command::new(variable("CARGO"));
        let profile = variable("PROFILE");
        cargo.args(["build", "--locked", "--package", "unitymcp-native", "--target", &variable("TARGET")]);
        cargo.args((profile == "release").then_some("--release")).arg("--target-dir");
        cargo.arg(out.join("native")).current_dir(&root).env_remove("RUSTC_WORKSPACE_WRAPPER");
        assert!(cargo.status().is_ok_and(|status| status.success()), "the native library did not build");
        let file = match os.as_str() {
            "windows" => "unitymcp.dll",
            "macos" => "libunitymcp.dylib",
            _ => "libunitymcp.so",
        };
        out.join("native").join(variable("TARGET")).join(profile).join(file)
    };
    fs::copy(&library, out.join("library.bytes")).unwrap_or_else(|error| panic!("{}: {error}", library.display()));
}

fn watch(path: &Path) {
    println!("cargo:rerun-if-changed={}", path.display());
}
