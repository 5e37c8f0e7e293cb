//! A panic handler that needs a symbol that exists nowhere, so that a link succeeds only if no call
//! of it is left.

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
