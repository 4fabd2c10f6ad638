//! The steps of one write.

use super::change::Change;
use crate::{MAX_FILE_BYTES, ProjectPath, fingerprint};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;

/// Its steps are taken in the order of its fields. So a swap names its file as it is before any move.
#[derive(Default, Serialize, Deserialize)]
pub struct Plan {
    /// The folders to make, outermost first.
    pub(super) folders: Vec<ProjectPath>,
    pub(super) swaps: Vec<Swap>,
    pub(super) moves: Vec<Move>,
    /// The folders to remove, innermost first.
    pub(super) emptied: Vec<ProjectPath>,
    /// The new files and folders that have no .meta file. One that is there later is Unity's, and goes with them.
    pub(super) bare: Vec<ProjectPath>,
    pub changes: Vec<Change>,
}

/// Creates, replaces or deletes one file or folder. `before` and `after` are fingerprints, or none where nothing is.
#[derive(Serialize, Deserialize)]
pub(super) struct Swap {
    pub place: ProjectPath,
    pub before: Option<String>,
    pub after: Option<String>,
    #[serde(skip)]
    pub source: Source,
    /// It does not go by what the file holds now, as a patch does.
    #[serde(skip)]
    pub is_blind: bool,
}

#[derive(Default)]
pub(super) enum Source {
    #[default]
    Nothing,
    Bytes(Vec<u8>),
    /// What an earlier write replaced.
    CopyOf(PathBuf),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Move {
    pub from: ProjectPath,
    pub to: ProjectPath,
    /// Of a file that is not also swapped. Unity rewrites .meta files, and a folder takes along whatever it holds.
    pub fingerprint: Option<String>,
}

impl Plan {
    /// What the plan leaves changed, each by its path afterwards.
    pub fn paths(&self) -> Vec<String> {
        let swapped = self.swaps.iter().map(|swap| self.after_moves(&swap.place).relative);
        swapped.chain(self.moves.iter().map(|step| step.to.relative.clone())).collect()
    }

    /// The files that it gives another text, and leaves where they are.
    pub fn rewritten_in_place(&self) -> Vec<String> {
        let rewrites = self.swaps.iter().filter(|swap| swap.before.is_some() && swap.after.is_some());
        let unmoved = rewrites.filter(|swap| self.after_moves(&swap.place) == swap.place);
        unmoved.map(|swap| swap.place.relative.clone()).collect()
    }

    /// Each script that the plan rewrites: its path afterwards, and its text now.
    pub fn scripts_to_rewrite(&self) -> Vec<(String, String)> {
        let rewrites = self.swaps.iter().filter(|swap| swap.before.is_some() && swap.after.is_some());
        let scripts = rewrites.filter(|swap| swap.place.relative.ends_with(".cs"));
        scripts.filter_map(|swap| Some((self.after_moves(&swap.place).relative, text(&swap.place.absolute)?))).collect()
    }

    /// Each asset that the plan deletes, be it in a folder: its path, and its GUID.
    pub fn assets_to_delete(&self) -> Vec<(String, String)> {
        let mut assets = Vec::new();
        for Swap { place, .. } in self.swaps.iter().filter(|swap| swap.after.is_none()) {
            let files = WalkDir::new(&place.absolute).sort_by_file_name().into_iter().flatten();
            assets.extend(files.filter_map(|file| {
                let inside = file.path().strip_prefix(&place.absolute).ok()?.iter();
                let path = inside.fold(place.relative.clone(), |path, name| path + "/" + &name.to_string_lossy());
                let asset = path.strip_suffix(".meta")?.to_owned();
                Some((asset, guid(&text(file.path())?)?.to_owned()))
            }));
        }
        assets
    }

    /// Where something that is at `place` before the plan is after it.
    pub(super) fn after_moves(&self, place: &ProjectPath) -> ProjectPath {
        let step = self.moves.iter().find(|step| step.from.holds(place));
        step.map_or_else(|| place.clone(), |step| place.moved(&step.from, &step.to))
    }

    /// Whether the plan deletes this file and moves another to its path. Also true of that path's .meta file.
    pub(super) fn refills(&self, place: &ProjectPath) -> bool {
        let asset = place.relative.strip_suffix(".meta").unwrap_or(&place.relative);
        let is_deleted = |to: &ProjectPath| self.swap_at(to).is_some_and(|swap| swap.after.is_none());
        self.moves.iter().any(|step| step.to.relative == asset && is_deleted(&step.to))
    }

    pub(super) fn swap_at(&self, place: &ProjectPath) -> Option<&Swap> {
        self.swaps.iter().find(|swap| swap.place.relative == place.relative)
    }

    pub(super) fn delete(&mut self, place: ProjectPath) -> io::Result<()> {
        if let before @ Some(_) = fingerprint::of_path(&place.absolute)? {
            self.swaps.push(Swap { place, before, after: None, source: Source::Nothing, is_blind: true });
        }
        Ok(())
    }

    /// Call it after the swaps are in.
    pub(super) fn add_move(&mut self, from: ProjectPath, to: ProjectPath) -> io::Result<()> {
        let is_small_file =
            from.absolute.metadata().is_ok_and(|found| found.is_file() && found.len() <= MAX_FILE_BYTES);
        let is_watched = is_small_file && !from.is_meta() && self.swap_at(&from).is_none();
        let fingerprint = if is_watched { fingerprint::of_path(&from.absolute)? } else { None };
        self.moves.push(Move { from, to, fingerprint });
        Ok(())
    }

    /// Adds the folders that the other steps need, and notes what has no .meta file.
    pub(super) fn finished(mut self) -> Self {
        let created = || self.swaps.iter().filter(|swap| swap.before.is_none()).map(|swap| &swap.place);
        let arriving = || created().chain(self.moves.iter().map(|step| &step.to));
        let mut folders = self.folders.clone();
        for place in arriving().chain(&self.folders) {
            let parents = std::iter::successors(place.parent(), ProjectPath::parent);
            folders.extend(parents.take_while(|folder| !folder.exists()));
        }
        folders.sort_by(|a, b| a.relative.cmp(&b.relative));
        folders.dedup();
        let is_bare = |place: &&ProjectPath| {
            let meta = place.meta();
            !place.is_meta() && !meta.exists() && arriving().all(|other| other.relative != meta.relative)
        };
        self.bare = created().chain(&folders).filter(is_bare).cloned().collect();
        self.folders = folders;
        self
    }

    /// Finds the places of a plan that was read from the store.
    pub(super) fn locate(&mut self, root: &Path) -> Result<(), crate::Error> {
        let swapped = self.swaps.iter_mut().map(|swap| &mut swap.place);
        let moved = self.moves.iter_mut().flat_map(|step| [&mut step.from, &mut step.to]);
        for place in swapped.chain(moved).chain(&mut self.folders).chain(&mut self.emptied).chain(&mut self.bare) {
            place.absolute = crate::resolve(root, &place.relative)?.absolute;
        }
        Ok(())
    }
}

impl Swap {
    /// Beside its file, so that one rename puts it in place. Unity passes over a name that starts with a dot.
    pub fn draft(&self) -> PathBuf {
        self.place.absolute.with_file_name(format!(".unitymcp-{}", unitymcp_protocol::digest(self.place.name(), 8)))
    }
}

pub(super) fn guid(meta: &str) -> Option<&str> {
    meta.lines().find_map(|line| line.strip_prefix("guid:")).map(str::trim)
}

fn text(file: &Path) -> Option<String> {
    Some(crate::encoding::decode(&fs::read(file).ok()?)?.text.into_owned())
}
