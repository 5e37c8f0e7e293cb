//! How the judge ends at a signal. Its supervisors see it go, and kill their programs.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag::{register, register_conditional_shutdown};
use signal_hook::iterator::{Handle, Signals};
use signal_hook::low_level::exit;

use crate::failure::{Exit, Outcome};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
/// A cleanup may block, as on a pipe that nobody reads.
const LONGEST_CLEANUP: Duration = Duration::from_secs(2);

/// What the signal handlers share with us.
struct Flags {
    exits_at_once: Arc<AtomicBool>,
    was_signalled: Arc<AtomicBool>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { exits_at_once: Arc::new(true.into()), was_signalled: Arc::default() };
    for signal in signals() {
        register_conditional_shutdown(signal, INTERRUPTED, Arc::clone(&flags.exits_at_once))
            .and_then(|_| register(signal, Arc::clone(&flags.was_signalled)))
            .expect("these signals can be handled");
    }
    flags
});

pub(super) fn exit_when_interrupted() {
    LazyLock::force(&FLAGS);
}

/// Whether a cleanup has begun, or is about to.
pub(crate) fn is_interrupted() -> bool {
    FLAGS.was_signalled.load(SeqCst)
}

/// Does `work`. If a signal comes meanwhile, another thread does `cleanup` and ends the process.
pub(crate) fn with_cleanup_on_interrupt(
    work: impl FnOnce() -> Outcome,
    cleanup: impl FnOnce() + Send,
) -> Outcome {
    let failed = |error| Exit::BadInput.because(format_args!("cannot watch for Ctrl-C: {error}"));
    // Handlers run in the order of their making, so the flag is set before the thread wakes.
    exit_when_interrupted();
    let mut signals = Signals::new(signals()).map_err(failed)?;
    thread::scope(|scope| {
        let _deferral = Deferral::until_dropped(signals.handle());
        scope.spawn(|| {
            signals.forever().next();
            if is_interrupted() {
                thread::spawn(|| {
                    thread::sleep(LONGEST_CLEANUP);
                    exit(INTERRUPTED);
                });
                cleanup();
                exit(INTERRUPTED);
            }
        });
        work()
    })
}

/// While it lives, a signal wakes the thread that waits for one, and does not end the process.
struct Deferral(Handle);

impl Deferral {
    fn until_dropped(waiter: Handle) -> Self {
        FLAGS.exits_at_once.store(false, SeqCst);
        Self(waiter)
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        FLAGS.exits_at_once.store(true, SeqCst);
        self.0.close();
    }
}

fn signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter().chain(hangup())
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
