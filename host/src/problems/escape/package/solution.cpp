// Follows every cell that he can be on, second by second.
#include <cstdio>
#include <cstring>
#include <vector>

const int SIDE = 101;
// North, south, west, east, and standing still.
const int DX[] = {-1, 1, 0, 0, 0}, DY[] = {0, 0, -1, 1, 0};

// One castle's bullets on one cell.
struct Fire { int first, period; };
struct Castle { int way, period, speed, x, y; };

int m, n, k, d;
std::vector<Castle> castles;
std::vector<std::vector<Fire>> fire;
bool closed[SIDE][SIDE], here[SIDE][SIDE], next[SIDE][SIDE];

bool is_open(int x, int y) {
    return x >= 0 && y >= 0 && x <= m && y <= n && !closed[x][y];
}

void aim() {
    fire.assign(SIDE * SIDE, {});
    for (Castle castle : castles)
        for (int range = 1;; range++) {
            int x = castle.x + range * DX[castle.way], y = castle.y + range * DY[castle.way];
            if (!is_open(x, y)) break;
            if (range % castle.speed == 0) fire.at(x * SIDE + y).push_back({range / castle.speed, castle.period});
        }
}

bool is_hit(int x, int y, int time) {
    for (auto [first, period] : fire[x * SIDE + y])
        if (time >= first && (time - first) % period == 0) return true;
    return false;
}

int arrival() {
    std::memset(here, 0, sizeof here);
    here[0][0] = true;
    for (int time = 1; time <= d; time++) {
        for (int x = 0; x <= m; x++)
            for (int y = 0; y <= n; y++) {
                bool reached = false;
                for (int way = 0; way < 5 && !reached; way++)
                    reached = is_open(x - DX[way], y - DY[way]) && here[x - DX[way]][y - DY[way]];
                next[x][y] = reached && is_open(x, y) && !is_hit(x, y, time);
            }
        if (next[m][n]) return time;
        std::memcpy(here, next, sizeof here);
    }
    return -1;
}

int main() {
    const char *compass = "NSWE";
    while (std::scanf("%d %d %d %d", &m, &n, &k, &d) == 4) {
        std::memset(closed, 0, sizeof closed);
        castles.resize(k);
        for (auto &[way, period, speed, x, y] : castles) {
            char letter;
            if (std::scanf(" %c %d %d %d %d", &letter, &period, &speed, &x, &y) != 5) return 1;
            way = std::strchr(compass, letter) - compass;
            closed[x][y] = true;
        }
        aim();
        int time = arrival();
        if (time < 0) std::puts("Bad luck!");
        else std::printf("%d\n", time);
    }
}
