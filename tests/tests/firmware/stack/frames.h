// Functions whose frames no optimisation removes.

#define KEPT __attribute__((noipa, used))

extern volatile unsigned input;

// Hides a pointer's use, with no call.
#define USE(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")

#define FRAME(bytes) \
    char frame[bytes]; \
    USE(frame)

#define LEAF(name, bytes) \
    __attribute__((noipa)) static void name(void) { FRAME(bytes); }
