//! Lets an AI assistant drive the Unity Editor over MCP.
