// Each function that is KEPT reaches its deepest callee in another way.

#include <stdarg.h>

#include "frames.h"

volatile unsigned input;

LEAF(shallow, 16)
LEAF(middling, 200)
LEAF(deep, 900)
LEAF(huge, 9000)

KEPT void large_frames(void) {
    FRAME(2500);
    huge();
    USE(frame);
}

KEPT void aligned_frame(void) {
    __attribute__((aligned(32))) FRAME(64);
    middling();
    USE(frame);
}

KEPT void tail_call(void) {
    shallow();
    deep();
}

KEPT void early_exit(void) {
    if (input) return;
    FRAME(100);
    middling();
    USE(frame);
}

#define CASE(number, callee) \
    case number: input = 3 * number; callee(); input ^= number; break;

KEPT void last_case(void) {
    switch (input) {
        CASE(1, shallow) CASE(2, middling) CASE(3, shallow) CASE(4, middling) CASE(6, shallow)
        CASE(7, middling) CASE(8, shallow) CASE(9, middling) CASE(10, shallow) CASE(11, deep)
    }
}

// The other values are said not to occur, so their entries may lead to the function's end.
KEPT void case_after_gaps(void) {
    switch (input) {
        CASE(0, shallow) CASE(1, middling) CASE(3, shallow) CASE(4, middling) CASE(5, shallow) CASE(8, deep)
        default: __builtin_unreachable();
    }
}

KEPT void traps(void) {
    shallow();
    if (input) __builtin_trap();
}

KEPT void computed_goto(void) {
    static const void *const labels[] = {&&one, &&end, 0, &&other};
    goto *labels[input];
one:
    shallow();
    goto *labels[input];
other:
    deep();
    goto *labels[input];
end:
    input = 0;
}

__attribute__((noipa, noreturn)) static void fail(void) {
    deep();
    for (;;) {}
}

KEPT void never_returns(void) {
    if (input) fail();
    shallow();
}

__attribute__((noipa)) static void sum(int count, ...) {
    va_list list;
    va_start(list, count);
    while (count--) input += va_arg(list, unsigned);
    va_end(list);
    middling();
}

KEPT void many_arguments(void) {
    sum(9, input, input, input, input, input, input, input, input, input);
    input = 1;
}

KEPT void reset(void) {}
