// Each misuse gives its status, and leaves the plan as the header says.

#include "support.h"

#define UNTOUCHED 77

static const problem *p;
static void *plan, *buffer;

static sidestep_status begin_with(const void *field, const void *trip) {
    return p->begin(plan, buffer, p->workspace, field, trip);
}

static void load_sample_in(void *memory, size_t bytes) {
    EXPECT(p->begin(plan, memory, bytes, p->field.sample, p->trip.sample), SIDESTEP_OK);
    EXPECT(p->add(plan, p->item.sample), SIDESTEP_OK);
}

static void load_sample(void) {
    load_sample_in(buffer, p->workspace);
}

static void expect_sample_route(void) {
    uint32_t answer, place[2];
    EXPECT(finish(p, plan, 100), SIDESTEP_OK);
    for (uint32_t i = 0; i < p->places; i++) {
        EXPECT(p->next(plan, place), SIDESTEP_OK);
        if (i == 0) EXPECT(memcmp(place, p->trip.sample, sizeof place), 0);
        EXPECT(p->read_answer(plan, &answer), SIDESTEP_OK);
        EXPECT(answer, p->answer);
    }
    EXPECT(p->next(plan, place), SIDESTEP_END);
    EXPECT(p->next(plan, place), SIDESTEP_END);
}

static void expect_no_result(void *any_plan, sidestep_status status) {
    uint32_t answer = UNTOUCHED, place[2] = {UNTOUCHED, UNTOUCHED};
    EXPECT(p->read_answer(any_plan, &answer), status);
    EXPECT(p->next(any_plan, place), status);
    EXPECT(answer == UNTOUCHED && place[0] == UNTOUCHED && place[1] == UNTOUCHED, true);
}

static void expect_no_end(void *any_plan, sidestep_status status) {
    size_t needed = UNTOUCHED;
    uint64_t steps = UNTOUCHED;
    expect_no_result(any_plan, status);
    EXPECT(p->needed(any_plan, &needed), status);
    EXPECT(needed, UNTOUCHED);
    EXPECT(p->steps(any_plan, &steps), status);
    EXPECT(steps, UNTOUCHED);
}

static void expect_every_call_refused(void *any_plan, sidestep_status status) {
    EXPECT(p->add(any_plan, p->item.sample), status);
    EXPECT(p->poll(any_plan, 1), status);
    expect_no_end(any_plan, status);
}

// A refused `begin` must not leave the last route to be taken for a new one.
static void expect_begin_refused(void *memory, size_t bytes, const void *field, const void *trip,
                                 sidestep_status status) {
    load_sample();
    EXPECT(finish(p, plan, 100), SIDESTEP_OK);
    EXPECT(p->begin(plan, memory, bytes, field, trip), status);
    expect_every_call_refused(plan, SIDESTEP_OUT_OF_ORDER);
}

static void refuses_pointer(void *bad, sidestep_status status) {
    const uint32_t *field = p->field.sample, *trip = p->trip.sample;
    EXPECT(p->begin(bad, buffer, p->workspace, field, trip), status);
    expect_every_call_refused(bad, status);
    expect_begin_refused(bad, 0, field, trip, status);
    expect_begin_refused(bad, p->workspace, field, trip, status);
    if (p->field.count > 0) expect_begin_refused(buffer, p->workspace, bad, trip, status);
    if (bad != NULL) expect_begin_refused(buffer, p->workspace, field, bad, status);

    load_sample();
    EXPECT(p->add(plan, bad), status);
    EXPECT(finish(p, plan, 100), SIDESTEP_OK);
    EXPECT(p->read_answer(plan, bad), status);
    EXPECT(p->next(plan, bad), status);
    EXPECT(p->needed(plan, bad), status);
    EXPECT(p->steps(plan, bad), status);
    expect_sample_route();
}

static void refuses_null_and_misaligned_pointers(void) {
    char *block = fenced_alloc(8);
    refuses_pointer(NULL, SIDESTEP_NULL_POINTER);
    for (int offset = 1; offset < 4; offset++) refuses_pointer(block + offset, SIDESTEP_MISALIGNED);
    if (_Alignof(uint64_t) == 8) {
        expect_every_call_refused(block + 4, SIDESTEP_MISALIGNED);
        expect_begin_refused(block + 4, 4, p->field.sample, NULL, SIDESTEP_MISALIGNED);
    }
    fenced_free(block, 8);
}

static void refuses_calls_out_of_order(void) {
    memset(plan, 0, p->plan_bytes);
    expect_every_call_refused(plan, SIDESTEP_OUT_OF_ORDER);
    load_sample();
    expect_no_end(plan, SIDESTEP_OUT_OF_ORDER);
    EXPECT(p->poll(plan, 0), SIDESTEP_PENDING);
    EXPECT(p->add(plan, p->item.sample), SIDESTEP_OUT_OF_ORDER);
    expect_no_end(plan, SIDESTEP_OUT_OF_ORDER);
    EXPECT(finish(p, plan, 0), SIDESTEP_OK);
    EXPECT(p->add(plan, p->item.sample), SIDESTEP_OUT_OF_ORDER);
    expect_sample_route();
}

