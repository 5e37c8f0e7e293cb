//! How the judge ends at a signal. Its supervisors see it go, and kill their programs.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};
use std::{mem, ptr};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag::register_conditional_shutdown;

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

pub(super) fn exit_when_interrupted() {
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(|| {
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
            register_conditional_shutdown(signal, INTERRUPTED, Arc::new(AtomicBool::new(true)))
                .expect("these signals can be handled");
        }
    });
}

/// SIGHUP, unless `nohup` has it ignored, which a handler would undo.
pub(super) fn hangup() -> Option<i32> {
    (!is_under_nohup()).then_some(SIGHUP)
}

#[expect(unsafe_code, reason = "reading a signal's action has no safe wrapper")]
fn is_under_nohup() -> bool {
    // SAFETY: zero is valid for every field of the action, and a null pointer changes nothing.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(SIGHUP, ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
