use std::io;

/// Why a request was refused. Each message is fit to show as it is.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("'{0}' leads outside the project. Give a path inside it, such as Assets/Scripts/Player.cs.")]
    Outside(String),
    #[error("'{0}' goes through a link whose target does not exist. Mend or remove the link.")]
    BrokenLink(String),
    #[error("'{0}' does not exist. Paths are relative to the project folder; list_files_in_project shows them.")]
    NotFound(String),
    #[error("'{0}' is not a file. To see what a folder holds, use list_files_in_project.")]
    NotAFile(String),
    #[error("'{0}' is a binary file, so it has no text to show. An import's settings are in the .meta file beside it.")]
    Binary(String),
    #[error("'{path}' has {bytes} bytes, over the limit of {limit}. Open it with another program.")]
    TooLarge { path: String, bytes: u64, limit: u64 },
    #[error("startLine {start_line} is not in '{path}', whose lines are numbered from 1 to {total_lines}.")]
    NoSuchLine { path: String, start_line: usize, total_lines: usize },
    #[error("The glob is not valid ({0}). Examples: *.cs, Assets/**/*.prefab, *.{{mat,shader}}.")]
    Glob(#[from] globset::Error),
    #[error("Cannot read '{path}': {source}. Check the name and its permissions.")]
    Io { path: String, source: io::Error },
}

impl Error {
    pub(crate) fn io(path: &str, source: io::Error) -> Self {
        match source.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::NotFound(path.to_owned()),
            _ => Self::Io { path: path.to_owned(), source },
        }
    }
}