static void refuses_another_problems_plan(void) {
    // Minefield's plan is the largest.
    sidestep_minefield_plan shared;
    for (const problem *other = problems; other < problems + PROBLEMS; other++) {
        if (other == p) continue;
        EXPECT(other->begin(&shared, buffer, p->workspace, other->field.sample, other->trip.sample),
               SIDESTEP_OK);
        expect_every_call_refused(&shared, SIDESTEP_OUT_OF_ORDER);
        EXPECT(other->add(&shared, other->item.sample), SIDESTEP_OK);
        EXPECT(finish(other, &shared, 100), SIDESTEP_OK);
        expect_every_call_refused(&shared, SIDESTEP_OUT_OF_ORDER);
    }
}

static void begins_again_in_the_middle_of_a_search(void) {
    sidestep_status status = SIDESTEP_PENDING;
    for (int polls = 0; status == SIDESTEP_PENDING; polls++) {
        load_sample();
        for (int i = 0; i < polls; i++) status = p->poll(plan, 0);
        load_sample();
        expect_sample_route();
    }
}

// The sample's argument, with one value replaced.
static sidestep_status try_value(const argument *kind, size_t index, uint32_t value) {
    uint32_t values[MAX_VALUES];
    memcpy(values, kind->sample, sizeof values);
    values[index] = value;
    if (kind == &p->field) return begin_with(values, NULL);
    if (kind == &p->trip) return begin_with(p->field.sample, values);
    load_sample();
    sidestep_status status = p->add(plan, values);
    if (status != SIDESTEP_OK) expect_sample_route();
    return status;
}

static void takes_each_value_up_to_its_bound(const argument *kind) {
    for (size_t i = 0; i < kind->count; i++) {
        EXPECT(try_value(kind, i, kind->most[i]), SIDESTEP_OK);
        EXPECT(finish(p, plan, UINT32_MAX) >= 0, true);
        if (kind->most[i] == UINT32_MAX) continue;
        // The second would pass for the sample's value if its top bit were lost.
        const uint32_t too_great[] = {kind->most[i] + 1, kind->sample[i] | 1u << 31, UINT32_MAX};
        for (size_t j = 0; j < COUNT(too_great); j++) {
            EXPECT(try_value(kind, i, too_great[j]), SIDESTEP_OUT_OF_RANGE);
        }
    }
}

static void refuses_values_out_of_range(void) {
    takes_each_value_up_to_its_bound(&p->field);
    takes_each_value_up_to_its_bound(&p->trip);
    takes_each_value_up_to_its_bound(&p->item);
    expect_begin_refused(buffer, SIZE_MAX, p->field.sample, NULL, SIDESTEP_OUT_OF_RANGE);
    if (p != &problems[ESCAPE]) return;
    // A castle's direction, period and speed cannot be 0.
    for (size_t i = 2; i < p->item.count; i++) {
        EXPECT(try_value(&p->item, i, 0), SIDESTEP_OUT_OF_RANGE);
    }
}

static void refuses_one_item_too_many(void) {
    load_sample();
    for (uint32_t i = 1; i < p->max_items; i++) EXPECT(p->add(plan, p->item.sample), SIDESTEP_OK);
    EXPECT(p->add(plan, p->item.sample), SIDESTEP_OUT_OF_RANGE);
    expect_sample_route();
}

static void refuses_every_buffer_smaller_than_needed(void) {
    size_t needed, again;
    load_sample_in(buffer, 0);
    EXPECT(finish(p, plan, 100), SIDESTEP_TOO_SMALL);
    EXPECT(p->needed(plan, &needed), SIDESTEP_OK);
    for (size_t bytes = 0; bytes < needed + 16; bytes++) {
        void *small = fenced_alloc(bytes);
        load_sample_in(small, bytes);
        if (bytes < needed) {
            EXPECT(finish(p, plan, 100), SIDESTEP_TOO_SMALL);
            expect_no_result(plan, SIDESTEP_TOO_SMALL);
        } else {
            expect_sample_route();
        }
        EXPECT(p->needed(plan, &again), SIDESTEP_OK);
        EXPECT(again, needed);
        fenced_free(small, bytes);
    }
}

int main(int argc, char **argv) {
    p = chosen_problem(argc, argv);
    plan = fenced_alloc(p->plan_bytes);
    buffer = fenced_alloc(p->workspace);
    refuses_null_and_misaligned_pointers();
    refuses_calls_out_of_order();
    refuses_another_problems_plan();
    begins_again_in_the_middle_of_a_search();
    refuses_values_out_of_range();
    refuses_one_item_too_many();
    refuses_every_buffer_smaller_than_needed();
    fenced_free(buffer, p->workspace);
    fenced_free(plan, p->plan_bytes);
}
