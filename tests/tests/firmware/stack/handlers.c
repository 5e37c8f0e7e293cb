// A whole image with two distinct handlers. PLANTED adds a deep call that the input never chooses, and
// things that live in RAM. MOVED installs another handler as the program runs.

#include "frames.h"

volatile unsigned input;

#ifdef PLANTED
LEAF(planted, 3000)
__attribute__((section(".ram_code"), noipa, used)) void in_ram(void) { __asm__(".rept 500\n nop\n .endr"); }
__attribute__((section(".ram_constants"), used)) static const char constants[20000] = {1};
#endif

#ifdef MOVED
LEAF(installed, 700)
static void (*volatile table[64])(void);
KEPT void move_vectors(volatile unsigned *block) { block[2] = (unsigned)table; }
#endif

KEPT void main_loop(void) {
#ifdef MOVED
    table[20] = installed;
    move_vectors((unsigned *)0xE000ED00);
#endif
    FRAME(1000);
#ifdef PLANTED
    if (input == 0xBAD) planted();
#endif
#ifdef __ARM_FP
    input = (float)input * 1.5f;
#endif
    for (;;) USE(frame);
}

#ifdef __riscv
#define HANDLER __attribute__((interrupt, used))
#else
#define HANDLER
#endif

HANDLER static void timer(void) { FRAME(200); }
HANDLER static void serial(void) { FRAME(400); }

#ifdef __riscv
__asm__(".text\n .globl reset\n"
        "reset: la sp, stack_top\n la t0, vectors + 1\n csrw mtvec, t0\n j main_loop\n"
        ".balign 64\n .option push\n .option norvc\n"
        "vectors: j timer\n .word 0\n j timer\n j serial\n .option pop\n");
#else
extern char stack_top[];
__asm__(".text\n .globl reset\n .thumb_func\n reset: ldr r0, =stack_top\n mov sp, r0\n bl main_loop\n .pool\n");
void reset(void);
__attribute__((section(".vectors"), used)) static const void *const vectors[] = {
    stack_top, reset, timer, [15] = timer, [40] = serial};
#endif
