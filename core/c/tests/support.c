#include "support.h"

#include <sanitizer/asan_interface.h>

#define FENCE 256
#define RUBBISH 0xA5

void expect(const char *file, int line, const char *what, long long found, long long wanted) {
    if (found == wanted) return;
    fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, what, found, wanted);
    _Exit(1);
}

void *fenced_alloc(size_t bytes) {
    unsigned char *all = malloc(FENCE + bytes + FENCE);
    memset(all, RUBBISH, FENCE + bytes + FENCE);
    ASAN_POISON_MEMORY_REGION(all, FENCE);
    ASAN_POISON_MEMORY_REGION(all + FENCE + bytes, FENCE);
    return all + FENCE;
}

void fenced_free(void *block, size_t bytes) {
    unsigned char *before = (unsigned char *)block - FENCE, *after = before + FENCE + bytes;
    ASAN_UNPOISON_MEMORY_REGION(before, FENCE + bytes + FENCE);
    for (size_t i = 0; i < FENCE; i++) {
        EXPECT(before[i], RUBBISH);
        EXPECT(after[i], RUBBISH);
    }
    free(before);
}

// C forbids a call through a pointer to a function of another type, so each call gets a wrapper.
#define WRAP(name, call, Plan, Argument) \
    static sidestep_status name##_##call(Plan *plan, Argument argument) { \
        return sidestep_##name##_##call(plan, argument); \
    }
#define WRAP_ALL(name, answer) \
    WRAP(name, add, void, const void *) \
    WRAP(name, poll, void, uint32_t) \
    WRAP(name, answer, const void, void *) \
    WRAP(name, next, void, void *) \
    WRAP(name, needed, const void, void *) \
    WRAP(name, steps, const void, void *)
#define CALLS(name, answer) \
    .begin = name##_begin, .add = name##_add, .poll = name##_poll, \
    .read_answer = name##_##answer, .next = name##_next, .needed = name##_needed, \
    .steps = name##_steps

WRAP_ALL(minefield, length)
WRAP_ALL(meteor, arrival)
WRAP_ALL(escape, arrival)

static sidestep_status minefield_begin(void *plan, void *buffer, size_t bytes, const void *field,
                                       const void *trip) {
    return sidestep_minefield_begin(plan, buffer, bytes, field, trip);
}

static sidestep_status meteor_begin(void *plan, void *buffer, size_t bytes, const void *field,
                                    const void *trip) {
    (void)field;
    return sidestep_meteor_begin(plan, buffer, bytes, trip);
}

static sidestep_status escape_begin(void *plan, void *buffer, size_t bytes, const void *field,
                                    const void *trip) {
    return sidestep_escape_begin(plan, buffer, bytes, field, trip);
}

#define VALUES(type) (sizeof(type) / sizeof(uint32_t))

const problem problems[PROBLEMS] = {
    // Strides of 1.5 m and 1 m.
    [MINEFIELD] = {
        .name = "minefield",
        .plan_bytes = sizeof(sidestep_minefield_plan),
        .workspace = SIDESTEP_MINEFIELD_WORKSPACE,
        .max_items = SIDESTEP_MINEFIELD_MAX_POINTS,
        .field = {VALUES(sidestep_minefield_field), {3, 2, 250},
                  {SIDESTEP_MINEFIELD_MAX_SIDE_M, SIDESTEP_MINEFIELD_MAX_SIDE_M, UINT32_MAX}},
        .trip = {VALUES(sidestep_minefield_trip), {300, 200, 90, 120}, {300, 200, 300, 200}},
        .item = {VALUES(sidestep_point), {150, 200}, {300, 200}},
        .answer = 25000,
        .places = 3,
        CALLS(minefield, length),
    },
    // The start is struck later, and the nearest safe cell is two steps from it.
    [METEOR] = {
        .name = "meteor",
        .plan_bytes = sizeof(sidestep_meteor_plan),
        .workspace = SIDESTEP_METEOR_WORKSPACE,
        .max_items = SIDESTEP_METEOR_MAX_STRIKES,
        .trip = {VALUES(sidestep_meteor_trip), {5, 7, 10},
                 {SIDESTEP_METEOR_MAX_START, SIDESTEP_METEOR_MAX_START, SIDESTEP_METEOR_MAX_TIME}},
        .item = {VALUES(sidestep_strike), {5, 7, 12},
                 {SIDESTEP_METEOR_MAX_COORDINATE, SIDESTEP_METEOR_MAX_COORDINATE,
                  SIDESTEP_METEOR_MAX_TIME}},
        .answer = 12,
        .places = 3,
        CALLS(meteor, arrival),
    },
    // The castle blocks the straight way, so the walk takes six seconds and not four.
    [ESCAPE] = {
        .name = "escape",
        .plan_bytes = sizeof(sidestep_escape_plan),
        .workspace = SIDESTEP_ESCAPE_WORKSPACE,
        .max_items = SIDESTEP_ESCAPE_MAX_CASTLES,
        .field = {VALUES(sidestep_escape_field), {4, 5, 20},
                  {SIDESTEP_ESCAPE_MAX_SIDE, SIDESTEP_ESCAPE_MAX_SIDE, SIDESTEP_ESCAPE_MAX_ENERGY}},
        .trip = {VALUES(sidestep_escape_trip), {4, 1, 0, 1, 3},
                 {4, 5, 4, 5, SIDESTEP_ESCAPE_MAX_ENERGY}},
        .item = {VALUES(sidestep_castle), {2, 1, SIDESTEP_EAST, 1, 1},
                 {4, 5, SIDESTEP_WEST, SIDESTEP_ESCAPE_MAX_RATE, SIDESTEP_ESCAPE_MAX_RATE}},
        .answer = 9,
        .places = 7,
        CALLS(escape, arrival),
    },
};

const problem *chosen_problem(int argc, char **argv) {
    EXPECT(argc, 2);
    for (const problem *p = problems; p < problems + PROBLEMS; p++) {
        if (strcmp(p->name, argv[1]) == 0) return p;
    }
    abort();
}

sidestep_status finish(const problem *p, void *plan, uint32_t budget) {
    sidestep_status status = SIDESTEP_PENDING;
    for (long polls = 0; status == SIDESTEP_PENDING && polls < 10000000; polls++) {
        status = p->poll(plan, budget);
    }
    return status;
}
