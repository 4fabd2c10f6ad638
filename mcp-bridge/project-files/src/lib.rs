//! Finds Unity projects and reads and changes their files, with no Editor running.
//!
//! Every path that a caller supplies goes through [`resolve`], which keeps it inside the project and its packages.

mod editor_log;
mod encoding;
mod error;
mod fingerprint;
mod hub;
mod installs;
mod list;
mod lock;
mod overview;
mod packages;
mod project;
mod read;
mod resolve;
mod trust;
mod write;

pub use editor_log::{last_logged_lines, logged_compile_errors, newest_log, project_log};
pub use encoding::{Decoded, decode, has_only_carriage_returns};
pub use error::Error;
pub use hub::{hub_folders, hub_projects};
pub use installs::{Install, executable_at, installed_editors, is_unity_version};
pub use list::{Listing, glob_matcher, is_generated_or_hidden, list_files, namesakes_hint};
pub use lock::is_open_in_unity;
pub use overview::{Overview, overview};
pub use packages::{PACKAGE_CACHE, Packages};
pub use project::{is_project, project_containing, unity_version};
pub use read::{Excerpt, MAX_FILE_BYTES, read_text};
pub use resolve::{ProjectPath, resolve};
pub use trust::has_user_opened;
pub use write::{
    Change, Edit, MAX_EDITS, OpenWrite, Plan, Readings, Splice, State, Store, Stored, WriteError, expand_wildcards,
};
