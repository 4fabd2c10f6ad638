//! Whose call goes next, when several clients share one Editor.

use super::{Call, Ledger, State};
use std::collections::HashSet;

impl Ledger {
    /// Until this running call ends, no call that can change something starts.
    pub fn hold_editor(&mut self, id: &str) {
        self.live.iter_mut().filter(|call| call.id() == id).for_each(|call| call.holds_editor = true);
    }

    pub fn set_step(&mut self, id: &str, step: String) {
        if let Some(call) = self.live.iter_mut().find(|call| call.id() == id) {
            call.step = Some(step);
        }
    }

    pub fn holder(&self) -> Option<&Call> {
        self.live.iter().find(|call| call.holds_editor)
    }

    pub fn next_to_compile(&self) -> Option<&Call> {
        self.live.iter().filter(|call| self.attached && !call.compiled).min_by_key(|call| call.round)
    }

    /// Clients take turns, one call each in a round, so a long queue from one does not starve another.
    pub(super) fn round_for(&self, client: &str) -> u64 {
        let own = self.live.iter().filter(|call| call.state == State::Queued && call.request.client == client);
        own.map(|call| call.round + 1).max().unwrap_or(0).max(self.round)
    }

    /// The places of the calls that could start. Each client's calls start in the order sent, and one client's slow
    /// compile holds up no other client.
    pub(super) fn ready(&self) -> impl Iterator<Item = usize> {
        let (mut held_up, is_held) = (HashSet::new(), self.holder().is_some());
        (0..self.live.len()).filter(move |index| {
            let call = &self.live[*index];
            let waiting = self.attached && call.state != State::Running;
            if waiting && (!call.compiled || is_held && call.must_wait_for_holder()) {
                held_up.insert(&call.request.client);
            }
            // A suspended call has started already, so nothing of its client's is ahead of it.
            waiting
                && if call.state == State::Suspended { call.compiled } else { !held_up.contains(&call.request.client) }
        })
    }

    pub(super) fn release(&mut self, holder: &Call) {
        for call in self.live.iter_mut().filter(|call| call.must_wait_for_holder()) {
            call.waited_for = Some(holder.to_string());
        }
    }
}

impl Call {
    fn must_wait_for_holder(&self) -> bool {
        self.state == State::Queued && !self.request.read_only
    }
}

impl std::fmt::Display for Call {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "`{}` ({})", self.request.summary.tool, self.id())?;
        if self.request.client.is_empty() { Ok(()) } else { write!(out, " from {}", self.request.client) }
    }
}

#[cfg(test)]
mod tests {
    use crate::ledger::{Ledger, Request};
    use unitymcp_protocol::call::Outcome;
    use unitymcp_protocol::journal::Summary;

    /// An id's first letter is its client, and a `?` makes it read-only.
    fn send(ledger: &mut Ledger, ids: &str) {
        for id in ids.split(' ') {
            let summary = Summary { log_name: id.into(), tool: "t".into(), comment: None, unix_ms: 0 };
            let (client, read_only) = (id[..1].into(), id.ends_with('?'));
            ledger.admit(Request { summary, client, arguments: "{}".into(), read_only, snippets: vec![] }, 0, 10, 0);
        }
    }

    fn started(ledger: &mut Ledger) -> String {
        Vec::from_iter(std::iter::from_fn(|| ledger.take(1).map(|call| call.id().to_owned()))).join(" ")
    }

    #[test]
    fn clients_take_turns() {
        let mut ledger = Ledger::default();
        ledger.attach();
        send(&mut ledger, "a1 a2 a3 a4 b1 b2 b3 c1");
        assert_eq!(started(&mut ledger), "a1 b1 c1 a2 b2 a3 b3 a4");
    }

    #[test]
    fn a_holder_keeps_out_changes_through_a_reload_and_lets_readers_by() {
        let mut ledger = Ledger::default();
        ledger.attach();
        send(&mut ledger, "a1");
        assert_eq!(started(&mut ledger), "a1");
        ledger.save_checkpoint("a1", String::new());
        ledger.hold_editor("a1");
        send(&mut ledger, "a2 b1 b2? c1?");
        ledger.detach();
        ledger.attach();
        assert_eq!(started(&mut ledger), "a1 c1?");
        ledger.finish("a1", Outcome::Done, "{}".into());
        assert_eq!(started(&mut ledger), "a2 b1 b2?");
        assert_eq!(ledger.call("b1").unwrap().waited_for.as_deref(), Some("`t` (a1) from a"));
    }
}
