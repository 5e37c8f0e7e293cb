// Escape by a search over cells and times. It finds bullets by looking along the four lines of
// sight or, given `table`, in a table that it fills first.

#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>

#include "switches.h"

struct Castle { int heading, period, speed, x, y; };
struct Node { int x, y, t; };

const int DX[] = {0, 1, 0, -1, 0}, DY[] = {1, 0, -1, 0, 0};
int m, n, k, d, latest;
Castle castles[101][101];
std::vector<bool> shot, seen;

bool inside(int x, int y) {
    return x >= 0 && y >= 0 && x <= m && y <= n && !(ON("ends-at-99") && (x > 99 || y > 99));
}
bool closed(int x, int y) { return castles[x][y].period; }
int state(int x, int y, int t) { return (t * (m + 1) + x) * (n + 1) + y; }

void fire(Castle c) {
    for (int range = 1; range < 100 || !ON("flies-99"); range++) {
        int x = c.x + DX[c.heading] * range, y = c.y + DY[c.heading] * range;
        if (!inside(x, y) || (ON("spares-edges") && (!x || !y))) return;
        if (ON("jumps") && range % c.speed) continue;
        if (closed(x, y) && !ON("flies-through")) return;
        int flown = ON("starts-one-cell-out") ? range - 1 + c.speed : range;
        if (flown % c.speed) continue;
        long long t = ON("range-is-time") ? range : flown / c.speed;
        for (t += ON("starts-at-1"); t <= d - ON("ends-before-d"); t += c.period + ON("reloads"))
            shot[state(x, y, t)] = true;
    }
}

bool in_sight(int x, int y, int t) {
    for (int way = 0; way < (ON("three-ways") ? 3 : 4); way++)
        for (int range = 1; inside(x - DX[way] * range, y - DY[way] * range); range++) {
            Castle c = castles[x - DX[way] * range][y - DY[way] * range];
            if (!c.period || (ON("looks-past") && c.heading != way)) continue;
            if (ON("any-heading")) c.heading = way;
            if (c.heading != way || (range % c.speed && !ON("no-remainder"))) break;
            int fired = t - range / c.speed;
            if (fired < ON("after-0") && !ON("negative-time")) break;
            if (ON("latest-shot") && range / c.speed >= c.period) break;
            if (ON("gone-after-next-shot") && range / c.speed > c.period) break;
            if (ON("present-time")) fired = t;
            if (ON("hits-twice") && fired > 0 && (fired - 1) % c.period == 0) return true;
            if (fired % c.period == 0 || ON("stays-deadly")) return true;
            break;
        }
    return false;
}

int search() {
    std::queue<Node> queue;
    for (queue.push({0, 0, 0}); !queue.empty(); queue.pop()) {
        Node at = queue.front();
        latest = at.t;
        if (ON("energy-first") && at.t >= d) break;
        if (at.x == m && at.y == n) return at.t;
        if (at.t >= d + ON("late")) continue;
        for (int i = 0; i < (ON("four-moves") ? 4 : 5); i++) {
            if ((ON("forward") && (i == 2 || i == 3)) || (ON("never-north") && i == 3)) continue;
            int x = at.x + DX[i], y = at.y + DY[i], t = at.t + 1;
            if (ON("goal-first") && x == m && y == n) return t;
            if (!inside(x, y) || (closed(x, y) && !ON("open-castles"))) continue;
            if (ON("leaves-start") && !x && !y) continue;
            if (ON("waits-unhurt") && i == 4 && !seen[state(x, y, t)]) {
                seen[state(x, y, t)] = true;
                queue.push({x, y, t});
            }
            int key = state(x, y, ON("seen-by-cell") ? 0 : ON("seen-by-parity") ? t % 2 : t);
            int when = ON("old-time") ? at.t : t;
            if (seen[key] || (ON("table") ? shot[state(x, y, when)] : in_sight(x, y, when))) continue;
            seen[key] = true;
            queue.push({x, y, t});
        }
    }
    return -1;
}

int main(int, char **argv) {
    switches = argv;
    const char *compass = ON("mirrored") ? "WSEN" : ON("map-compass") ? "NESW" : "ESWN";
    if (ON("mixed-compass")) compass = "SEWN";
    if (ON("half-turn")) compass = "WNES";
    while (scanf("%d %d %d %d", &m, &n, &k, &d) == 4) {
        if (ON("n-first")) std::swap(m, n);
        if (!ON("keeps-castles")) memset(castles, 0, sizeof castles);
        if (ON("gives-up-at-999")) d = std::min(d, 999);
        shot.assign(state(0, 0, d + 2), false);
        seen = shot;
        std::vector<Castle> list(k);
        for (Castle &c : list) {
            char letter;
            if (scanf(" %c %d %d %d %d", &letter, &c.period, &c.speed, &c.x, &c.y) != 5) return 1;
            if (ON("y-first")) std::swap(c.x, c.y);
            if (ON("speed-first")) std::swap(c.period, c.speed);
            if (ON("speed-twice")) c.period = c.speed;
            if (ON("rates-in-a-byte"))
                for (int *rate : {&c.period, &c.speed}) *rate = std::max(*rate % 256, 1);
            c.heading = strchr(compass, letter) - compass;
            if (!ON("room-for-99") || &c < &list[0] + 99) castles[c.x][c.y] = c;
            if (ON("fires-as-read")) fire(c);
        }
        if ((ON("room-for-99") && k > 99) || (ON("last-never-fires") && k)) list.pop_back();
        if (ON("table") && !ON("fires-as-read"))
            for (Castle c : list) fire(c);
        int time = search();
        if (time >= 0) printf("%d\n", time + ON("counts-cells"));
        else if (!ON("silent-when-boxed-in") || latest == d) puts("Bad luck!");
        if (ON("one-case")) break;
    }
}
