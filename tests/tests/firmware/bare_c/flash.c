// The calls that get a route, to be measured and never run. Each function is the entry point of one
// link, so its arguments are unknown. firmware-example/no-panic/examples has the same calls in Rust.

#include "sidestep.h"

#define TRY(call) \
    if ((status = (call)) != SIDESTEP_OK) return status

// What follows begin, which is alike for every problem.
#define ADD_POLL_AND_FOLLOW(problem, answer) \
    for (size_t i = 0; i < count; i++) TRY(sidestep_##problem##_add(plan, &items[i])); \
    while ((status = sidestep_##problem##_poll(plan, budget)) == SIDESTEP_PENDING) {} \
    TRY(status); \
    TRY(sidestep_##problem##_##answer(plan, answer)); \
    for (;;) TRY(sidestep_##problem##_next(plan, place))

sidestep_status minefield(sidestep_minefield_plan *plan, void *buffer, size_t bytes,
                          const sidestep_minefield_field *field,
                          const sidestep_minefield_trip *trip, const sidestep_point *items,
                          size_t count, uint32_t budget, uint32_t *length, sidestep_point *place) {
    sidestep_status status;
    TRY(sidestep_minefield_begin(plan, buffer, bytes, field, trip));
    ADD_POLL_AND_FOLLOW(minefield, length);
}

sidestep_status meteor(sidestep_meteor_plan *plan, void *buffer, size_t bytes,
                       const sidestep_meteor_trip *trip, const sidestep_strike *items, size_t count,
                       uint32_t budget, uint32_t *arrival, sidestep_cell *place) {
    sidestep_status status;
    TRY(sidestep_meteor_begin(plan, buffer, bytes, trip));
    ADD_POLL_AND_FOLLOW(meteor, arrival);
}

sidestep_status escape(sidestep_escape_plan *plan, void *buffer, size_t bytes,
                       const sidestep_escape_field *field, const sidestep_escape_trip *trip,
                       const sidestep_castle *items, size_t count, uint32_t budget,
                       uint32_t *arrival, sidestep_cell *place) {
    sidestep_status status;
    TRY(sidestep_escape_begin(plan, buffer, bytes, field, trip));
    ADD_POLL_AND_FOLLOW(escape, arrival);
}
