use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::{Instance, class, nested_id};
use crate::Unreadable;
use crate::index::File;
use crate::yaml::{Document, Fault, SerializedFile};

/// Where an inherited object comes from: the id of an instance, and the object's id in that instance's source.
pub(super) type Origin = (i64, i64);

type ReadInstance = Result<Option<Arc<Instance>>, Fault>;

/// A file that has been read, with what has been worked out about it so far.
pub(crate) struct Asset {
    /// `None` for a stand-in.
    pub file: Option<Arc<File>>,
    pub yaml: SerializedFile,
    instances: HashMap<i64, OnceLock<ReadInstance>>,
    stripped_ids: OnceLock<HashMap<Origin, i64>>,
    root: OnceLock<Option<usize>>,
}

impl Asset {
    pub(super) fn new(file: Option<Arc<File>>, yaml: SerializedFile) -> Self {
        let instances =
            yaml.documents().filter(|document| document.class() == class::PREFAB_INSTANCE && !document.is_stripped());
        let instances = instances.map(|document| (document.id(), OnceLock::new())).collect();
        Self { file, yaml, instances, stripped_ids: OnceLock::new(), root: OnceLock::new() }
    }

    pub fn path(&self) -> &str {
        self.file.as_ref().map_or("", |file| &file.path)
    }

    pub fn has_instances(&self) -> bool {
        !self.instances.is_empty()
    }

    /// The prefab instance that `document` saves, if it saves one.
    pub fn read_instance(&self, document: Document) -> Result<Option<Arc<Instance>>, Unreadable> {
        self.cached_instance(document).map_err(|fault| document.malformed(fault))
    }

    fn cached_instance(&self, document: Document) -> ReadInstance {
        let Some(slot) = self.instances.get(&document.id()) else { return Ok(None) };
        slot.get_or_init(|| Ok(Instance::read(document)?.map(Arc::new))).clone()
    }

    pub fn instance(&self, id: i64) -> Option<Arc<Instance>> {
        self.cached_instance(self.yaml.document(id)?).ok()?
    }

    /// This file's id for an object that it inherits.
    pub(super) fn id_of(&self, origin: Origin) -> i64 {
        let stripped_ids = self.stripped_ids.get_or_init(|| {
            let stripped = self.yaml.documents().filter(|document| document.is_stripped());
            stripped.filter_map(|document| Some((origin_of(document)?, document.id()))).collect()
        });
        stripped_ids.get(&origin).copied().unwrap_or_else(|| nested_id(origin.0, origin.1))
    }

    /// A prefab's top transform or, in a variant, the instance of its base.
    pub(super) fn root(&self) -> Option<Document<'_>> {
        let is_root = |document: &Document| match document.class() {
            _ if document.is_stripped() => false,
            class::PREFAB_INSTANCE => self.instance(document.id()).is_some_and(|instance| instance.parent == 0),
            class if class::is_transform(class) && local_id(*document, "m_Father").is_none() => {
                let owner = local_id(*document, "m_GameObject").and_then(|owner| self.yaml.document(owner));
                owner.is_some_and(|owner| !owner.is_stripped())
            }
            _ => false,
        };
        let position = self.root.get_or_init(|| self.yaml.documents().find(is_root).map(|root| root.position));
        position.map(|position| self.yaml.at(position))
    }
}

/// The second name of each pair is the one used before 2018.3.
pub(super) fn origin_of(stripped: Document) -> Option<Origin> {
    let either = |new, old| local_id(stripped, new).or_else(|| local_id(stripped, old));
    Some((
        either("m_PrefabInstance", "m_PrefabInternal")?,
        either("m_CorrespondingSourceObject", "m_PrefabParentObject")?,
    ))
}

fn local_id(document: Document, key: &str) -> Option<i64> {
    Some(document.get(key)?.as_reference()?.file_id).filter(|&id| id != 0)
}
