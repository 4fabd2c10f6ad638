//! The server inside the Unity Editor.
