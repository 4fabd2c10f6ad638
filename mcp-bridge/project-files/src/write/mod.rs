//! Changes a project's files, all or none, so that the change can be taken back.
//!
//! `edits` and `revert` each work out a [`Plan`] in memory. The [`Store`] records it, with all that it will replace, and
//! only then has `apply` carry it out. If that fails or the process dies, `undo` goes by the record.

mod apply;
mod change;
mod code_page;
mod copies;
mod edits;
mod plan;
mod readings;
mod revert;
mod rules;
mod store;
mod text;
mod trash;
mod undo;
mod wildcards;

pub use change::{Change, Edit, MAX_EDITS, Splice, WriteError};
pub use plan::Plan;
pub use readings::Readings;
pub use store::{OpenWrite, State, Store, Stored};
pub use wildcards::expand_wildcards;
