//! Checks a list of edits against the disk and works out its plan, changing nothing.

use super::change::{Change, Edit, MANIFEST, MAX_EDITS, WriteError};
use super::plan::{Plan, Source, Swap, guid};
use super::rules::{self, NewNames};
use super::text::Text;
use crate::{MAX_FILE_BYTES, Packages, ProjectPath, fingerprint, resolve};
use std::path::Path;
use std::{fs, io};

/// The entries so far. A write is always to where its file is before any move.
struct Outline<'a> {
    root: &'a Path,
    writes: Vec<Write>,
    moves: Vec<(ProjectPath, ProjectPath)>,
    deletions: Vec<ProjectPath>,
    new_names: NewNames,
}

struct Write {
    place: ProjectPath,
    /// Its path after a move, if its first entry names it by that.
    new_path: Option<String>,
    before: Option<Vec<u8>>,
    text: Text,
    is_replaced: bool,
    replaced_places: Option<usize>,
}

impl Plan {
    /// Each entry sees what those before it did.
    pub fn new(root: &Path, edits: &[Edit]) -> Result<Self, WriteError> {
        if !(1..=MAX_EDITS).contains(&edits.len()) {
            return Err(WriteError::Refused(format!("`files` must have 1 to {MAX_EDITS} entries.")));
        }
        let (writes, moves, deletions, new_names) = Default::default();
        let mut outline = Outline { root, writes, moves, deletions, new_names };
        for (index, edit) in edits.iter().enumerate() {
            outline.add(edit).map_err(|why| edit.refusal(index, &why))?;
        }
        for write in &outline.writes {
            let refusal = |why| WriteError::Refused(format!("{}: {why}", write.place.relative));
            write.check().map_err(refusal)?;
        }
        outline.check_packages().map_err(WriteError::Refused)?;
        outline.into_plan().map_err(|error| {
            WriteError::Refused(format!(
                "What is to be moved or deleted cannot be read: {error}. Check its permissions."
            ))
        })
    }
}

