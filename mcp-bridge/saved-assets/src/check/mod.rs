//! `check_project`.

mod contents;
mod metas;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use crate::index::{File, Index};
use crate::objects::Loader;
use crate::{Answer, Error, Guid};

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub kind: Kind,
    pub file: String,
    pub message: String,
}

/// In the order of the answer: faults, then what could not be checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    MergeConflict,
    Malformed,
    PrefabCycle,
    DuplicateGuid,
    MissingScript,
    BrokenReference,
    MissingMeta,
    OrphanMeta,
    LfsPointer,
    Binary,
    Unchecked,
    Unresolved,
}

impl Kind {
    /// Whether the project is certainly at fault, as opposed to being out of sight.
    pub fn is_fault(self) -> bool {
        self < Self::LfsPointer
    }
}

impl Finding {
    fn new(kind: Kind, file: &File, message: String) -> Self {
        Self { kind, file: file.path.to_string(), message }
    }
}

pub(crate) fn check(index: &Index, path: Option<&str>) -> Result<Answer<Vec<Finding>>, Error> {
    let start = index.spelling_of(path.unwrap_or_default())?;
    let is_under_start = |file: &File| {
        let below = file.asset_path().strip_prefix(&start);
        start.is_empty() || *file.path == start || below.is_some_and(|below| below.is_empty() || below.starts_with('/'))
    };
    let mut files: Vec<_> = index.files().iter().filter(|file| is_under_start(file)).collect();
    if files.is_empty() {
        return Err(Error::NoSuchAsset(start));
    }
    // What Unity skips, and what the user cannot edit, is checked only on request.
    let wants_skipped = File::is_skipped_path(&start);
    files.retain(|file| {
        (wants_skipped || !file.is_skipped_by_unity()) && !(start.is_empty() && file.is_in_package_cache())
    });

    let loader = Loader::new(index);
    let reports: Vec<_> = files.par_iter().map(|file| contents::check(&loader, file)).collect();
    let mut findings = metas::check(index, &files);
    let mut unresolved: BTreeMap<Guid, (&File, usize)> = BTreeMap::new();
    for (file, report) in files.iter().zip(reports) {
        findings.extend(report.findings);
        for guid in report.unresolved {
            unresolved.entry(guid).or_insert((file, 0)).1 += 1;
        }
    }
    findings.extend(unresolved.into_iter().map(|(guid, (first, count))| {
        Finding::new(Kind::Unresolved, first, format!("{guid}, used in {count} file(s), may belong to a package."))
    }));
    findings.sort_by(|a, b| (a.kind, &a.file).cmp(&(b.kind, &b.file)));

    let faults = findings.iter().filter(|finding| finding.kind.is_fault()).count();
    let summary = format!("{faults} fault(s) in {} files and folders.", files.len());
    let has = |kind| findings.iter().any(|finding| finding.kind == kind);
    let remedies = [
        has(Kind::LfsPointer).then(|| "For lfs_pointer, run `git lfs pull`.".to_owned()),
        has(Kind::Binary)
            .then(|| "For binary, set Asset Serialization to Force Text in Unity's Editor settings.".to_owned()),
    ];
    Ok(Answer::new(findings, [summary].into_iter().chain(remedies.into_iter().flatten()).chain(index.unseen_caveat())))
}
