//! The .NET runtime and C# compiler that come with Unity.

use crate::diagnostics;
use crate::process::{Process, read_all};

use crossbeam_channel::Receiver;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};
use unitymcp_protocol::call::Diagnostic;

/// What one run of Roslyn gave.
pub enum Output {
    Built { image: Vec<u8>, symbols: Vec<u8> },
    Errors(Vec<Diagnostic>),
}

pub struct Toolchain {
    dotnet: PathBuf,
    /// Holds csc.dll and Roslyn.
    pub roslyn: PathBuf,
}

impl Toolchain {
    /// Each compiler is paired with its own host: from 6000.5 the older host may still be there, and cannot run it.
    pub fn find(roots: &[PathBuf]) -> Result<Self, String> {
        let layouts = roots.iter().flat_map(|root| {
            let sdk =
                newest_in(&root.join("DotNetSdk/sdk")).map(|sdk| (root.join("DotNetSdk"), sdk.join("Roslyn/bincore")));
            sdk.into_iter().chain([(root.join("NetCoreRuntime"), root.join("DotNetSdkRoslyn"))])
        });
        let found = layouts
            .map(|(host, roslyn)| {
                let dotnet = host.join("dotnet").with_extension(env::consts::EXE_EXTENSION);
                Self { dotnet, roslyn }
            })
            .find(|found| found.dotnet.is_file() && found.roslyn.join("csc.dll").is_file());
        found.ok_or_else(|| {
            format!(
                "Unity's C# compiler was not found under {roots:?}. Repair this Unity installation, or report its \
                 version."
            )
        })
    }

    /// The folder of the runtime's own assemblies.
    pub fn framework(&self) -> io::Result<PathBuf> {
        let host = unitymcp_protocol::registry::canonical(&self.dotnet)?;
        newest_in(&host.with_file_name("shared").join("Microsoft.NETCore.App"))
            .ok_or_else(|| io::Error::other("Unity's .NET has no runtime"))
    }

    /// The newest C# that the compiler has, up to 13. C# 14 turns an array into a span for an extension method, so
    /// `array.Reverse()` would reverse it in place and return nothing, unlike in the project's scripts.
    pub fn language_version(&self) -> &'static str {
        const FIRST_WITH_CSHARP_13: u32 = 9;
        // Each compiler runs on the .NET of its own SDK.
        let dotnet = self.framework().ok().and_then(|folder| version_of(&folder).first().copied());
        if dotnet >= Some(FIRST_WITH_CSHARP_13) { "13" } else { "latest" }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.dotnet);
        command.arg("exec").envs([
            // Otherwise a .NET installed on the system can be chosen over Unity's.
            ("DOTNET_MULTILEVEL_LOOKUP", "0"),
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            ("DOTNET_gcServer", "0"),
            ("DOTNET_gcConcurrent", "0"),
            // Hexadecimal: 6 MiB. The default follows the processor's cache, and can triple the worker's memory.
            ("DOTNET_GCgen0size", "600000"),
            ("DOTNET_GCConserveMemory", "7"),
            ("DOTNET_TieredPGO", "0"),
            // Each compile gives a pool thread one small job. It would then spin, on a core that the Editor needs.
            ("DOTNET_ThreadPool_UnfairSemaphoreSpinLimit", "0"),
            // The debugger's pipes would be left in the temporary folder by a kill.
            ("DOTNET_EnableDiagnostics", "0"),
        ]);
        command
    }

    pub fn csc(
        &self,
        folder: &Path,
        name: &str,
        sources: &[&str],
        options: &[String],
        references: &[String],
        stopped: &Receiver<()>,
    ) -> Result<Output, String> {
        let scratch = folder.join(unitymcp_protocol::random_hex::<4>());
        // A response file, because a project's references overflow Windows' command line.
        let references = references.iter().map(|path| format!("-reference:\"{path}\""));
        let lines: Vec<String> =
            options.iter().cloned().chain(references).chain([format!("-out:{name}.dll"), "*.cs".into()]).collect();
        let run = || -> io::Result<Output> {
            fs::create_dir_all(&scratch)?;
            for (index, source) in sources.iter().enumerate() {
                fs::write(scratch.join(format!("{index}.cs")), format!("\u{feff}{source}"))?;
            }
            fs::write(scratch.join("arguments.rsp"), format!("\u{feff}{}", lines.join("\n")))?;
            let mut command = self.command();
            command.arg(self.roslyn.join("csc.dll")).args([
                "-noconfig",
                "-nologo",
                "-nostdlib",
                "-warn:0",
                "-utf8output",
                "@arguments.rsp",
            ]);
            command.current_dir(&scratch);
            let process = Process::spawn(command, stopped, read_all)?;
            let printed = process.answer().map_err(|fault| io::Error::other(format!("it {fault}")))?;
            match diagnostics::errors_in(&printed) {
                errors if errors.is_empty() => {
                    let read = |extension| {
                        fs::read(scratch.join(format!("{name}.{extension}")))
                            .map_err(|_| io::Error::other(format!("it wrote nothing. {printed}")))
                    };
                    Ok(Output::Built { image: read("dll")?, symbols: read("pdb")? })
                }
                errors => Ok(Output::Errors(errors)),
            }
        };
        let output = run();
        // What is left is small, and lies under Library.
        let _ = fs::remove_dir_all(&scratch);
        output.map_err(|error| {
            format!(
                "Could not run Unity's C# compiler in {}: {error}. Check the disk and any virus scanner.",
                self.roslyn.display()
            )
        })
    }
}

/// The subfolder with the highest version number.
fn newest_in(folder: &Path) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).max_by_key(|path| version_of(path))
}

fn version_of(folder: &Path) -> Vec<u32> {
    folder.file_name().unwrap_or_default().to_string_lossy().split('.').map_while(|part| part.parse().ok()).collect()
}
