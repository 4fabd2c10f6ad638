//! Work that blocks, which must keep off the bridge's one thread.

use unitymcp_protocol::call::{Failure, Outcome};

/// Begins the work at once, on a thread of its own. `if_it_panics` is what the call's outcome then is.
pub fn off_thread<T: Send + 'static>(
    if_it_panics: Outcome,
    work: impl FnOnce() -> T + Send + 'static,
) -> impl Future<Output = Result<T, Failure>> {
    let running = tokio::task::spawn_blocking(work);
    async move {
        running.await.map_err(|panic| {
            let state = match if_it_panics {
                Outcome::NotRun => " Nothing was changed.",
                Outcome::Interrupted => " Check the files.",
                _ => "",
            };
            let error = format!("unity-mcp failed inside: {panic}.{state} Please report this, with the arguments.");
            Failure::new(if_it_panics, error)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_is_a_failure_with_its_cause_and_the_given_outcome() {
        let failure = off_thread(Outcome::Interrupted, || panic!("a fault")).await.unwrap_err();
        assert_eq!(failure.outcome, Outcome::Interrupted);
        assert!(failure.error.contains("a fault") && failure.error.contains("Check the files"), "{}", failure.error);
    }
}
