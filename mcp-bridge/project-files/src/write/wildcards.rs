//! Turns a move or a deletion whose path has a `*` into one entry for each match.

use super::change::{Edit, MAX_EDITS, WriteError};
use crate::resolve::with_forward_slashes;
use crate::{ProjectPath, glob_matcher, is_generated_or_hidden, resolve};
use std::path::Path;
use walkdir::WalkDir;

/// A wildcard matches what is on disk before the write, less what earlier entries move or delete.
pub fn expand_wildcards(root: &Path, edits: Vec<Edit>) -> Result<Vec<Edit>, WriteError> {
    let mut expanded = Vec::with_capacity(edits.len());
    for (index, edit) in edits.into_iter().enumerate() {
        let is_literal = || resolve(root, &edit.path).is_ok_and(|place| place.exists());
        if !removes(&edit) || !edit.path.contains('*') || is_literal() {
            expanded.push(Edit { index: Some(index), ..edit });
            continue;
        }
        let entries = entries_for(root, &edit, &expanded).map_err(|why| edit.refusal(index, &why))?;
        expanded.extend(entries.into_iter().map(|entry| Edit { index: Some(index), ..entry }));
    }
    Ok(expanded)
}

/// An entry that also asks for something else is left for the plan to refuse.
fn removes(edit: &Edit) -> bool {
    edit.delete != edit.move_to.is_some() && [&edit.content, &edit.old_text, &edit.new_text] == [&None; 3]
}

fn entries_for(root: &Path, edit: &Edit, earlier: &[Edit]) -> Result<Vec<Edit>, String> {
    let folder = edit.move_to.as_deref().map(|to| target_folder(root, to)).transpose()?;
    let gone: Vec<_> =
        earlier.iter().filter(|edit| removes(edit)).filter_map(|edit| resolve(root, &edit.path).ok()).collect();
    let is_left_alone = |place: &ProjectPath| {
        let is_in_place = |folder: &ProjectPath| place.holds(folder) || place.parent().as_ref() == Some(folder);
        gone.iter().any(|other| other.holds(place)) || folder.as_ref().is_some_and(is_in_place)
    };
    let mut matches = matches_of(root, &edit.path)?;
    matches.retain(|place| !is_left_alone(place));
    if matches.is_empty() {
        return Err("it matches nothing. `*` stays within one folder, and `**/` goes to any depth.".into());
    }
    if earlier.len() + matches.len() > MAX_EDITS {
        return Err(format!(
            "it has {} matches, and one write holds {MAX_EDITS} entries. Name their folder, or narrow the pattern.",
            matches.len()
        ));
    }
    let entry = |place: ProjectPath| {
        let move_to = folder.as_ref().map(|folder| format!("{}/{}", folder.relative, place.name()));
        Edit { path: place.relative, move_to, delete: edit.delete, ..Edit::default() }
    };
    Ok(matches.into_iter().map(entry).collect())
}

fn target_folder(root: &Path, asked: &str) -> Result<ProjectPath, String> {
    let folder = resolve(root, asked).map_err(|error| error.to_string())?;
    let is_folder = asked.ends_with(['/', '\\']) || folder.absolute.is_dir() || folder.absolute.extension().is_none();
    if !is_folder || folder.relative.is_empty() || asked.contains('*') {
        return Err("its matches keep their names, so `moveTo` must be a folder, such as Assets/Scripts/.".into());
    }
    Ok(folder)
}

/// A folder that matches stands for all that it holds, and a .meta file goes with its asset.
fn matches_of(root: &Path, pattern: &str) -> Result<Vec<ProjectPath>, String> {
    let pattern = pattern.replace('\\', "/");
    let only_folders = pattern.ends_with('/');
    let fixed = pattern.split('*').next().and_then(|start| start.rfind('/')).map_or(0, |slash| slash + 1);
    let (folder, rest) = (&pattern[..fixed], pattern[fixed..].trim_end_matches('/'));
    let start = resolve(root, folder).map_err(|error| error.to_string())?;
    if start.relative.is_empty() {
        return Err(format!("a wildcard needs a folder before it, as in Assets/**/{}.", rest.replace("**/", "")));
    }
    // Brackets and braces are common in the names of assets, so only `*` is special.
    let glob = rest.split('*').map(globset::escape).collect::<Vec<_>>().join("*");
    let matcher = glob_matcher(&format!("./{glob}")).map_err(|error| error.to_string())?;
    let depth = if rest.contains("**") { usize::MAX } else { rest.split('/').count() };

    let mut matches = Vec::new();
    let mut walk = WalkDir::new(&start.absolute).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|error| format!("its folder cannot be read ({error}). Check the path."))?;
        let below = with_forward_slashes(entry.path().strip_prefix(&start.absolute).unwrap_or(entry.path()));
        let place = ProjectPath { absolute: entry.path().to_owned(), relative: format!("{}/{below}", start.relative) };
        let is_folder = entry.file_type().is_dir();
        let is_hidden = is_generated_or_hidden(&place.relative);
        let is_match = matcher.is_match(&below) && (is_folder || !only_folders);
        if is_folder && (is_hidden || is_match) {
            walk.skip_current_dir();
        }
        if is_match && !is_hidden && !place.is_meta() {
            matches.push(place);
        }
    }
    Ok(matches)
}
