//! Adds the bridge to an MCP client's configuration.
