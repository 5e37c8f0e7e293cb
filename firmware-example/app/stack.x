/* The stack is the RAM that statics leave. Its measured peak (docs/memory.md) is well under 4 KiB,
   which leaves room for an interrupt. flip-link's second link moves RAM's origin up past the
   stack, so that distance counts too. */
ASSERT(_stack_start - _stack_end + ORIGIN(RAM) % 0x10000000 >= 4096, "
error: less than 4 KiB of RAM is left for the stack. Lower WORKSPACE in the board's main.rs.");
