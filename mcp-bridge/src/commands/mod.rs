//! The commands that a person types. Each returns whether it succeeded.

pub mod call;
pub mod install;
pub mod status;
