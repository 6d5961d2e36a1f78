#include "engine/blocks/video/matching.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

namespace framemill::blocks {
namespace {

/// Shortest augmenting paths (Jonker and Volgenant) over a sparse graph. Rows are the positions of the
/// first list and columns those of the second. A row may stay single, which is worth 0.
class Assignment {
public:
    explicit Assignment(std::span<const Pairing> candidates)
        : m_candidates(candidates),
          m_rows(candidates.back().first + 1),
          m_columns(std::ranges::max(candidates, {}, &Pairing::second).second + 1) {
        for (int i = 0; i < std::ssize(candidates); ++i) {
            Row& row = m_rows[candidates[i].first];
            if (row.end == 0) row.begin = i;
            row.end = i + 1;
        }
    }

    std::vector<Pairing> solve() {
        for (int row = 0; row < std::ssize(m_rows); ++row) add(row);
        std::vector<Pairing> chosen;
        chosen.reserve(m_rows.size());
        for (const Row& row : m_rows)
            if (row.chosen != none) chosen.push_back(m_candidates[row.chosen]);
        return chosen;
    }

private:
    static constexpr int none = -1;
    static constexpr double unreached = std::numeric_limits<double>::infinity();

    struct Row {
        int begin = 0;
        int end = 0;
        int chosen = none;
    };
    struct Column {
        int owner = none;
        double price = 0;
        double distance = unreached;
        /// The candidate that the search came by.
        int reachedBy = none;
        bool isSettled = false;
    };
    /// The cheapest known way to end a search by leaving a row single.
    struct Exit {
        int row;
        double distance;
    };

    void add(int row) {
        Exit exit{row, 0};
        reachFrom(row, 0);
        int column = nearestColumn();
        while (column != none && m_columns[column].distance < exit.distance &&
               m_columns[column].owner != none) {
            Column& taken = m_columns[column];
            taken.isSettled = true;
            const double distance =
                taken.distance + m_candidates[m_rows[taken.owner].chosen].worth - taken.price;
            if (distance < exit.distance) exit = {taken.owner, distance};
            reachFrom(taken.owner, distance);
            column = nearestColumn();
        }
        const bool endsAtColumn = column != none && m_columns[column].distance < exit.distance;
        const double length = endsAtColumn ? m_columns[column].distance : exit.distance;
        shiftOwners(endsAtColumn ? column : choose(exit.row, none));
        reprice(length);
    }

    void reachFrom(int row, double distanceToRow) {
        for (int i = m_rows[row].begin; i < m_rows[row].end; ++i) {
            Column& column = m_columns[m_candidates[i].second];
            const double distance = distanceToRow - m_candidates[i].worth + column.price;
            if (column.isSettled || !(distance < column.distance)) continue;
            if (column.reachedBy == none) m_reached.push_back(m_candidates[i].second);
            column.distance = distance;
            column.reachedBy = i;
        }
    }

    int nearestColumn() const {
        const auto rank = [&](int i) {
            return std::tuple(m_columns[i].distance, m_columns[i].owner != none, i);
        };
        int nearest = none;
        for (const int i : m_reached)
            if (!m_columns[i].isSettled && (nearest == none || rank(i) < rank(nearest))) nearest = i;
        return nearest;
    }

    /// Returns the column that the row gives up.
    int choose(int row, int candidate) {
        const int before = std::exchange(m_rows[row].chosen, candidate);
        return before == none ? none : m_candidates[before].second;
    }

    /// Hands each column on the path back from `column` to the row that reached it.
    void shiftOwners(int column) {
        while (column != none) {
            Column& handed = m_columns[column];
            handed.owner = m_candidates[handed.reachedBy].first;
            column = choose(handed.owner, handed.reachedBy);
        }
    }

    /// Keeps every row's choice its best at the new prices, and clears the search.
    void reprice(double pathLength) {
        for (const int i : m_reached) {
            const Column& column = m_columns[i];
            m_columns[i] = {column.owner,
                            column.price + (column.isSettled ? pathLength - column.distance : 0)};
        }
        m_reached.clear();
    }

    std::span<const Pairing> m_candidates;
    std::vector<Row> m_rows;
    std::vector<Column> m_columns;
    std::vector<int> m_reached;
};

}  // namespace

std::vector<Pairing> overlappingPairs(std::span<const Box> first, std::span<const Box> second,
                                      bool includeApart) {
    std::vector<Pairing> pairs;
    pairs.reserve(first.size() * 2);
    for (int i = 0; i < std::ssize(first); ++i) {
        const Box a = first[i];
        for (int j = 0; j < std::ssize(second); ++j) {
            const Box& b = second[j];
            // Without short circuits, whose branches a processor cannot predict.
            const bool touches =
                (int(a.x1 < b.x2) & int(b.x1 < a.x2) & int(a.y1 < b.y2) & int(b.y1 < a.y2)) != 0;
            const double overlap = touches ? intersectionOverUnion(a, b) : 0;
            if (overlap > 0 || includeApart) pairs.push_back({i, j, overlap});
        }
    }
    return pairs;
}

std::vector<Pairing> bestPairing(std::span<const Pairing> candidates) {
    return candidates.empty() ? std::vector<Pairing>() : Assignment(candidates).solve();
}

std::vector<Pairing> bestFullPairing(std::span<const double> worths, int firsts, int seconds) {
    // From the longer list, each position that is left over would search through all the others.
    const bool swaps = firsts > seconds;
    double aboveStayingSingle = 1;
    for (const double worth : worths) aboveStayingSingle = std::max(aboveStayingSingle, 1 - worth);
    std::vector<Pairing> pairs;
    pairs.reserve(worths.size());
    for (int i = 0; i < std::min(firsts, seconds); ++i)
        for (int j = 0; j < std::max(firsts, seconds); ++j)
            pairs.push_back(
                {i, j,
                 aboveStayingSingle + worths[swaps ? size_t(j) * seconds + i : size_t(i) * seconds + j]});
    pairs = bestPairing(pairs);
    for (Pairing& pair : pairs) {
        if (swaps) std::swap(pair.first, pair.second);
        pair.worth = worths[size_t(pair.first) * seconds + pair.second];
    }
    std::ranges::sort(pairs, {}, &Pairing::first);
    return pairs;
}

}  // namespace framemill::blocks
