//! What a caller asks for, and what it is told.

use unitymcp_protocol::arguments::brief;

pub(super) const MANIFEST: &str = "Packages/manifest.json";

/// The most entries in one request.
pub const MAX_EDITS: usize = 1000;

/// One entry of a request: a path, and one thing to do to it.
#[derive(Debug, Default, serde::Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Edit {
    pub path: String,
    pub content: Option<String>,
    pub old_text: Option<String>,
    pub new_text: Option<String>,
    pub replace_all: bool,
    pub move_to: Option<String>,
    pub delete: bool,
    /// For the bridge's own tools, which know exactly where a word is.
    #[serde(skip)]
    pub splices: Vec<Splice>,
    /// Its place in the caller's list, where a wildcard has made that another.
    #[serde(skip)]
    pub index: Option<usize>,
}

/// Replaces one word or sign. It is found by its line and its text, which hold however the file is decoded.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub struct Splice {
    /// From 1. Only a line feed ends a line.
    pub line: usize,
    /// How often `old` comes earlier in that line.
    pub earlier: usize,
    pub old: String,
    pub new: String,
}

/// What a plan does to one path.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Change {
    pub path: String,
    /// `created`, `edited`, `unchanged`, `moved`, `trashed` or `restored`.
    pub change: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// How many places the patches with `replaceAll` matched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaced: Option<usize>,
}

/// Each message is fit to show as it is.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{0} Nothing was changed.")]
    Refused(String),
    #[error("{0}")]
    Partial(String),
}

impl Edit {
    pub(super) fn refusal(&self, index: usize, why: &str) -> WriteError {
        WriteError::Refused(format!("files[{}], {}: {why}", self.index.unwrap_or(index), brief(&self.path)))
    }
}

impl Change {
    pub(super) fn new(path: &str, change: &str) -> Self {
        Self { path: path.to_owned(), change: change.to_owned(), to: None, replaced: None }
    }

    pub(super) fn moved(from: &str, to: &str) -> Self {
        Self { to: Some(to.to_owned()), ..Self::new(from, "moved") }
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.path).chain(&self.to)
    }

    pub fn affects_packages(&self) -> bool {
        self.paths().any(|path| {
            let mut parts = path.split('/');
            path == MANIFEST || parts.next() == Some("Packages") && matches!(parts.nth(1), None | Some("package.json"))
        })
    }
}
