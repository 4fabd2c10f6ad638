//! End-to-end tests and benchmarks, against the simulated Editor.
