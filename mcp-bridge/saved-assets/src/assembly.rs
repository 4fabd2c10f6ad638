//! Assembly definitions (`.asmdef`) and references to them (`.asmref`), which are JSON.

use serde_json::Value;

use crate::Guid;
use crate::index::{File, Index};

/// One entry of a definition's `references`, or a reference file's `reference`.
pub(crate) struct Dependency {
    pub property: String,
    pub target: Target,
}

#[derive(PartialEq)]
pub(crate) enum Target {
    Guid(Guid),
    Name(String),
}

pub(crate) fn is_assembly_file(file: &File) -> bool {
    file.has_extension("asmdef") || file.has_extension("asmref")
}

pub(crate) fn name(definition: &File) -> Option<String> {
    Some(read(definition)?["name"].as_str()?.to_owned())
}

/// Every assembly definition in the project, with its name.
pub(crate) fn definitions(index: &Index) -> impl Iterator<Item = (String, &File)> {
    let files = index.files().iter().filter(|file| file.has_extension("asmdef"));
    files.filter_map(|file| Some((name(file)?, &**file)))
}

pub(crate) fn dependencies(file: &File) -> Vec<Dependency> {
    let json = read(file).unwrap_or_default();
    let listed = json["references"].as_array().into_iter().flatten().enumerate();
    let listed = listed.map(|(position, entry)| (format!("references[{position}]"), entry));
    let dependency = |(property, entry): (String, &Value)| {
        let text = entry.as_str()?;
        let guid = text.strip_prefix("GUID:").and_then(Guid::parse);
        Some(Dependency { property, target: guid.map_or_else(|| Target::Name(text.to_owned()), Target::Guid) })
    };
    listed.chain([("reference".to_owned(), &json["reference"])]).filter_map(dependency).collect()
}

fn read(file: &File) -> Option<Value> {
    serde_json::from_str(&file.read_text().ok()?).ok().filter(Value::is_object)
}
