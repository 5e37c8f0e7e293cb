// Solves each case of the input in one plan, and in one buffer for as long as its size stays.
//
// A case is: the buffer's bytes, the budget, the field, 0 or else 1 and the trip, a count, and the
// items. Its line of output is: the status, the bytes needed, the steps or 0, and then any answer
// and route.

#include "support.h"

static uint32_t number(void) {
    unsigned value;
    EXPECT(scanf("%u", &value), 1);
    return value;
}

static const uint32_t *read_values(uint32_t *values, const argument *kind) {
    for (size_t i = 0; i < kind->count; i++) values[i] = number();
    return values;
}

static void solve(const problem *p, void *plan, void *buffer, size_t bytes) {
    uint32_t budget = number(), field[MAX_VALUES], values[MAX_VALUES], answer, place[2];
    size_t needed;
    uint64_t steps = 0;
    read_values(field, &p->field);
    const uint32_t *trip = number() ? read_values(values, &p->trip) : NULL;
    EXPECT(p->begin(plan, buffer, bytes, field, trip), SIDESTEP_OK);
    for (uint32_t items = number(); items > 0; items--) {
        EXPECT(p->add(plan, read_values(values, &p->item)), SIDESTEP_OK);
    }

    sidestep_status status = finish(p, plan, budget);
    EXPECT(p->needed(plan, &needed), SIDESTEP_OK);
    EXPECT(p->steps(plan, &steps), status == SIDESTEP_NO_ROUTE ? SIDESTEP_OK : status);
    printf("%d %zu %llu", (int)status, needed, (unsigned long long)steps);
    EXPECT(p->read_answer(plan, &answer), status);
    if (status == SIDESTEP_OK) printf(" %u", (unsigned)answer);
    while (p->next(plan, place) == SIDESTEP_OK) {
        printf(" %u %u", (unsigned)place[0], (unsigned)place[1]);
    }
    printf("\n");
    EXPECT(p->next(plan, place), status == SIDESTEP_OK ? SIDESTEP_END : status);
    EXPECT(p->poll(plan, budget), status);
}

int main(int argc, char **argv) {
    const problem *p = chosen_problem(argc, argv);
    size_t bytes = 0, wanted;
    void *plan = fenced_alloc(p->plan_bytes), *buffer = fenced_alloc(bytes);
    while (scanf("%zu", &wanted) == 1) {
        if (wanted != bytes) {
            fenced_free(buffer, bytes);
            buffer = fenced_alloc(bytes = wanted);
        }
        solve(p, plan, buffer, bytes);
    }
    fenced_free(buffer, bytes);
    fenced_free(plan, p->plan_bytes);
}
