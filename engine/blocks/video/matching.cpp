#include "engine/blocks/video/matching.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

namespace framemill::blocks {
namespace {

/// Shortest augmenting paths (Jonker and Volgenant). Rows are the positions of the first list and columns
/// those of the second. A row may stay single, which is worth 0.
///
/// `forEachCandidate(row, visit)` gives `visit` each Pairing of a row, so they need not be stored.
template <class ForEachCandidate>
class Assignment {
public:
    Assignment(int rows, int columns, ForEachCandidate forEachCandidate)
        : m_forEachCandidate(std::move(forEachCandidate)), m_chosen(rows, single), m_columns(columns) {}

    std::vector<Pairing> solve() {
        for (int row = 0; row < std::ssize(m_chosen); ++row) add(row);
        std::erase_if(m_chosen, [](const Pairing& pair) { return pair.second == none; });
        return std::move(m_chosen);
    }

private:
    static constexpr int none = -1;
    static constexpr Pairing single{none, none};
    static constexpr double unreached = std::numeric_limits<double>::infinity();

    struct Column {
        int owner = none;
        double price = 0;
        double distance = unreached;
        /// The candidate that the search came by.
        Pairing reachedBy = single;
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
            const double distance = taken.distance + m_chosen[taken.owner].worth - taken.price;
            if (distance < exit.distance) exit = {taken.owner, distance};
            reachFrom(taken.owner, distance);
            column = nearestColumn();
        }
        const bool endsAtColumn = column != none && m_columns[column].distance < exit.distance;
        const double length = endsAtColumn ? m_columns[column].distance : exit.distance;
        shiftOwners(endsAtColumn ? column : choose(exit.row, single));
        reprice(length);
    }

    void reachFrom(int row, double distanceToRow) {
        m_forEachCandidate(row, [&](const Pairing& candidate) {
            Column& column = m_columns[candidate.second];
            const double distance = distanceToRow - candidate.worth + column.price;
            if (column.isSettled || !(distance < column.distance)) return;
            if (column.reachedBy.first == none) m_reached.push_back(candidate.second);
            column.distance = distance;
            column.reachedBy = candidate;
        });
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
    int choose(int row, const Pairing& candidate) { return std::exchange(m_chosen[row], candidate).second; }

    /// Hands each column on the path back from `column` to the row that reached it.
    void shiftOwners(int column) {
        while (column != none) {
            Column& handed = m_columns[column];
            handed.owner = handed.reachedBy.first;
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

    ForEachCandidate m_forEachCandidate;
    /// By row.
    std::vector<Pairing> m_chosen;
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
            const double overlap = overlapOf(a, second[j]);
            if (overlap > 0 || includeApart) pairs.push_back({i, j, overlap});
        }
    }
    return pairs;
}

std::vector<Pairing> bestPairing(std::span<const Pairing> candidates) {
    if (candidates.empty()) return {};
    const auto forEachCandidate = [&](int row, const auto& visit) {
        for (const Pairing& pair : std::ranges::equal_range(candidates, row, {}, &Pairing::first))
            visit(pair);
    };
    return Assignment(candidates.back().first + 1,
                      std::ranges::max(candidates, {}, &Pairing::second).second + 1, forEachCandidate)
        .solve();
}

std::vector<Pairing> bestFullPairing(const std::function<double(int, int)>& worthOf, int firsts,
                                     int seconds) {
    // From the longer list, each position that is left over would search through all the others.
    const bool swaps = firsts > seconds;
    const int rows = std::min(firsts, seconds), columns = std::max(firsts, seconds);
    double aboveStayingSingle = 1;
    for (int i = 0; i < firsts; ++i)
        for (int j = 0; j < seconds; ++j)
            aboveStayingSingle = std::max(aboveStayingSingle, 1 - worthOf(i, j));
    const auto forEachCandidate = [&](int row, const auto& visit) {
        for (int column = 0; column < columns; ++column)
            visit(Pairing{row, column,
                          aboveStayingSingle + (swaps ? worthOf(column, row) : worthOf(row, column))});
    };
    std::vector<Pairing> pairs = Assignment(rows, columns, forEachCandidate).solve();
    for (Pairing& pair : pairs) {
        if (swaps) std::swap(pair.first, pair.second);
        pair.worth = worthOf(pair.first, pair.second);
    }
    std::ranges::sort(pairs, {}, &Pairing::first);
    return pairs;
}

}  // namespace framemill::blocks
