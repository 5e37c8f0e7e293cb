// Takes the place of a libc on a Cortex-M in QEMU: start-up, and printf and exit by semihosting.

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// From Arm's semihosting specification.
enum { SYS_WRITEC = 0x03, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };

enum { EXIT_FAULT = 100, EXIT_UNKNOWN_CONVERSION = 101 };

static void semihost(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static _Noreturn void exit_with(int status) {
    const uint32_t reason[] = {APPLICATION_EXIT, (uint32_t)status};
    for (;;) semihost(SYS_EXIT_EXTENDED, reason);
}

static int put(char character) {
    semihost(SYS_WRITEC, &character);
    return 1;
}

static int put_number(unsigned magnitude, bool is_negative, int width) {
    char reversed[sizeof "-4294967295"];
    int length = 0, written = 0;
    do reversed[length++] = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (is_negative) reversed[length++] = '-';
    while (written + length < width) written += put(' ');
    while (length > 0) written += put(reversed[--length]);
    return written;
}

int printf(const char *format, ...) {
    int written = 0;
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') {
            written += put(*format);
            continue;
        }
        format++;
        int width = *format >= '1' && *format <= '9' ? *format++ - '0' : 0;
        if (*format == 'u') {
            written += put_number(va_arg(values, unsigned), false, width);
        } else if (*format == 'd') {
            int value = va_arg(values, int);
            written += put_number(value < 0 ? -(unsigned)value : (unsigned)value, value < 0, width);
        } else if (*format == 's' && width == 0) {
            for (const char *text = va_arg(values, char *); *text; text++) written += put(*text);
        } else {
            exit_with(EXIT_UNKNOWN_CONVERSION);
        }
    }
    va_end(values);
    return written;
}

// From link.ld.
extern uint32_t data_in_flash[], data_start[], data_end[], bss_start[], bss_end[], stack_top[];

int main(void);

void reset(void) {
#ifdef __ARM_FP
    // Code for the hard-float ABI may copy through the FPU's registers, and the FPU starts off.
    volatile uint32_t *const cpacr = (uint32_t *)0xE000ED88;
    *cpacr |= 0xFu << 20;
    __asm__ volatile("dsb\nisb" ::: "memory");
#endif
    const uint32_t *initial = data_in_flash;
    for (uint32_t *word = data_start; word < data_end; word++) *word = *initial++;
    for (uint32_t *word = bss_start; word < bss_end; word++) *word = 0;
    exit_with(main());
}

static void fault(void) { exit_with(EXIT_FAULT); }

// No other exception is enabled, so every fault becomes a hard fault.
__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors = {stack_top, reset, fault, fault};
