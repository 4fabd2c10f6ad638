//! Any text is read or refused, and the same way with either line ending.
#![no_main]

use unitymcp_saved_assets::Unreadable;
use unitymcp_saved_assets::yaml::{SerializedFile, Value};

fn documents(file: Result<SerializedFile, Unreadable>) -> Option<Vec<Option<Value>>> {
    Some(file.ok()?.documents().map(|document| document.fields().ok().cloned()).collect())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    for read in [SerializedFile::new, SerializedFile::meta] {
        let as_given = documents(read(text.to_owned()));
        if !text.contains(['\r', '\0']) {
            assert_eq!(as_given, documents(read(text.replace('\n', "\r\n"))));
        }
    }
});
