//! Tests through what users touch: the real binary, and the installed plugin in the simulated Editor.

mod at_most_once;
mod boundary;
mod catalog;
mod chaos;
mod compile_play_test;
mod compiler;
mod editor_http;
mod editors;
mod guides;
mod journal;
mod limits;
mod logs;
mod mcp;
mod paging;
mod project_files;
mod project_tools;
mod saved_assets;
mod scene_editing;
mod scene_reading;
mod screenshots;
mod search_api;
mod setup;
mod snippets;
mod udon;
mod values;
mod windows;
