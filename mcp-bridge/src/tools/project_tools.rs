//! The `[McpTool]` methods of the project that this bridge was pinned to at launch, as its Editor last found them.

use crate::editors::Editors;
use parking_lot::Mutex;
use std::sync::Arc;
use unitymcp_protocol::tool::{PROJECT_TOOLS_FILE, Tool};

#[derive(Default)]
pub struct ProjectTools(Mutex<Arc<[Tool]>>);

impl ProjectTools {
    /// There are none until the Editor has run once.
    pub fn read(&self, editors: &Editors) -> Arc<[Tool]> {
        let file = editors.pinned_project().and_then(|project| std::fs::read(project.join(PROJECT_TOOLS_FILE)).ok());
        let tools: Arc<[Tool]> = file.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default();
        *self.0.lock() = tools.clone();
        tools
    }

    /// Reads the file only for a name that it does not know. The Editor itself refuses a tool that has gone.
    pub fn has(&self, name: &str, editors: &Editors) -> bool {
        let is_among = |tools: &[Tool]| tools.iter().any(|tool| tool.name == name);
        let was_there = is_among(&self.0.lock());
        was_there || is_among(&self.read(editors))
    }
}
