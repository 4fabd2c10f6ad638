//! Reading for the assistant: the Markdown files in `guides/`.

use include_dir::{Dir, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/guides");

pub const INSTRUCTIONS: &str = include_str!("instructions.txt");

pub struct Guide {
    pub name: &'static str,
    pub text: &'static str,
}

pub fn all() -> impl Iterator<Item = Guide> {
    FOLDER
        .files()
        .filter_map(|file| Some(Guide { name: file.path().file_stem()?.to_str()?, text: file.contents_utf8()? }))
}

impl Guide {
    pub fn uri(&self) -> String {
        format!("unitymcp://guides/{}", self.name)
    }

    /// Its heading.
    pub fn title(&self) -> &'static str {
        self.paragraph(0).trim_start_matches("# ")
    }

    /// The paragraph under its heading.
    pub fn summary(&self) -> &'static str {
        self.paragraph(1)
    }

    /// Each begins with its `##` heading, without the marks.
    pub fn sections(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.text.split("\n## ").skip(1).map(str::trim_end)
    }

    fn paragraph(&self, index: usize) -> &'static str {
        self.text.split("\n\n").nth(index).unwrap_or_default()
    }
}
