use crate::{hub_folders, hub_projects};
use std::path::Path;
use unitymcp_protocol::opened_projects;

/// Opening a project in Unity runs its code anyway. Until then, all that is in it may have come with a download.
pub fn has_user_opened(root: &Path) -> bool {
    dunce::canonicalize(root).is_ok_and(|root| {
        opened_projects::contains(&root) || hub_folders().iter().any(|folder| hub_projects(folder).contains(&root))
    })
}
