// All of stdio.h that the example uses. runtime.c defines it.

#ifndef STDIO_H
#define STDIO_H

// Knows %d, %u and %s, and a width of one digit for numbers. Any other conversion ends the run.
__attribute__((format(printf, 1, 2))) int printf(const char *format, ...);

#endif
