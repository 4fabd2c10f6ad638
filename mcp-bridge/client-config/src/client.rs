use std::fs;
use std::path::{Path, PathBuf};

use crate::json::Layout;
use crate::{Folders, Os};

/// A client whose configuration file we can edit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Client {
    ClaudeCode,
    ClaudeDesktop,
    Cursor,
    VsCode,
    Codex,
    Gemini,
    Windsurf,
    Devin,
}

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Json(Layout),
    Toml,
}

impl Client {
    pub const ALL: [Self; 8] = [
        Self::ClaudeCode,
        Self::ClaudeDesktop,
        Self::Cursor,
        Self::VsCode,
        Self::Codex,
        Self::Gemini,
        Self::Windsurf,
        Self::Devin,
    ];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::ClaudeDesktop => "claude-desktop",
            Self::Cursor => "cursor",
            Self::VsCode => "vscode",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
            Self::Windsurf => "windsurf",
            Self::Devin => "devin",
        }
    }

    /// The name that its maker gives it.
    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::ClaudeDesktop => "Claude Desktop",
            Self::Cursor => "Cursor",
            Self::VsCode => "VS Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
            Self::Windsurf => "Windsurf",
            Self::Devin => "Devin Desktop",
        }
    }

    /// `None` for any other client, which gets [`printable_entry`](crate::printable_entry) instead.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|client| client.name().eq_ignore_ascii_case(name))
    }

    /// The file that applies to all of the user's work.
    pub fn user_file(self, folders: &Folders) -> PathBuf {
        let file = match self {
            Self::ClaudeCode => folders.claude_code.join(".claude.json"),
            Self::ClaudeDesktop => claude_desktop_folder(folders).join("claude_desktop_config.json"),
            Self::Cursor => folders.home.join(".cursor/mcp.json"),
            Self::VsCode => folders.config.join("Code/User/mcp.json"),
            Self::Codex => folders.codex.join("config.toml"),
            Self::Gemini => folders.home.join(".gemini/settings.json"),
            Self::Windsurf => folders.home.join(".codeium/windsurf/mcp_config.json"),
            Self::Devin if folders.os == Os::Windows => folders.config.join("devin/mcp_config.json"),
            Self::Devin => folders.home.join(".config/devin/mcp_config.json"),
        };
        with_native_separators(&file)
    }

    /// The file that applies only in `project`, if the client has one.
    pub fn project_file(self, project: &Path) -> Option<PathBuf> {
        let file = match self {
            Self::ClaudeCode => ".mcp.json",
            Self::Cursor => ".cursor/mcp.json",
            Self::VsCode => ".vscode/mcp.json",
            Self::Codex => ".codex/config.toml",
            Self::Gemini => ".gemini/settings.json",
            Self::Devin => ".devin/mcp_config.json",
            Self::ClaudeDesktop | Self::Windsurf => return None,
        };
        Some(with_native_separators(&project.join(file)))
    }

    pub(crate) fn format(self) -> Format {
        match self {
            Self::Codex => Format::Toml,
            Self::VsCode => Format::Json(Layout { servers_key: "servers", needs_type: true }),
            _ => Format::Json(Layout { servers_key: "mcpServers", needs_type: false }),
        }
    }
}

/// Installed as an MSIX package, Claude Desktop sees a private copy of `%APPDATA%`.
fn claude_desktop_folder(folders: &Folders) -> PathBuf {
    let packages = (folders.os == Os::Windows).then(|| fs::read_dir(folders.local.join("Packages")).ok()).flatten();
    packages
        .into_iter()
        .flatten()
        .flatten()
        .filter(|package| package.file_name().to_string_lossy().starts_with("Claude_"))
        .map(|package| package.path().join("LocalCache/Roaming/Claude"))
        .find(|folder| folder.is_dir())
        .unwrap_or_else(|| folders.config.join("Claude"))
}

fn with_native_separators(path: &Path) -> PathBuf {
    path.components().collect()
}
