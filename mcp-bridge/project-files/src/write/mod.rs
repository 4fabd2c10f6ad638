//! Changes a project's files, all or none. A [`Plan`] is worked out in memory, and only then applied.

mod apply;
mod plan;
mod text;
mod trash;

pub use plan::Plan;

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
    pub move_to: Option<String>,
    pub delete: bool,
}

/// What a plan does to one path.
#[derive(Debug, serde::Serialize)]
pub struct Change {
    pub path: String,
    pub change: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
}

/// Each message is fit to show as it is.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{0} Nothing was changed.")]
    Refused(String),
    #[error("{cause} These could not be put back: {}. Everything else is as it was.", left.join("; "))]
    Partial { cause: String, left: Vec<String> },
}