impl Outline<'_> {
    fn add(&mut self, edit: &Edit) -> Result<(), String> {
        let place = changeable(self.root, &edit.path)?;
        match (&edit.content, &edit.old_text, &edit.new_text, &edit.move_to, edit.delete) {
            _ if !edit.splices.is_empty() => self.open(place, false)?.text.splice_words(&edit.splices),
            (Some(_), ..) if names_a_folder(&edit.path) => {
                Err("it names a folder. Name a file; folders are made as needed.".into())
            }
            (Some(content), None, None, None, false) => {
                // On Windows and macOS, a new name can lead to a file that is spelled otherwise.
                let asked = edit.path.rsplit(['/', '\\']).next().unwrap_or_default();
                if asked != place.name() && asked.to_lowercase() == place.name().to_lowercase() {
                    return Err(rules::twin(asked, place.name()));
                }
                let write = self.open(place, true)?;
                write.is_replaced = true;
                write.text.replace(content)
            }
            (None, Some(old), Some(new), None, false) => {
                let write = self.open(place, false)?;
                let places = write.text.patch(old, new, edit.replace_all)?;
                if edit.replace_all {
                    *write.replaced_places.get_or_insert(0) += places;
                }
                Ok(())
            }
            (None, None, None, Some(to), false) => {
                self.check_untouched(&place)?;
                rules::check_removable(self.root, &edit.path, &place)?;
                let to = destination(self.root, &place, to)?;
                self.check_destination(&place, &to)?;
                self.new_names.claim(&to, Some(&place)).map(|()| self.moves.push((place, to)))
            }
            (None, None, None, None, true) => {
                self.check_untouched(&place)?;
                rules::check_removable(self.root, &edit.path, &place)?;
                rules::check_holds_nothing_read_only(&place)?;
                // What is deleted is then the user's own version.
                let meta = place.meta();
                self.writes.retain(|write| !place.holds(&write.place) && write.place != meta);
                self.deletions.push(place);
                Ok(())
            }
            _ => Err("give one of `content`, `oldText` with `newText`, `moveTo`, or `delete`. A path may have \
                      several entries."
                .into()),
        }
    }

    fn open(&mut self, mut place: ProjectPath, may_be_new: bool) -> Result<&mut Write, String> {
        let mut new_path = None;
        match self.moves.iter().find(|(_, to)| to.holds(&place)) {
            Some((from, to)) => (new_path, place) = (Some(place.relative.clone()), place.moved(to, from)),
            None => self.check_untouched(&place)?,
        }
        if let Some(index) = self.writes.iter().position(|write| write.place.relative == place.relative) {
            return Ok(&mut self.writes[index]);
        }
        rules::check_text_name(&place)?;
        let before = match fs::metadata(&place.absolute) {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !may_be_new => {
                return Err("it does not exist. To create it, send `content`.".into());
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.new_names.claim(&place, None).map(|()| None)?
            }
            Err(error) => return Err(format!("it cannot be opened ({error}). Check the path.")),
            Ok(found) if !found.is_file() => {
                return Err("it is not a file. Name a file; folders are made as needed.".into());
            }
            Ok(found) if found.len() > MAX_FILE_BYTES => {
                return Err(format!("it is over {} MiB. Change it with another program.", MAX_FILE_BYTES >> 20));
            }
            Ok(found) => {
                rules::check_writable(&found)?;
                Some(fs::read(&place.absolute).map_err(|error| format!("it cannot be read ({error})."))?)
            }
        };
        let text = before.as_deref().map_or(Some(Text::default()), Text::decode);
        let text = text.ok_or("it is a binary file, which text would destroy. Change it in the Editor.")?;
        self.writes.push(Write { place, new_path, before, text, is_replaced: false, replaced_places: None });
        Ok(self.writes.last_mut().expect("it was just pushed"))
    }

    fn check_destination(&self, from: &ProjectPath, to: &ProjectPath) -> Result<(), String> {
        if self.takes_a_deleted_files_place(from, to) {
            return Ok(());
        }
        self.check_untouched(to)?;
        let is_taken =
            |place: &ProjectPath| place.exists() || self.writes.iter().any(|write| overlap(&write.place, place));
        match () {
            () if is_taken(to) => Err(format!(
                "{} exists. To replace a file, delete it in an earlier entry. To move into a folder, end `moveTo` with \
                 /. To change only the case, go by another name.",
                to.relative
            )),
            () if from.holds(to) => Err("a folder cannot move into itself.".into()),
            () if to.is_meta() || is_taken(&to.meta()) => Err(format!(
                "{} would clash with a .meta file. Delete that first, or choose another name.",
                to.relative
            )),
            () => Ok(()),
        }
    }

    /// A revert puts such a file back with one rename, which cannot replace a folder.
    fn takes_a_deleted_files_place(&self, from: &ProjectPath, to: &ProjectPath) -> bool {
        self.deletions.contains(to)
            && [from, to].iter().all(|place| place.absolute.is_file() && !place.is_meta())
            && self.moves.iter().all(|(_, other)| other != to)
            && self.writes.iter().all(|write| write.place != from.meta())
    }

    fn check_untouched(&self, place: &ProjectPath) -> Result<(), String> {
        let mut touched = self.moves.iter().flat_map(|(from, to)| [from, to]).chain(&self.deletions);
        let is_its_meta = |other: &ProjectPath| place.relative.strip_suffix(".meta") == Some(&other.relative);
        match touched.find(|other| overlap(other, place) || is_its_meta(other)) {
            Some(other) => Err(format!(
                "an earlier entry moves or deletes {}. Send this entry and those after it in a second call.",
                other.relative
            )),
            None => Ok(()),
        }
    }

    /// A file for a package that has not been fetched would land in a folder that Unity takes for no package.
    fn check_packages(&self) -> Result<(), String> {
        let written = self.writes.iter().map(|write| &write.place).chain(self.moves.iter().map(|(_, to)| to));
        let inside: Vec<_> =
            written.filter_map(|place| place.relative.strip_prefix("Packages/")?.split_once('/')).collect();
        if inside.is_empty() {
            return Ok(());
        }
        let absent = Packages::of(self.root).absent;
        let is_stray =
            |name: &str| absent.iter().any(|other| other == name) && !inside.contains(&(name, "package.json"));
        match inside.iter().find(|(name, _)| is_stray(name)) {
            Some((name, _)) => Err(format!("The package {name} is not on disk. Open the project in Unity first.")),
            None => Ok(()),
        }
    }

    fn into_plan(self) -> io::Result<Plan> {
        let mut plan = Plan::default();
        let mut after_the_moves = Vec::new();
        for Write { place, new_path, before, text, is_replaced, replaced_places } in self.writes {
            let bytes = text.encode();
            let change = match &before {
                None => "created",
                Some(before) if *before == bytes => "unchanged",
                Some(_) => "edited",
            };
            let changes = if new_path.is_some() { &mut after_the_moves } else { &mut plan.changes };
            let path = new_path.as_ref().unwrap_or(&place.relative);
            changes.push(Change { replaced: replaced_places, ..Change::new(path, change) });
            if before.as_ref() != Some(&bytes) {
                let (before, after) = (before.as_deref().map(fingerprint::of_bytes), fingerprint::of_bytes(&bytes));
                let source = Source::Bytes(bytes);
                plan.swaps.push(Swap { place, before, after: Some(after), source, is_blind: is_replaced });
            }
        }
        for (from, to) in self.moves {
            plan.changes.push(Change::moved(&from.relative, &to.relative));
            let (old_meta, new_meta) = (from.meta(), to.meta());
            plan.add_move(from, to)?;
            if old_meta.exists() || plan.swap_at(&old_meta).is_some() {
                plan.add_move(old_meta, new_meta)?;
            }
        }
        plan.changes.append(&mut after_the_moves);
        for place in self.deletions {
            let replacing = plan.changes.iter().position(|change| change.to.as_ref() == Some(&place.relative));
            plan.changes.insert(replacing.unwrap_or(plan.changes.len()), Change::new(&place.relative, "trashed"));
            let meta = place.meta();
            plan.delete(place).and_then(|()| plan.delete(meta))?;
        }
        Ok(plan.finished())
    }
}

