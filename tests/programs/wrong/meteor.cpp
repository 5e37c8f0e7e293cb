// Meteor Shower by a search that tests each cell as it steps onto it.

#include <algorithm>
#include <cstdio>
#include <map>
#include <queue>
#include <vector>

#include "switches.h"

struct Node { int x, y, t; };

const int DX[] = {0, 1, 0, -1, 0, 1, 1, -1, -1}, DY[] = {0, 0, 1, 0, -1, 1, -1, 1, -1};
int first, never;

// Its coordinates start at -2.
struct Grid {
    int cells[307][307];
    int *operator[](int x) { return cells[x + 2] + 2; }
} doom, seen, struck;

// As a key of x << 8 | y does, `packs-key` lets the ninth bit of y run into x.
int &seen_at(int x, int y) { return ON("packs-key") ? seen[x | y >> 8][y & 255] : seen[x][y]; }

void strike(Node m) {
    if (ON("swaps-y-and-t")) std::swap(m.y, m.t), m.y = std::min(m.y, 300);
    if (ON("time-first")) m = {m.y, std::min(m.t, 300), m.x};
    if (ON("time-in-a-byte")) m.t &= 255;
    if (ON("place-in-bytes")) m.x &= 255, m.y &= 255;
    if (ON("skips-struck-cells") && doom[m.x][m.y] <= m.t) return;
    struck[m.x][m.y] = true;
    int cells = ON("blast-of-one") ? 1 : ON("blast-of-four") ? 4 : ON("blast-of-nine") ? 9 : 5;
    for (int i = ON("spares-centre"); i < cells; i++) {
        int x = m.x + DX[i], y = m.y + DY[i];
        if (x < first || y < first) continue;
        if (ON("writes-past-row") && y == 301) x++, y = 0;
        if (ON("blast-above-0") && i && (x == 0 || y == 0)) continue;
        if (ON("blast-to-300") && (x > 300 || y > 300)) continue;
        int &cell = doom[x][y], t = m.t + (ON("blast-spreads-slowly") && i);
        if (ON("closes-centre-only") && i) t = never - 1;
        if (cell == never || ON("overwrites") || ON("sorts-and-overwrites")) cell = t;
        else if (ON("overwrites-centre") && !i) cell = t;
        else if (!ON("keeps-first")) cell = std::min(cell, t);
    }
}

int search() {
    if (doom[0][0] == never && ON("goes-on-after-0")) puts("0");
    else if (doom[0][0] == never && !ON("no-safe-origin")) return 0;
    if (doom[0][0] == 0 && !ON("no-dead-origin")) return ON("dead-origin-is-0") ? 0 : -1;
    if (ON("safe-beside-centre") && !struck[0][0]) return 0;
    if (ON("origin-needs-2") && doom[0][0] == 1) return -1;
    int last = ON("walks-to-300") ? 300 : ON("walks-to-301") ? 301 : 303;
    int steps = ON("right-and-up") ? 3 : ON("never-down") ? 4 : 5;
    std::queue<Node> queue;
    queue.push({0, 0, 0});
    seen[0][0] = true;
    for (; !queue.empty(); queue.pop())
        for (int i = 1; i < steps; i++) {
            Node at = queue.front();
            int x = at.x + DX[i], y = at.y + DY[i], t = at.t + 1;
            if (x < first || y < first || x > last || y > last || seen_at(x, y)) continue;
            if (ON("stops-at-300") && t > 300) return -1;
            if (doom[x][y] == never) return ON("one-short") ? at.t : ON("prints-distance") ? x + y : t;
            if (ON("breaks-at-crater") && t >= doom[x][y]) break;
            if (ON("stops-while-intact") && doom[x][y] > t + 100) return t;
            if ((ON("old-time") ? at.t : ON("spare-second") ? t + 1 : t) >= doom[x][y]) continue;
            if (ON("safe-beside-centre") && !struck[x][y]) return t;
            seen_at(x, y) = true;
            queue.push({ON("packs-bytes") ? x & 255 : x, ON("packs-bytes") ? y & 255 : y, t});
        }
    return ON("no-way-is-0") ? 0 : ON("no-way-is-never") ? never : -1;
}

// It counts a second's cells up to the queue's size, which changes as it goes.
int search_by_seconds() {
    std::queue<Node> queue;
    if (doom[0][0] > 0) queue.push({0, 0, 0});
    seen[0][0] = true;
    for (int t = 0; !queue.empty(); t++)
        for (size_t taken = 0; taken < queue.size(); taken++, queue.pop()) {
            Node at = queue.front();
            if (doom[at.x][at.y] == never) return t;
            for (int i = 1; i < 5; i++) {
                int x = at.x + DX[i], y = at.y + DY[i];
                if (x < 0 || y < 0 || seen[x][y] || t + 1 >= doom[x][y]) continue;
                seen[x][y] = true;
                queue.push({x, y, 0});
            }
        }
    return -1;
}

int main(int, char **argv) {
    switches = argv;
    never = ON("never-is-0") ? 0 : ON("never-is-1000") ? 1000 : 1 << 30;
    first = ON("below-0") ? -2 : 0;
    for (auto &row : doom.cells) std::fill_n(row, 307, never);
    int count;
    if (scanf("%d", &count) != 1) return 1;
    if (ON("room-for-49999")) count = std::min(count, 49999);
    std::vector<Node> meteors(count);
    for (Node &m : meteors)
        if (scanf("%d %d %d", &m.x, &m.y, &m.t) != 3) return 1;
    if (ON("sorts-and-overwrites"))
        std::sort(meteors.begin(), meteors.end(), [](Node a, Node b) { return a.t < b.t; });
    if (ON("map-by-centre")) {
        std::map<std::pair<int, int>, int> times;
        for (Node m : meteors) times[{m.x, m.y}] = m.t;
        for (Node &m : meteors) m.t = times[{m.x, m.y}];
    }
    for (int i = ON("skips-first"); i < count; i++) strike(meteors[i]);
    int time = ON("rereads-size") ? search_by_seconds() : search();
    printf("%d\n", ON("prints-one-less") && time >= 0 ? time - 1 : time);
}
