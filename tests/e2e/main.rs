//! Tests through what users touch: the real binary, and the installed plugin in the simulated Editor.

mod catalog;
mod saved_assets;
