/* The stack is the RAM that statics leave. Its measured peak is under 4 KiB, and
   `sidestep footprint --max-stack` checks its bound (docs/memory.md). */
ASSERT(_sidestep_stack_size >= 4096, "
error: less than 4 KiB of RAM is left for the stack. Lower WORKSPACE in the board's main.rs.");
