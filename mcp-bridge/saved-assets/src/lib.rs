//! Answers questions about a Unity project from its saved files, with no Editor running. Nothing is written.
//!
//! [`yaml`] reads one file, `index` knows every file and the GUIDs in it, and `objects` sees through nested prefabs.
//! `references`, `inspect`, `search`, `check` and `broken` each build one answer on those three.
//! `avatar` reads VRChat avatars for `inspect_asset` and `check_project`.

mod assembly;
mod avatar;
mod broken;
mod check;
mod error;
mod guid;
mod holders;
mod index;
mod inspect;
mod limits;
mod objects;
mod references;
mod retyping;
mod room;
mod script;
mod search;
mod sites;
mod text;
mod tokens;
pub mod yaml;

use std::num::NonZero;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

pub use broken::{Broken, Rewrite};
pub use check::{Finding, Kind};
pub use error::{Error, Unreadable};
pub use guid::Guid;
pub use inspect::Inspection;
pub use references::{BEYOND_REACH, Direction, Lookup, Model, Renaming, Symbol, Use};
pub use search::{Hit, Search};
pub use sites::Place;

use index::Index;

/// More threads gain little on work that waits for the disk, and each holds files in memory.
const MAX_THREADS: usize = 8;
pub const SAVED_STATE: &str = "Saved state: unsaved changes in the Editor are not included.";

/// A result, with what it does and does not cover.
#[derive(Debug, serde::Serialize)]
pub struct Answer<T> {
    pub result: T,
    pub note: String,
}

impl<T> Answer<T> {
    fn new(result: T, caveats: impl IntoIterator<Item = String>) -> Self {
        let note = caveats.into_iter().fold(SAVED_STATE.to_owned(), |note, caveat| note + " " + &caveat);
        Self { result, note }
    }
}

/// Remembers the last project it was asked about, so that later questions read only the files that changed.
#[derive(Default)]
pub struct SavedAssets {
    index: Mutex<Option<Arc<Index>>>,
    has_been_asked: AtomicBool,
}

impl SavedAssets {
    /// Does no work, and starts no thread.
    pub const fn new() -> Self {
        Self { index: Mutex::new(None), has_been_asked: AtomicBool::new(false) }
    }

    /// As [`Self::find_references_with`] where there is no compiler to ask, so that code is searched as text.
    pub fn find_references(&self, root: &Path, asset: &str, direction: Direction) -> Result<Answer<Vec<Use>>, Error> {
        self.find_references_with(root, asset, direction, &|_, _| Lookup::CannotKnow("none was asked".to_owned()))
    }

    /// What uses `asset`, or what it uses. `asset` is a path, a GUID, a file's name, a type or a member.
    pub fn find_references_with(
        &self,
        root: &Path,
        asset: &str,
        direction: Direction,
        model: Model,
    ) -> Result<Answer<Vec<Use>>, Error> {
        self.with_index(root, |index| references::find(index, asset, direction, model))
    }

    /// Adds the saved files to a rename that the compiler has planned for the scripts.
    pub fn plan_rename(&self, root: &Path, symbol: &Symbol, new_name: &str) -> Result<Renaming, Error> {
        self.with_index(root, |index| references::rename::plan(index, symbol, new_name))
    }

    /// The hierarchy or fields of the asset at `path`, or the fields of one `object` in it: a name, a path or an id.
    pub fn inspect_asset(
        &self,
        root: &Path,
        path: &str,
        object: Option<&str>,
    ) -> Result<Answer<serde_json::Value>, Error> {
        self.inspect(root, &Inspection { path, object, ..Inspection::default() })
    }

