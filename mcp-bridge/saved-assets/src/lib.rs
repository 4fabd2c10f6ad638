//! Answers questions about a project's saved scenes, prefabs and assets.
