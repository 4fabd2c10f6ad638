use std::time::{Duration, Instant};
use unitymcp_tests::Sandbox;

/// Times in milliseconds.
#[derive(Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    /// Runs `work` this many times, one after another.
    pub fn of<T>(count: usize, mut work: impl FnMut(usize) -> T) -> Self {
        Self((0..count).map(|index| time(|| work(index))).collect())
    }

    /// As `of`, with a random pause of up to `pause_ms` before each run, so that every thread on the way has gone to sleep.
    pub fn spaced<T>(count: usize, pause_ms: u64, mut work: impl FnMut(usize) -> T) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut after_pause = |index| {
            std::thread::sleep(Duration::from_micros(random.u64(500..pause_ms * 1000)));
            time(|| work(index))
        };
        Self((0..count).map(&mut after_pause).collect())
    }

    pub fn push(&mut self, ms: f64) {
        self.0.push(ms);
    }

    pub fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() * percent / 100]
    }
}

pub fn sandbox() -> Sandbox {
    Sandbox::lasting(Duration::from_secs(3600))
}

pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn ms(time: f64) -> String {
    format!(
        "{time:.*} ms",
        if time < 1.0 {
            3
        } else if time < 100.0 {
            1
        } else {
            0
        }
    )
}

pub fn row(work: &str, figure: String, compared: String) {
    println!("| {work} | {figure} | {compared} |");
}

pub fn faster(ours: f64, than: &str, theirs: f64) -> String {
    format!("{:.0}x faster than {than} ({})", theirs / ours, ms(theirs))
}

pub fn times(ours: f64, other: &str, theirs: f64) -> String {
    format!("{:.1}x {other} ({})", ours / theirs, ms(theirs))
}

pub fn mebibytes(pid: u32) -> String {
    format!("{:.1} MiB", unitymcp_tests::process_figure(pid, "VmRSS") as f64 / 1024.0)
}