impl Write {
    fn check(&self) -> Result<(), String> {
        if self.place.relative == MANIFEST {
            serde_json::from_str::<serde_json::Map<_, _>>(self.text.as_str()).map_err(|error| {
                format!("it would not be a JSON object ({error}), and Unity would stop at a dialog.")
            })?;
        }
        let before = self.before.as_deref().filter(|_| self.place.is_meta()).and_then(Text::decode);
        match before.as_ref().and_then(|before| guid(before.as_str())) {
            Some(kept) if guid(self.text.as_str()) != Some(kept) => {
                Err(format!("its guid must stay {kept}, or every reference to the asset breaks."))
            }
            _ => Ok(()),
        }
    }
}

fn changeable(root: &Path, path: &str) -> Result<ProjectPath, String> {
    let place = resolve(root, path).map_err(|error| error.to_string())?;
    rules::check_changeable(&place).map(|()| place)
}

/// Unity would drop a script that lost its extension, and with it every component made of that script.
fn destination(root: &Path, from: &ProjectPath, asked: &str) -> Result<ProjectPath, String> {
    let to = changeable(root, asked)?;
    let (old, new) = (&from.absolute, &to.absolute);
    if names_a_folder(asked) && (old.is_file() || new.is_dir()) {
        return changeable(root, &format!("{asked}{}", from.name()));
    }
    let loses_extension = old.is_file() && old.extension().is_some() && new.extension().is_none();
    if loses_extension && old.file_stem() != new.file_name() && !new.exists() {
        return Err(format!("{} has no extension. Add the file's, or end a folder with /.", to.relative));
    }
    Ok(to)
}

fn names_a_folder(path: &str) -> bool {
    path.ends_with(['/', '\\'])
}

fn overlap(a: &ProjectPath, b: &ProjectPath) -> bool {
    a.holds(b) || b.holds(a)
}
