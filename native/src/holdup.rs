//! Why the Editor is not getting on, as far as can be told without its main thread.

use crate::ffi::{UNITYMCP_COMPILING, UNITYMCP_IMPORTING, UNITYMCP_PLAYING};
use crate::ledger::{Call, Ledger, State};
use crate::pulse::Pulse;
use std::time::Duration;

/// An Editor with work waiting is woken many times a second, so this much silence means that it cannot tick.
const BLOCKED: Duration = Duration::from_secs(1);

/// Sentences, each with a space before it. Empty when nothing is known to be in the way.
pub fn explain(ledger: &Ledger, pulse: &Pulse) -> String {
    let (last_tick, editor) = pulse.last_tick();
    let silence = last_tick.elapsed();
    match () {
        () if !ledger.is_attached() => format!(
            " Unity has been reloading its scripts for {} s. If that never ends, the plugin did not load again: ask the user to look at the Console.",
            silence.as_secs()
        ),
        () if silence >= BLOCKED => blocked(ledger, pulse),
        () if editor & UNITYMCP_IMPORTING != 0 => " Unity is importing assets.".into(),
        () if editor & (UNITYMCP_COMPILING | UNITYMCP_PLAYING) == UNITYMCP_COMPILING => {
            " Unity is compiling scripts.".into()
        }
        () => String::new(),
    }
}

/// What a call that has not ended is doing, or waiting for.
pub fn of_call(call: &Call, ledger: &Ledger, pulse: &Pulse) -> String {
    let own = match (&call.step, ledger.holder()) {
        (Some(step), _) => format!(" It is {step}."),
        (None, Some(holder)) if call.state == State::Queued => format!(" It waits for {holder}."),
        _ => String::new(),
    };
    own + &explain(ledger, pulse)
}

/// As `explain`, for a main thread that is known not to tick.
pub fn blocked(ledger: &Ledger, pulse: &Pulse) -> String {
    let (last_tick, editor) = pulse.last_tick();
    let running = ledger.live().iter().filter(|call| call.state == State::Running).max_by_key(|call| call.started);
    let during = running.map(|call| format!(", during {call}")).unwrap_or_default();
    let cause = match (dialog_title(), running) {
        (Some(title), _) => format!("Unity shows the dialog \"{title}\""),
        _ if editor & UNITYMCP_IMPORTING != 0 => "It is importing assets, or a dialog is open".into(),
        (None, Some(_)) => "That call may hold it, or a dialog may be open".into(),
        (None, None) => "A dialog may be open, or an import running".into(),
    };
    format!(
        " The main thread has not answered for {} s{during}. {cause}: ask the user to look at Unity.",
        last_tick.elapsed().as_secs()
    )
}

#[cfg(not(windows))]
fn dialog_title() -> Option<String> {
    None
}

#[cfg(windows)]
fn dialog_title() -> Option<String> {
    use std::ptr::{null, null_mut};
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        FindWindowExW, GetWindowThreadProcessId, InternalGetWindowText, IsWindowVisible,
    };
    const MAX_WINDOWS: usize = 1000;

    let mut window = null_mut();
    for _ in 0..MAX_WINDOWS {
        let (mut process, mut title) = (0, [0u16; 256]);
        // Safety: these accept a window that has gone, and write only within the buffers given. None of them sends a
        // message, which the blocked main thread might never answer.
        unsafe {
            window = FindWindowExW(null_mut(), window, windows_sys::w!("#32770"), null());
            if window.is_null() {
                break;
            }
            GetWindowThreadProcessId(window, &mut process);
            if process == std::process::id() && IsWindowVisible(window) != 0 {
                let length = InternalGetWindowText(window, title.as_mut_ptr(), title.len() as i32);
                return Some(String::from_utf16_lossy(&title[..length.max(0) as usize]));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_state_is_named() {
        let (mut ledger, pulse) = (Ledger::default(), Pulse::new());
        assert!(explain(&ledger, &pulse).contains("reloading"));
        ledger.attach();
        // A compile that waits for Play mode to end holds nothing up.
        for (editor, wanted) in [
            (UNITYMCP_COMPILING, " Unity is compiling scripts."),
            (UNITYMCP_IMPORTING, " Unity is importing assets."),
            (UNITYMCP_COMPILING | UNITYMCP_PLAYING, ""),
        ] {
            // On a loaded machine a tick can be old by the time that it is read.
            assert!((0..3).any(|_| {
                pulse.tick(editor);
                explain(&ledger, &pulse) == wanted
            }));
        }
    }
}
