// Seeded calls in any order and with any arguments, on one plan. It prints each status that it saw.

#include "support.h"

#define CALLS 200000

static uint32_t below(uint64_t bound) {
    // Knuth's linear congruential generator, whose high bits are the good ones.
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((state >> 32) % bound);
}

// Now and then null or misaligned.
static void *spoiled(void *pointer) {
    if (below(40) > 0) return pointer;
    return below(2) ? NULL : (char *)pointer + 1 + below(3);
}

// Mostly the sample's values or others in range, so that searches get under way.
static void *fill(uint32_t *values, const argument *kind) {
    for (size_t i = 0; i < kind->count; i++) {
        uint32_t dice = below(50), most = dice == 0 ? UINT32_MAX : kind->most[i];
        values[i] = dice < 15 ? below((uint64_t)most + 1) : kind->sample[i];
    }
    return spoiled(values);
}

static void *buffer;
static size_t bytes;

static sidestep_status begin(const problem *p, void *plan) {
    uint32_t field[MAX_VALUES], trip[MAX_VALUES];
    // The plan's own pointer stays good here, or it would keep the buffer that is freed.
    fenced_free(buffer, bytes);
    bytes = below(20) == 0 ? p->workspace : below(3000);
    buffer = fenced_alloc(bytes);
    // One at a time, since C leaves the order of a call's arguments open.
    void *memory = spoiled(buffer), *some_field = fill(field, &p->field);
    return p->begin(plan, memory, bytes, some_field, below(3) ? fill(trip, &p->trip) : NULL);
}

static sidestep_status call(const problem *p, void *plan) {
    uint32_t values[MAX_VALUES], dice = below(20);
    size_t needed;
    if (dice < 2) return begin(p, plan);
    plan = spoiled(plan);
    if (dice < 11) return p->add(plan, fill(values, &p->item));
    if (dice < 14) return p->poll(plan, below(2) ? below(30) : UINT32_MAX);
    if (dice < 15) return p->read_answer(plan, spoiled(values));
    if (dice < 19) return p->next(plan, spoiled(values));
    return p->needed(plan, spoiled(&needed));
}

int main(int argc, char **argv) {
    const problem *p = chosen_problem(argc, argv);
    bool seen[SIDESTEP_END - SIDESTEP_UNDECIDED + 1] = {false};
    void *plan = memset(fenced_alloc(p->plan_bytes), 0, p->plan_bytes);
    buffer = fenced_alloc(bytes);
    for (long i = 0; i < CALLS; i++) seen[call(p, plan) - SIDESTEP_UNDECIDED] = true;
    for (int status = SIDESTEP_UNDECIDED; status <= SIDESTEP_END; status++) {
        if (seen[status - SIDESTEP_UNDECIDED]) printf("%d ", status);
    }
    fenced_free(buffer, bytes);
    fenced_free(plan, p->plan_bytes);
}
