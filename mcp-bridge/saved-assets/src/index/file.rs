use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use unitymcp_project_files::PACKAGE_CACHE;

use super::stamp::Stamp;
use crate::tokens::is_word_letter;
use crate::yaml::SerializedFile;
use crate::{Guid, Unreadable, text};

/// Files that Unity itself serializes. If one is not text, references are hidden in it.
const SERIALIZED_EXTENSIONS: [&str; 16] = [
    "anim",
    "asset",
    "controller",
    "lighting",
    "mask",
    "mat",
    "mixer",
    "overrideController",
    "physicMaterial",
    "playable",
    "prefab",
    "preset",
    "spriteatlas",
    "terrainlayer",
    "unity",
    "vfx",
];

/// A file or a folder.
pub(crate) struct File {
    /// From the project's root, with `/`.
    pub path: Arc<str>,
    pub(super) location: PathBuf,
    /// `None` if the file must be read again whatever its stamp then is.
    pub(super) stamp: Option<Stamp>,
    pub content: Content,
    /// For a `.meta` file, its asset's GUID.
    pub declares: Option<Guid>,
    /// Every other GUID in the text, sorted.
    pub mentions: Box<[Guid]>,
    /// Whether the text may wire a method to a UnityEvent.
    pub has_calls: bool,
    type_names: OnceLock<Box<[CompactString]>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Content {
    Folder,
    /// A link, or a folder that could not be listed.
    NotEntered,
    Serialized,
    OtherText,
    Unreadable(Unreadable),
}

impl File {
    pub(super) fn new(path: &str, location: PathBuf, content: Content) -> Self {
        Self {
            path: path.into(),
            location,
            stamp: None,
            content,
            declares: None,
            mentions: [].into(),
            has_calls: false,
            type_names: OnceLock::new(),
        }
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn stem(&self) -> &str {
        self.name().rsplit_once('.').map_or(self.name(), |(stem, _)| stem)
    }

    pub fn has_extension(&self, wanted: &str) -> bool {
        self.path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
    }

    /// A link to a folder, or a folder that could not be listed.
    pub fn is_closed_folder(&self) -> bool {
        self.content == Content::NotEntered && self.location.is_dir()
    }

    pub fn is_meta(&self) -> bool {
        self.path.ends_with(".meta")
    }

    /// Git keeps no empty folder, and Unity makes the folder anew when it finds such a file alone.
    pub fn is_meta_of_folder(&self) -> bool {
        self.is_meta() && self.read_text().is_ok_and(|text| text.contains("folderAsset: yes"))
    }

    /// For a `.meta` file, the path of its asset; otherwise the file's own.
    pub fn asset_path(&self) -> &str {
        self.path.strip_suffix(".meta").unwrap_or(&self.path)
    }

    pub fn should_be_serialized(&self) -> bool {
        Self::is_serialized_path(&self.path)
    }

    pub fn is_serialized_path(path: &str) -> bool {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        SERIALIZED_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }

    pub fn is_in_package_cache(&self) -> bool {
        self.path.starts_with(PACKAGE_CACHE)
    }

    pub fn is_skipped_by_unity(&self) -> bool {
        Self::is_skipped_path(self.asset_path())
    }

    /// Unity imports nothing at or under such a name.
    pub fn is_skipped_path(path: &str) -> bool {
        path.ends_with(".tmp")
            || path
                .split('/')
                .any(|name| name.starts_with('.') || name.ends_with('~') || name.eq_ignore_ascii_case("cvs"))
    }

    pub fn mentions(&self, guid: Guid) -> bool {
        self.mentions.binary_search(&guid).is_ok()
    }

    /// Whether a script has this name after `class`, `struct` or `enum`, if only in a comment. It is read once.
    pub fn may_declare(&self, type_name: &str) -> bool {
        let read = || {
            let code = self.read_text().unwrap_or_default();
            let keywords = ["class", "struct", "enum"].into_iter().flat_map(|keyword| code.split(keyword).skip(1));
            let rests = keywords.filter(|rest| rest.starts_with(char::is_whitespace));
            rests
                .filter_map(|rest| rest.trim_start().split(|letter| !is_word_letter(letter)).next())
                .map(Into::into)
                .collect()
        };
        self.type_names.get_or_init(read).iter().any(|name| name == type_name)
    }

    pub fn location(&self) -> &Path {
        &self.location
    }

    pub fn read_text(&self) -> Result<String, Unreadable> {
        match &self.content {
            Content::Serialized | Content::OtherText => text::read(&self.location),
            Content::Unreadable(reason) => Err(reason.clone()),
            Content::NotEntered => Err(Unreadable::Io("it is a link, or a folder that cannot be listed".to_owned())),
            Content::Folder => Err(Unreadable::NotSerialized),
        }
    }

    /// As it is on disk, whatever it holds.
    pub fn read_bytes(&self) -> Result<Vec<u8>, Unreadable> {
        match self.content {
            Content::Folder | Content::NotEntered => Err(Unreadable::NotSerialized),
            _ if self.size() > crate::limits::MAX_FILE_BYTES => Err(Unreadable::TooLarge),
            _ => Ok(std::fs::read(&self.location)?),
        }
    }

    /// In bytes; 0 for a file that has gone.
    pub fn size(&self) -> u64 {
        self.location.metadata().map_or(0, |metadata| metadata.len())
    }

    pub fn read_serialized(&self) -> Result<SerializedFile, Unreadable> {
        match self.content {
            Content::OtherText if self.is_meta() => SerializedFile::meta(self.read_text()?),
            Content::OtherText if !self.should_be_serialized() => Err(Unreadable::NotSerialized),
            _ => SerializedFile::new(self.read_text()?),
        }
    }
}
