// A breadth-first search. Waiting never helps, so only the first visit to a cell counts.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <vector>

// No blast reaches past 301, so no walk goes past 302.
const int SIDE = 303, NEVER = 1 << 30;
const int CROSS[5][2] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};

struct Event { int x, y, time; };

std::vector<Event> strikes;
std::array<std::array<int, SIDE>, SIDE> deadlines;
bool visited[SIDE][SIDE];

int deadline(int x, int y) {
    return deadlines[x][y];
}

int earliest_safety() {
    std::queue<Event> queue;
    for (queue.push({0, 0, 0}); !queue.empty(); queue.pop()) {
        auto [x, y, time] = queue.front();
        if (x < 0 || y < 0 || x >= SIDE || y >= SIDE) continue;
        if (time >= deadline(x, y) || visited[x][y]) continue;
        if (deadline(x, y) == NEVER) return time;
        visited[x][y] = true;
        for (int i = 1; i < 5; i++) queue.push({x + CROSS[i][0], y + CROSS[i][1], time + 1});
    }
    return -1;
}

int main() {
    int count;
    if (std::scanf("%d", &count) != 1) return 1;
    strikes.resize(count);
    for (auto &row : deadlines) row.fill(NEVER);
    for (auto &[x, y, time] : strikes) {
        if (std::scanf("%d %d %d", &x, &y, &time) != 3) return 1;
        for (auto [dx, dy] : CROSS) {
            if (x + dx < 0 || y + dy < 0) continue;
            int &known = deadlines.at(x + dx).at(y + dy);
            known = std::min(known, time);
        }
    }
    std::printf("%d\n", earliest_safety());
}
