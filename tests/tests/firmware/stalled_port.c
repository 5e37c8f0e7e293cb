// Preloaded, this makes a pty act like a USB serial port on Linux whose output never drains. Where
// the kernel would keep the user waiting, it ends the process with a message instead.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <termios.h>
#include <unistd.h>

static void fail(const char *where) {
    fprintf(stderr, "the host would wait %s\n", where);
    _exit(99);
}

// Only what the host opened itself closes on exec. It inherits other ptys from the tests.
static int is_port_open(void) {
    for (int fd = 3; fd < 256; fd++)
        if (isatty(fd) && fcntl(fd, F_GETFD) & FD_CLOEXEC) return 1;
    return 0;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    int *argument = va_arg(rest, int *);
    va_end(rest);
    if (request != TIOCOUTQ) return syscall(SYS_ioctl, fd, request, argument);
    *argument = 1;
    return 0;
}

// The driver has no `flush_buffer`.
int tcflush(int fd, int queue) { return 0; }

int tcdrain(int fd) {
    fail("for ever in tcdrain");
    return -1;
}

int close(int fd) {
    int was_port = isatty(fd), result = syscall(SYS_close, fd);
    if (was_port && !is_port_open()) {
        if (gettid() == getpid()) fail("30 s in close");
        pause();
    }
    return result;
}

// The kernel closes what is left open, and nothing interrupts that.
__attribute__((destructor)) static void at_exit(void) {
    if (is_port_open()) fail("30 s at exit");
}
