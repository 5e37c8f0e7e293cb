// What the C tests share. tests/tests/c builds and runs them.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sidestep.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define EXPECT(found, wanted) expect(__FILE__, __LINE__, #found, (found), (wanted))

// Ends the program unless the two values are equal.
void expect(const char *file, int line, const char *what, long long found, long long wanted);

// Exactly so many bytes of rubbish, between two fences. The sanitizer sees a `memcpy` or `memset`
// of the library's cross a fence, but not Rust's own stores, so `fenced_free` looks for those.
void *fenced_alloc(size_t bytes);
void fenced_free(void *block, size_t bytes);

// Every field, trip and item is a row of `uint32_t`, so one test serves all three problems.
#define MAX_VALUES 5

// A valid argument, and the greatest that each of its values may be on the sample's field.
typedef struct {
    size_t count;
    uint32_t sample[MAX_VALUES], most[MAX_VALUES];
} argument;

typedef struct {
    const char *name;
    size_t plan_bytes, workspace;
    uint32_t max_items;
    // Meteor has no field, and its `begin` ignores that argument.
    argument field, trip, item;
    // What the sample's field, trip and item give, and the places on that route.
    uint32_t answer, places;
    sidestep_status (*begin)(void *plan, void *buffer, size_t bytes, const void *field,
                             const void *trip);
    sidestep_status (*add)(void *plan, const void *item);
    sidestep_status (*poll)(void *plan, uint32_t budget);
    // The arrival, or Minefield's length.
    sidestep_status (*read_answer)(const void *plan, void *answer);
    sidestep_status (*next)(void *plan, void *place);
    sidestep_status (*needed)(const void *plan, void *bytes);
    sidestep_status (*steps)(const void *plan, void *steps);
} problem;

enum { MINEFIELD, METEOR, ESCAPE, PROBLEMS };
extern const problem problems[PROBLEMS];

// The problem that the program's one argument names.
const problem *chosen_problem(int argc, char **argv);

// Polls until the search ends.
sidestep_status finish(const problem *p, void *plan, uint32_t budget);

#endif
