// Dijkstra's algorithm in whole centimetres, which makes the test of a stride exact.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

// In centimetres. It is over the rounding of any walk, and under any true gap to d.
const double EPSILON = 1e-6;

struct Point {
    long long x, y;
    double walk = INFINITY;
};

long long read_centimetres() {
    double metres = 0;
    return std::scanf("%lf", &metres) == 1 ? std::llround(metres * 100) : 0;
}

void relax(const Point &from, Point &to) {
    long long square = (to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y);
    if (square <= 150 * 150) to.walk = std::min(to.walk, from.walk + std::sqrt(square));
}

// From the last of the points to the first.
double shortest_walk(std::vector<Point> open) {
    for (size_t nearest = open.size() - 1; nearest != 0;) {
        Point from = open[nearest];
        open[nearest] = open.back();
        open.pop_back();
        nearest = 0;
        for (size_t to = 0; to < open.size(); to++) {
            relax(from, open[to]);
            if (open[to].walk < open[nearest].walk) nearest = to;
        }
    }
    return open[0].walk;
}

int main() {
    int width, height, count;
    while (std::scanf("%d %d %d", &width, &height, &count) == 3) {
        std::vector<Point> points(count + 2);
        points.front() = {100LL * width, 100LL * height};
        points.back() = {0, 0, 0};
        for (int i = 1; i <= count; i++) points.at(i) = {read_centimetres(), read_centimetres()};
        long long limit = read_centimetres();
        std::puts(shortest_walk(points) <= limit + EPSILON ? "I am lucky!" : "Boom!");
    }
}
