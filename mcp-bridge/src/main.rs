//! The bridge: MCP and a command line on one side, running Editors and projects on disk on the other.

mod commands;
mod editors;
mod guides;
mod mcp;
mod plugin_files;
mod reply;
mod session;
mod tools;

use clap::{Parser, Subcommand};
use session::{Options, Session};
use std::path::PathBuf;
use std::process::exit;

/// Lets an AI assistant drive the Unity Editor. With no command, it speaks MCP on standard input and output.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Speak MCP over Streamable HTTP at /mcp, on loopback, behind a bearer token
    Serve {
        /// 0 picks a free one
        #[arg(long)]
        port: u16,
    },
    /// Put the plugin in a project's Assets/UnityMCPPlugin, or upgrade it
    Install {
        #[arg(value_name = "PROJECT")]
        folder: PathBuf,
    },
    /// Call one tool, print its reply, and exit 1 if it failed
    Call {
        tool: String,
        /// The arguments as a JSON object, or - to read them from standard input
        json: Option<String>,
    },
    /// Show each running Editor, as its Debug Window does
    Status {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

fn main() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("the runtime starts");
    // Exiting outright, because a pending read of standard input would hold up the runtime's shutdown.
    match runtime.block_on(run(Cli::parse())) {
        Ok(succeeded) => exit(if succeeded { 0 } else { 1 }),
        Err(error) => {
            eprintln!("unity-mcp: {error:#}");
            exit(1)
        }
    }
}

async fn run(Cli { options, command }: Cli) -> anyhow::Result<bool> {
    match command {
        None => mcp::stdio::run(Session::new(options)?).await,
        Some(Command::Serve { port }) => mcp::http::run(Session::new(options)?.shared_by_clients(), port).await,
        Some(Command::Install { folder }) => commands::install::run(&folder),
        Some(Command::Call { tool, json }) => commands::call::run(Session::new(options)?, &tool, json).await,
        Some(Command::Status { json }) => commands::status::run(&Session::new(options)?, json).await,
    }
}
