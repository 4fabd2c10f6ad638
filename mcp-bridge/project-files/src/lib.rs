//! Finds Unity projects and reads their files, never leaving them.
