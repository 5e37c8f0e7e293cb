// Functions whose stack cannot be known, and some that only seem so.

#include "frames.h"

volatile unsigned input;

KEPT void recursive(void) {
    FRAME(100);
    if (input) recursive();
    USE(frame);
}

KEPT void pong(void);

KEPT void ping(void) {
    if (input) pong();
}

KEPT void pong(void) {
    if (input) ping();
}

KEPT void varying(void) { USE(__builtin_alloca(input)); }

KEPT void switching(void) {
#ifdef __riscv
    __asm__ volatile("mv sp, %0" : : "r"(input));
#else
    __asm__ volatile("msr psp, %0" : : "r"(input));
#endif
}

KEPT void strange(void) { __asm__ volatile(".word 0xffffffff"); }

KEPT void into_rom(void) { ((void (*)(void))0x1FFF1FF1)(); }

KEPT void by_arithmetic(void) { ((void (*)(void))((char *)pong + input))(); }

// It has no size, and runs on into the next.
__asm__(".text\n"
#ifdef __riscv
        "assembly: addi sp, sp, -48\n"
        "its_rest: addi sp, sp, -16\n addi sp, sp, 64\n ret\n"
#else
        ".thumb_func\n assembly: sub sp, #48\n"
        ".thumb_func\n its_rest: sub sp, #16\n add sp, #64\n bx lr\n"
#endif
);

KEPT void reset(void) {
    varying();
    input = 0;
}
