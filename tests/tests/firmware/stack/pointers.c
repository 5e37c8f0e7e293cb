// Calls through pointers. Only `never_taken` is deeper than all of their targets.

#include "frames.h"

volatile unsigned input;

LEAF(in_table, 300)
LEAF(also_in_table, 20)
LEAF(in_variable, 700)
LEAF(installed, 1500)
LEAF(never_taken, 5000)

static void (*const table[])(void) = {also_in_table, in_table, also_in_table};
void (*volatile variable)(void) = in_variable;

KEPT void by_table(void) {
    table[input]();
    input = 0;
}

extern void (*const list_start[])(void);
__attribute__((section(".list"), used)) static void (*const first)(void) = also_in_table;
__attribute__((section(".list"), used)) static void (*const second)(void) = in_variable;
__attribute__((section(".list"), used)) static void (*const third)(void) = also_in_table;
const void *volatile elsewhere = &second;

KEPT void by_list(void) {
    list_start[input]();
    input = 0;
}

KEPT void by_variable(void) {
    variable();
    input = 0;
}

__attribute__((noipa)) static void replace(void (**pointer)(void)) { *pointer = installed; }

KEPT void by_local(void) {
    void (*local)(void) = also_in_table;
    replace(&local);
    local();
    input = 0;
}

KEPT void reset(void) { never_taken(); }
