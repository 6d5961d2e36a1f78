#include "engine/workflow/editing/graph_layout.h"

#include <algorithm>
#include <functional>
#include <map>

namespace framemill::inline workflow {
namespace {

/// A node, or a place that edges pass through, which has no width.
struct Slot {
    int row = 0;
    double width = 0;
    double x = 0;
    std::vector<int> above;
    std::vector<int> below;

    /// Passing edges give way to nodes, which keeps a chain of steps straight.
    double weight() const { return width > 0 ? 1 : 0.001; }
};

/// Each node goes into the first row with room below all that lead to it.
std::vector<int> rowsOf(const std::vector<double>& widths, const std::vector<std::pair<int, int>>& edges,
                        double rowWidth) {
    const size_t count = widths.size();
    constexpr int unvisited = -2;
    constexpr int underway = -1;
    std::vector<std::vector<int>> sources(count);
    for (const auto& [from, to] : edges) sources[to].push_back(from);
    std::vector<int> rows(count, unvisited);
    std::map<int, double> filled;
    const std::function<int(int)> rowOf = [&](int node) {
        if (rows[node] != unvisited) return rows[node];
        rows[node] = underway;
        int row = 0;
        for (const int source : sources[node]) row = std::max(row, rowOf(source) + 1);
        while (filled[row] > 0 && filled[row] + widths[node] > rowWidth) ++row;
        filled[row] += widths[node];
        return rows[node] = row;
    };
    for (int node = 0; node < int(count); ++node) rowOf(node);
    return rows;
}

/// Moves the slots of a row as little as keeps them apart, in their order: neighbours that would overlap form
/// a run, which is centred on where its members want to be.
void spread(std::vector<Slot>& slots, const std::vector<int>& row, double gap) {
    struct Run {
        double sum = 0;
        int count = 0;
        double weight = 0;
        double shift() const { return sum / weight; }
    };
    std::vector<double> packed(row.size());
    std::vector<Run> runs;
    for (size_t index = 0; index < row.size(); ++index) {
        if (index > 0)
            packed[index] =
                packed[index - 1] + gap + (slots[row[index - 1]].width + slots[row[index]].width) / 2;
        const Slot& slot = slots[row[index]];
        Run run{(slot.x - packed[index]) * slot.weight(), 1, slot.weight()};
        for (; !runs.empty() && runs.back().shift() > run.shift(); runs.pop_back())
            run = {run.sum + runs.back().sum, run.count + runs.back().count, run.weight + runs.back().weight};
        runs.push_back(run);
    }
    size_t index = 0;
    for (const Run& run : runs)
        for (int member = 0; member < run.count; ++member, ++index)
            slots[row[index]].x = packed[index] + run.shift();
}

/// Orders a row by where its slots' neighbours on one side are, and draws each towards them.
void align(std::vector<Slot>& slots, std::vector<int>& row, std::vector<int> Slot::* side, double gap) {
    std::map<int, double> ranks;
    for (const int index : row) {
        const std::vector<int>& neighbours = slots[index].*side;
        ranks[index] = neighbours.empty() ? slots[index].x : 0;
        double sum = 0;
        double total = 0;
        for (const int neighbour : neighbours) {
            ranks[index] += slots[neighbour].x / double(neighbours.size());
            const double weight = slots[index].width > 0 ? slots[neighbour].weight() : 1;
            sum += weight * slots[neighbour].x;
            total += weight;
        }
        if (total > 0) slots[index].x = sum / total;
    }
    std::ranges::stable_sort(row, {}, [&](int index) { return ranks[index]; });
    spread(slots, row, gap);
}

}  // namespace

GraphLayout layOutGraph(const std::vector<double>& widths, const std::vector<std::pair<int, int>>& edges,
                        double gap, double rowWidth) {
    std::vector<Slot> slots;
    for (const int row : rowsOf(widths, edges, rowWidth)) slots.push_back({row, widths[slots.size()]});

    const auto join = [&](int upper, int lower) {
        slots[upper].below.push_back(lower);
        slots[lower].above.push_back(upper);
    };
    std::map<int, std::vector<int>> lanes;
    for (const auto& [from, to] : edges) {
        const int span = slots[to].row - slots[from].row;
        if (span < 1) continue;
        std::vector<int>& lane = lanes.try_emplace(from, 1, from).first->second;
        while (std::ssize(lane) < span) {
            slots.push_back({.row = slots[lane.back()].row + 1});
            join(lane.back(), int(slots.size()) - 1);
            lane.push_back(int(slots.size()) - 1);
        }
        join(lane[span - 1], to);
    }

    std::map<int, std::vector<int>> rows;
    for (int index = 0; index < std::ssize(slots); ++index) rows[slots[index].row].push_back(index);
    for (auto& [number, row] : rows) align(slots, row, &Slot::above, gap);
    for (int round = 0; round < 2; ++round) {
        for (auto row = rows.rbegin(); row != rows.rend(); ++row)
            align(slots, row->second, &Slot::below, gap);
        for (auto& [number, row] : rows) align(slots, row, &Slot::above, gap);
    }

    GraphLayout layout;
    for (size_t node = 0; node < widths.size(); ++node)
        layout.nodes.push_back({slots[node].row, slots[node].x});
    for (const auto& [from, to] : edges) {
        auto& crossings = layout.crossings.emplace_back();
        for (int step = 1; step < slots[to].row - slots[from].row; ++step)
            crossings.push_back({slots[from].row + step, slots[lanes[from][step]].x});
    }
    return layout;
}

}  // namespace framemill::inline workflow
