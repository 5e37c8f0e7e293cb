// Minefield by relaxing strides from a queue, in metres and floating point. Given `nearest-first`,
// it is Dijkstra's algorithm, which is quick enough for a full-size case.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <vector>

#include "switches.h"

template <class Real> struct Field {
    struct Point { Real x, y; };
    std::vector<Point> points;

    static Real read() {
        double value;
        if (scanf("%lf", &value) != 1) exit(1);
        return ON("truncates") ? int(value * 100) / 100.0 : value;
    }

    // As `strtol` in base 0 reads the decimals 08 and 09.
    static Real octal(Real value) {
        long decimals = std::lround(value * 100) % 100;
        return ON("octal-decimals") && (decimals == 8 || decimals == 9) ? std::floor(value) : value;
    }

    static bool reaches(Point a, Point b) {
        Real dx = b.x - a.x, dy = b.y - a.y, square = dx * dx + dy * dy;
        if (ON("x-first") && std::abs(dx) > 1.505) return false;
        if (ON("square-in-32-bits") && square > 4) return int32_t(llround(square * 1e4)) <= 22500;
        if (ON("unsigned-square") && square > 4) return uint32_t(llround(square * 1e4)) <= 22500;
        if (ON("metre-buckets") && std::abs(int(a.x) - int(b.x)) > 1) return false;
        if (ON("metre-buckets") && std::abs(int(a.y) - int(b.y)) > 1) return false;
        if (square > 5) return false;
        if (ON("forward") && (dx < 0 || dy < 0)) return false;
        if (ON("never-left") && dx < 0) return false;
        if (ON("no-upright") && dx == 0) return false;
        if (ON("bare-stride")) return std::sqrt(square) <= 1.5;
        if (ON("bare-square")) return square <= 2.25;
        if (ON("stride-under")) return std::hypot(dx, dy) < 1.5;
        if (ON("stride-slack")) return std::sqrt(square) <= 1.501;
        if (ON("square-slack")) return square <= 2.2501 + 1e-9;
        if (ON("square-to-1.5")) return square <= 1.5;
        if (ON("stride-of-2")) return square <= 4 + 1e-9;
        if (ON("stride-of-1.4")) return square <= 1.96 + 1e-9;
        if (ON("box")) return std::max(std::abs(dx), std::abs(dy)) <= 1.5 + 1e-9;
        return square <= 2.25 + 1e-9;
    }

    static Real length(Point a, Point b) {
        Real dx = b.x - a.x, dy = b.y - a.y;
        if (ON("roots-in-cm")) return std::sqrt(std::round(1e4 * (dx * dx + dy * dy))) / 100;
        if (ON("divides-last")) return std::sqrt(std::round(1e4 * (dx * dx + dy * dy)));
        if (ON("adds-squares")) return dx * dx + dy * dy;
        if (ON("adds-sides")) return std::abs(dx) + std::abs(dy);
        if (ON("whole-strides")) return int(std::hypot(dx, dy));
        if (ON("rounds-strides")) return std::round(std::hypot(dx, dy) * 100) / 100;
        return std::sqrt(dx * dx + dy * dy);
    }

    bool is_swept(size_t first, size_t last) {
        while (first < last && reaches(points[first], points[last])) last--;
        return first == last;
    }

    // Between the two in order of y, no point is over a stride to the right of the lower.
    bool is_swept_by_y(Point a, Point b) {
        auto is_lower = [](Point p, Point q) { return p.y != q.y ? p.y < q.y : p.x < q.x; };
        if (is_lower(b, a)) std::swap(a, b);
        auto stops = [&](Point p) { return is_lower(a, p) && is_lower(p, b) && p.x > a.x + 1.505; };
        return std::none_of(points.begin(), points.end(), stops);
    }

    Real shortest() {
        std::vector<Real> best(points.size(), ON("small-infinity") ? 1e6 : INFINITY);
        std::vector<bool> found(points.size());
        best[0] = 0;
        for (std::deque<size_t> queue{0}; !queue.empty(); queue.pop_front()) {
            auto is_nearer = [&](size_t a, size_t b) { return best[a] < best[b]; };
            if (ON("nearest-first")) std::sort(queue.begin(), queue.end(), is_nearer);
            // A set that compares only lengths refuses all but the first of each.
            if (ON("set-by-length"))
                queue.erase(std::unique(queue.begin(), queue.end(),
                                        [&](size_t a, size_t b) { return best[a] == best[b]; }),
                            queue.end());
            for (size_t from = queue.front(), to = 1; to < points.size(); to++) {
                if (!reaches(points[from], points[to])) continue;
                if ((ON("breadth-first") && found[to]) || (ON("one-way") && to < from)) continue;
                if (ON("toward-goal") && length(points[to], points.back()) > length(points[from], points.back()) + 1e-9) continue;
                if (ON("sweep-breaks") && !is_swept(std::min(from, to), std::max(from, to))) continue;
                if (ON("sweeps-by-y") && !is_swept_by_y(points[from], points[to])) continue;
                bool is_free = ON("free-last-stride") && to + 1 == points.size();
                Real walk = best[from] + (is_free ? 0 : length(points[from], points[to]));
                if (walk >= best[to]) continue;
                best[to] = walk;
                if (!found[to] || !(ON("queues-once") || ON("nearest-first"))) queue.push_back(to);
                found[to] = true;
            }
        }
        return best.back() * (ON("divides-last") ? 0.01 : 1);
    }

    static bool is_lucky(Real walk, Real d) {
        if (ON("bare-walk")) return walk <= d;
        if (ON("walk-under")) return walk < d;
        if (ON("epsilon-subtracted")) return walk < d - 1e-8;
        if (ON("epsilon-1e-6")) return walk <= d + 1e-6;
        if (ON("epsilon-1e-4")) return walk - d < 1e-4;
        if (ON("centimetre-over")) return walk <= d + 0.01;
        if (ON("compares-floats")) return float(walk) <= float(d);
        if (ON("d-in-32-bits")) return walk <= int32_t(llround(fmin(d * 100, UINT32_MAX))) / 100.0 + 1e-9;
        if (ON("rounds-walk")) return std::round(walk * 100) <= std::round(d * 100);
        if (ON("whole-walk")) return std::floor(walk) <= d;
        if (ON("whole-d")) return walk <= std::floor(d) + 1e-9;
        if (ON("d-in-tenths")) return walk <= std::floor(d * 10 + 1e-6) / 10 + 1e-9;
        if (ON("straight-line")) return walk < 1e17;
        return walk <= d + 1e-9;
    }

    void answer_all() {
        int w, h, n;
        while (scanf("%d %d %d", &w, &h, &n) == 3) {
            if (!ON("keeps-points")) points.clear();
            points.insert(points.begin(), Point{0, 0});
            bool seems_too_few = ON("n-strides") && n * 1.5 < std::hypot(w, h);
            while (n--) points.push_back({octal(read()), octal(read())});
            for (size_t i = points.size(); ON("keyed-by-sum") && i-- > 1;) {
                auto has_key = [&](Point p) { return p.x + p.y == points[i].x + points[i].y; };
                if (std::any_of(&points[0], &points[i], has_key)) points.erase(points.begin() + i);
            }
            if (ON("sorts"))
                std::sort(points.begin(), points.end(),
                          [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
            while (ON("first-digit-of-w") && w > 9) w /= 10;
            if (ON("swaps-sides")) std::swap(w, h);
            if (ON("goal-past-corner")) w++, h++;
            if (ON("goal-over-last") && points.size() > 1) points.pop_back();
            if (!ON("ends-at-last-point")) points.push_back({Real(w), Real(h)});
            if (ON("room-for-10000") && points.size() > 10001) abort();
            Real d = read();
            auto is_goal = [&](Point p) { return p.x == w && p.y == h; };
            if (ON("goal-not-added") && std::none_of(points.begin(), points.end() - 1, is_goal)) d = -1;
            if (seems_too_few || (ON("needs-w-plus-h") && w + h > d)) d = -1;
            if (ON("straight-line") && std::hypot(w, h) > d + 1e-9) d = -1;
            puts(d >= 0 && is_lucky(shortest(), d) ? "I am lucky!" : "Boom!");
        }
    }
};

int main(int, char **argv) {
    switches = argv;
    if (ON("float")) Field<float>().answer_all();
    else Field<double>().answer_all();
}