    /// [`Self::inspect_asset`], with every option.
    pub fn inspect(&self, root: &Path, inspection: &Inspection) -> Result<Answer<serde_json::Value>, Error> {
        let starts = inspection.is_of_hierarchy().then_some([inspection.path]);
        self.with_reach(root, starts.as_ref().map(|starts| &starts[..]), &[], |index| {
            let is_whole = inspection.object.is_none_or(str::is_empty);
            let mut added_bytes = 0;
            loop {
                let mut answer = inspect::inspect(index, inspection, added_bytes)?;
                let own_bytes = room::size(&answer);
                if inspection.since.is_none() {
                    avatar::describe(index, &mut answer, is_whole);
                }
                let added = room::size(&answer).saturating_sub(own_bytes);
                // An avatar's summary takes its room from the rest, which is then cut a second time.
                if added_bytes > 0 || added == 0 || room::Room::new(inspection.shows_all).fits(&answer) {
                    return Ok(answer);
                }
                added_bytes = added;
            }
        })
    }

    /// The lines that hold some text. Only a hit in a scene, prefab or asset needs the index, to name its object.
    pub fn search_project(&self, root: &Path, search: &Search) -> Result<Answer<Vec<Hit>>, Error> {
        let (found, guids) = threads()?.install(|| search::find(root, search))?;
        let files = found.saved_files();
        if files.is_empty() {
            return Ok(found.answer(None));
        }
        let starts: Vec<_> = files.iter().map(String::as_str).collect();
        self.with_reach(root, Some(&starts), &guids, |index| Ok(found.answer(Some(index))))
    }

    /// What is wrong in the project, or under `path`. Faults come first.
    pub fn check_project(&self, root: &Path, path: Option<&str>) -> Result<Answer<Vec<Finding>>, Error> {
        self.with_index(root, |index| check::check(index, path))
    }

    /// The assets in the project, or under `path`, that nothing reachable from the build uses. The largest come first.
    pub fn unused_assets(&self, root: &Path, path: Option<&str>) -> Result<Answer<Vec<Finding>>, Error> {
        self.with_index(root, |index| check::unused(index, path))
    }

    /// What a write has left without its asset, its script or its values. Most writes need no look at the project.
    pub fn broken_by(&self, root: &Path, rewrite: &Rewrite) -> Result<Vec<Broken>, Error> {
        let losses = broken::losses(root, rewrite);
        if losses.is_empty() && rewrite.deleted.is_empty() {
            return Ok(Vec::new());
        }
        self.with_index(root, |index| Ok(broken::find(index, rewrite, &losses)))
    }

    fn with_index<T: Send>(
        &self,
        root: &Path,
        answer: impl FnOnce(&Index) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        self.with_reach(root, None, &[], answer)
    }

    /// The first question may be the only one, as it is from a shell. If it needs only what `starts` lead to, no more
    /// is read, and nothing is remembered.
    fn with_reach<T: Send>(
        &self,
        root: &Path,
        starts: Option<&[&str]>,
        known_guids: &[(String, Guid)],
        answer: impl FnOnce(&Index) -> Result<T, Error> + Send,
    ) -> Result<T, Error> {
        if !root.join("Assets").is_dir() {
            return Err(Error::NotAProject(root.to_owned()));
        }
        let pool = threads()?;
        let is_first = !self.has_been_asked.swap(true, Ordering::Relaxed);
        let reached = starts
            .filter(|_| is_first)
            .and_then(|starts| pool.install(|| Index::reached_from(root, starts, known_guids)));
        let index = reached.map(Arc::new).unwrap_or_else(|| {
            let mut remembered = self.index.lock().unwrap_or_else(PoisonError::into_inner);
            let previous = remembered.take();
            remembered.insert(pool.install(|| Index::refreshed(root, previous))).clone()
        });
        let answer = pool.install(|| answer(&index));
        give_memory_back();
        answer
    }
}

/// The threads end with the call, so an idle bridge has none.
fn threads() -> Result<rayon::ThreadPool, Error> {
    let count = std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS);
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count).build()?)
}

/// glibc keeps what a large scene's small allocations took, until it is told otherwise.
fn give_memory_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and touches only memory that is free.
    unsafe {
        libc::malloc_trim(0)
    };
}
