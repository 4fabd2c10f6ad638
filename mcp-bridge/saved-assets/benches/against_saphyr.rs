//! Times our reader beside a general YAML parser, on the bodies of every document in a project, on one thread.
//!
//! `cargo bench -p unitymcp-saved-assets -- /absolute/path/to/project`

use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{env, fs};

use unitymcp_saved_assets::yaml::SerializedFile;
use walkdir::WalkDir;

fn main() {
    let Some(project) = env::args().skip(1).find(|arg| !arg.starts_with('-')) else {
        return println!("Give the path of a Unity project.");
    };
    let texts = WalkDir::new(project).into_iter().flatten().filter_map(|entry| fs::read_to_string(entry.path()).ok());
    let (mut bytes, mut ours, mut saphyr) = (0, Duration::ZERO, Duration::ZERO);
    for file in texts.filter_map(|text| SerializedFile::new(text).ok()) {
        let start = Instant::now();
        file.documents().for_each(|document| _ = black_box(document.fields()));
        let middle = Instant::now();
        for document in file.documents() {
            bytes += document.text().len();
            black_box(saphyr_parser::Parser::new_from_str(document.text()).take_while(Result::is_ok).count());
        }
        (ours, saphyr) = (ours + (middle - start), saphyr + middle.elapsed());
    }
    let speed = |time: Duration| bytes as f64 / 1e6 / time.as_secs_f64();
    println!("ours, building values: {:.0} MB/s; saphyr-parser, events only: {:.0} MB/s", speed(ours), speed(saphyr));
}
