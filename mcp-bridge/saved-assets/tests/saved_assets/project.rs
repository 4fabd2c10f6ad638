//! Projects in temporary folders, and the pieces of Unity's format that tests build them from.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use unitymcp_saved_assets::{Direction, Kind, SavedAssets};

pub struct Project {
    folder: TempDir,
    pub saved: SavedAssets,
}

impl Project {
    pub fn empty() -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap(), saved: SavedAssets::new() };
        fs::create_dir_all(project.path("Assets")).unwrap();
        project
    }

    pub fn root(&self) -> PathBuf {
        self.folder.path().join("私の Game")
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root().join(relative)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    /// Writes a file with a `.meta` file that gives it `guid(number)`.
    pub fn asset(&self, path: &str, number: u32, content: impl AsRef<[u8]>) {
        self.write(path, content);
        self.write(&format!("{path}.meta"), format!("fileFormatVersion: 2\nguid: {}\n", guid(number)));
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(path)).unwrap();
        assert!(text.contains(old), "{path} has no {old}");
        self.write(path, text.replace(old, new));
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    /// Each reference on one line, without the object's id.
    pub fn references(&self, asset: &str, direction: Direction) -> Vec<String> {
        let uses = self.saved.find_references(&self.root(), asset, direction).unwrap().result;
        let line = |found| {
            let mut row = json!(found).as_object().unwrap().clone();
            row.shift_remove("id");
            row.values()
                .map(|part| part.as_str().map_or(part.to_string(), str::to_owned))
                .collect::<Vec<_>>()
                .join(" | ")
        };
        uses.iter().map(line).collect()
    }

    pub fn used_by(&self, asset: &str) -> Vec<String> {
        self.references(asset, Direction::UsedBy)
    }

    pub fn inspect(&self, path: &str, object: Option<&str>) -> Value {
        self.saved.inspect_asset(&self.root(), path, object).unwrap().result
    }

    pub fn refusal(&self, path: &str, object: Option<&str>) -> String {
        self.saved.inspect_asset(&self.root(), path, object).unwrap_err().to_string()
    }

    /// Fails unless the findings are these, each with a message that contains the text given.
    #[track_caller]
    pub fn assert_findings(&self, path: Option<&str>, expected: &[(Kind, &str, &str)]) {
        let findings = self.saved.check_project(&self.root(), path).unwrap().result;
        let matches = findings.iter().zip(expected).all(|(finding, &(kind, file, text))| {
            finding.kind == kind && finding.file == file && finding.message.contains(text)
        });
        assert!(matches && findings.len() == expected.len(), "{findings:#?}");
    }
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

pub const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n";

pub fn guid(number: u32) -> String {
    format!("abcdef{number:026x}")
}

pub fn local(id: i64) -> String {
    format!("{{fileID: {id}}}")
}

/// Wrapped as Unity wraps it.
pub fn external(id: i64, asset: u32) -> String {
    format!("{{fileID: {id}, guid: {},\n        type: 3}}", guid(asset))
}

pub fn file(documents: &[String]) -> String {
    format!("%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n{}", documents.concat())
}

pub fn document(class: u32, id: i64, type_name: &str, fields: &str) -> String {
    let fields: String = fields.lines().map(|line| format!("  {line}\n")).collect();
    format!("--- !u!{class} &{id}\n{type_name}:\n{fields}")
}

/// A game object `id` with its transform `id + 1`.
pub fn game_object(id: i64, name: &str, father: i64, components: &[i64], children: &[i64]) -> String {
    let listed = |prefix, ids: &[i64]| ids.iter().map(|&id| format!("\n- {prefix}{}", local(id))).collect::<String>();
    let components = listed("component: ", &[&[id + 1], components].concat());
    let transform = format!(
        "m_GameObject: {}\nm_LocalPosition: {{x: 0, y: 0.5, z: -0}}\nm_Children:{}\nm_Father: {}",
        local(id),
        if children.is_empty() { " []".to_owned() } else { listed("", children) },
        local(father)
    );
    document(1, id, "GameObject", &format!("m_Component:{components}\nm_Name: {name}\nm_IsActive: 1"))
        + &document(4, id + 1, "Transform", &transform)
}

pub fn behaviour(id: i64, owner: i64, script: u32, fields: &str) -> String {
    let fields = format!("m_GameObject: {}\nm_Script: {}\n{fields}", local(owner), external(11500000, script));
    document(114, id, "MonoBehaviour", &fields)
}

/// An override's value is a reference if it starts with a brace. `rest` is further lines of `m_Modification`.
pub fn instance(id: i64, source: u32, parent: i64, overrides: &[(i64, &str, &str)], rest: &str) -> String {
    let mut fields = format!("m_Modification:\n  m_TransformParent: {}\n  m_Modifications:\n", local(parent));
    for &(target, path, value) in overrides {
        let (value, reference) = if value.starts_with('{') { ("", value) } else { (value, "{fileID: 0}") };
        let target = external(target, source);
        fields += &format!(
            "  - target: {target}\n    propertyPath: {path}\n    value: {value}\n    objectReference: {reference}\n"
        );
    }
    fields.extend(rest.lines().map(|line| format!("  {line}\n")));
    document(1001, id, "PrefabInstance", &format!("{fields}m_SourcePrefab: {}", external(100100000, source)))
}

pub fn stripped(class: u32, id: i64, instance: i64, source: u32, id_in_source: i64) -> String {
    let fields = format!(
        "m_CorrespondingSourceObject: {}\nm_PrefabInstance: {}",
        external(id_in_source, source),
        local(instance)
    );
    document(class, id, "Stripped", &fields).replacen('\n', " stripped\n", 1)
}

pub fn nested(instance: i64, id_in_source: i64) -> i64 {
    (instance ^ id_in_source) & i64::MAX
}

pub fn event(target: &str, method: &str) -> String {
    format!("onClick:\n  m_PersistentCalls:\n    m_Calls:\n    - m_Target: {target}\n      m_MethodName: {method}")
}
