//! The tools: which there are, where each runs, and those that run in the bridge.

mod answer_dialog;
mod blocking;
mod bridge_tool;
mod call;
mod catalog;
mod check_scripts;
mod check_written;
mod close_editor;
mod earlier_calls;
mod editor_tool;
mod find_references;
mod import_written;
mod instances;
mod next_page;
mod object_names;
mod open_editor;
mod own_compiler;
mod pages;
mod project_files;
mod project_tools;
pub mod projects;
pub mod recovery;
mod rename_symbol;
mod saved_assets;
mod search;
pub mod starting;
mod symbols;
mod warm_up;
mod write_consent;
mod write_files;

pub use bridge_tool::{Answer, BridgeTool};
pub use call::{Bridge, Call};
pub use catalog::{Catalog, Route};
pub use editor_tool::EditorTool;
pub use project_tools::ProjectTools;
