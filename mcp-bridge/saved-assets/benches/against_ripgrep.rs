//! Times `find_references` beside `rg -l GUID`, turn and turn about, on a project and on ten copies of it.
//!
//! `cargo bench -p unitymcp-saved-assets -- /absolute/path/to/project`

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use unitymcp_saved_assets::{Direction, SavedAssets};
use walkdir::WalkDir;

const COPIES: usize = 10;
const SAMPLED_GUIDS: usize = 60;
const REPEATS: usize = 3;

fn main() {
    let Some(project) = env::args().skip(1).find(|arg| !arg.starts_with('-')) else {
        return println!("Give the path of a Unity project.");
    };
    let project = Path::new(&project);
    let guids = guids_by_use(project);
    println!("| Size | GUID | rg | First call | Later call | Peak memory |\n|---|---|---|---|---|---|");
    measure(project, &guids);
    let copies = tempfile::tempdir().unwrap();
    copy_assets(project, copies.path(), &guids);
    // A file is read again until its time stamp is safely in the past.
    thread::sleep(Duration::from_secs(1));
    measure(copies.path(), &guids);
}

fn files(folder: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file())
}

fn guids_in(text: &[u8]) -> Vec<usize> {
    memchr::memmem::find_iter(text, "guid: ").map(|at| at + 6).filter(|at| at + 32 <= text.len()).collect()
}

/// The GUIDs of the assets that something uses, from the least used to the most.
fn guids_by_use(project: &Path) -> Vec<Vec<u8>> {
    let mut counts = std::collections::BTreeMap::<Vec<u8>, (bool, usize)>::new();
    for file in files(&project.join("Assets")) {
        let text = fs::read(file.path()).unwrap();
        let is_meta = file.path().extension().is_some_and(|extension| extension == "meta");
        for (position, at) in guids_in(&text).into_iter().enumerate() {
            let (is_declared, count) = counts.entry(text[at..at + 32].to_vec()).or_default();
            *is_declared |= is_meta && position == 0;
            *count += 1;
        }
    }
    let mut used: Vec<_> = counts.into_iter().filter(|(_, (is_declared, count))| *is_declared && *count > 1).collect();
    used.sort_by_key(|(_, (_, count))| *count);
    used.into_iter().map(|(guid, _)| guid).collect()
}

/// Each copy but the first gets GUIDs of its own, as the assets of a larger project would have.
fn copy_assets(project: &Path, destination: &Path, guids: &[Vec<u8>]) {
    for file in files(&project.join("Assets")) {
        let mut text = fs::read(file.path()).unwrap();
        let mut ours = guids_in(&text);
        ours.retain(|&at| guids.iter().any(|guid| *guid == text[at..at + 32]));
        for copy in 0..COPIES {
            let path = destination.join(format!("Assets/{copy}")).join(file.path().strip_prefix(project).unwrap());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &text).unwrap();
            ours.iter().for_each(|&at| text[at..at + 4].copy_from_slice(format!("{copy:04x}").as_bytes()));
        }
    }
}

fn measure(project: &Path, guids: &[Vec<u8>]) {
    let find = |saved: &SavedAssets, guid: &str| _ = saved.find_references(project, guid, Direction::UsedBy).unwrap();
    let warm = SavedAssets::new();
    find(&warm, &"f".repeat(32));
    // From the most used down, so that the worst case is always among them.
    let sample = guids.iter().rev().step_by(guids.len().div_ceil(SAMPLED_GUIDS));
    let times: Vec<[f64; 3]> = sample
        .map(|guid| {
            let guid = str::from_utf8(guid).unwrap();
            let ripgrep = || _ = Command::new("rg").args(["-l", guid]).arg(project).output().expect("rg is needed");
            let rounds: [_; REPEATS] = std::array::from_fn(|_| {
                [time(ripgrep), time(|| find(&SavedAssets::new(), guid)), time(|| find(&warm, guid))]
            });
            [0, 1, 2].map(|column| quantile(rounds.iter().map(|round| round[column]), 0.5))
        })
        .collect();

    let megabytes = files(project).map(|file| file.metadata().unwrap().len()).sum::<u64>() / 1_000_000;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim);
    let ripgrep = quantile(times.iter().map(|row| row[0]), 0.5);
    for (label, share) in [("median", 0.5), ("90th percentile", 0.9), ("slowest", 1.0)] {
        let [first, later] = [1, 2].map(|column| quantile(times.iter().map(|row| row[column] / row[0]), share));
        println!("| {megabytes} MB | {label} | {ripgrep:.1} ms | {first:.2}× | {later:.2}× | {peak} |");
    }
}

fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}
