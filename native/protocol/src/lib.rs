//! What the bridge and the Editor's library agree on.
