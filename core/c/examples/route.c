// A device crosses an Escape field from its main loop. On the way it meets a castle that it did not
// know of, and plans again from where it stands, at the time that it has reached.

#include <stdbool.h>
#include <stdio.h>

#include "sidestep.h"

#define SIDE 6
#define MAX_CASTLES 4
#define STEPS_PER_TURN 100

static const sidestep_escape_field field = {.corner = {SIDE, SIDE}, .energy = 60};

static uint64_t buffer[SIDESTEP_ESCAPE_WORKSPACE_FOR(SIDE, MAX_CASTLES) / sizeof(uint64_t)];
static sidestep_escape_plan plan;

// A search uses its case up, so the device keeps the castles that it knows.
static sidestep_castle castles[MAX_CASTLES] = {
    {.cell = {2, 0}, .direction = SIDESTEP_EAST, .period = 2, .speed = 1},
    {.cell = {0, 4}, .direction = SIDESTEP_SOUTH, .period = 3, .speed = 1},
};
static size_t castle_count = 2;

// What is left of the journey: its start and time are where the device is now.
static sidestep_escape_trip trip = {.start = {0, 0}, .goal = {SIDE, SIDE}, .time = 0};

// Stands in for a sensor, which reports one more castle in the fifth second.
static bool sense(sidestep_castle *castle) {
    static const sidestep_castle hidden = {
        .cell = {5, 6}, .direction = SIDESTEP_WEST, .period = 2, .speed = 1};
    if (trip.time != 5) return false;
    *castle = hidden;
    return true;
}

// Stands in for the motors. A move or a wait takes one second.
static void drive_to(sidestep_cell cell) {
    trip.start = cell;
    trip.time++;
    printf("%2u s: at (%u, %u)\n", (unsigned)trip.time, (unsigned)cell.x, (unsigned)cell.y);
}

static sidestep_status begin_plan(void) {
    sidestep_status status = sidestep_escape_begin(&plan, buffer, sizeof buffer, &field, &trip);
    for (size_t i = 0; i < castle_count && status == SIDESTEP_OK; i++) {
        status = sidestep_escape_add(&plan, &castles[i]);
    }
    return status == SIDESTEP_OK ? SIDESTEP_PENDING : status;
}

// Searches for a little while, so that the main loop is never held up.
static sidestep_status keep_planning(void) {
    uint32_t arrival;
    sidestep_cell here;
    sidestep_status status = sidestep_escape_poll(&plan, STEPS_PER_TURN);
    if (status == SIDESTEP_OK) status = sidestep_escape_arrival(&plan, &arrival);
    if (status != SIDESTEP_OK) return status;
    printf("planned to arrive at %u s\n", (unsigned)arrival);
    // A route's first cell is the one that the device is already on.
    return sidestep_escape_next(&plan, &here);
}

static sidestep_status keep_driving(void) {
    sidestep_cell cell;
    sidestep_castle castle;
    sidestep_status status = sidestep_escape_next(&plan, &cell);
    if (status != SIDESTEP_OK) return status;
    drive_to(cell);
    if (!sense(&castle)) return SIDESTEP_OK;
    if (castle_count == MAX_CASTLES) return SIDESTEP_TOO_SMALL;
    printf("found a castle at (%u, %u)\n", (unsigned)castle.cell.x, (unsigned)castle.cell.y);
    castles[castle_count++] = castle;
    return begin_plan();
}

int main(void) {
    sidestep_status status = begin_plan();
    while (status == SIDESTEP_PENDING || status == SIDESTEP_OK) {
        status = status == SIDESTEP_PENDING ? keep_planning() : keep_driving();
        // The main loop's other work goes here, such as feeding a watchdog.
    }
    if (status != SIDESTEP_END) {
        printf("stopped with status %d\n", (int)status);
        return 1;
    }
    printf("arrived at %u s\n", (unsigned)trip.time);
    return 0;
}
