#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "engine/results/summary/summary.h"

namespace framemill::results::objects {
namespace {

constexpr int64_t secondsInDay = 86400, mostCells = 10'000'000;

/// One thing that a table counts.
struct Fact {
    const Object* object = nullptr;
    /// Null if objects are counted.
    const Event* event = nullptr;
    double time = NAN;
    int64_t line = 0;
    int64_t zone = 0;
    int64_t movement = 0;
};

int64_t keyOfDirection(const Passage& crossing) {
    return int64_t{2} * crossing.shape + (crossing.kind == Passage::Kind::Out);
}

/// Two cameras may each have a line or zone of one name.
std::string distinctName(const auto& shapes, int64_t index) {
    const auto& drawn = shapes[index];
    const auto namesakes =
        std::ranges::count_if(shapes, [&](const auto& other) { return other.name == drawn.name; });
    return namesakes > 1 && !drawn.shape.folder.empty() ? drawn.name + " (" + drawn.shape.folder + ")"
                                                        : drawn.name;
}

/// Goes through what a request counts, for its table and for the objects behind its cells alike.
class FactSource {
public:
    FactSource(const ObjectSet& set, const TableRequest& request)
        : m_set(set), m_request(request), m_sieve(set, request.filter) {}

    Unit unit() const {
        const bool followsTracks = m_request.uses(Dimension::Line) || m_request.uses(Dimension::Zone) ||
                                   m_request.uses(Dimension::Movement);
        return followsTracks ? Unit::Objects : m_request.unit.value_or(*m_set.setup.unit);
    }

    void forEach(const auto& visit) const {
        const auto offer = [&](const Fact& fact) {
            if (m_sieve.keepsTime(fact.time)) visit(fact);
        };
        if (unit() != Unit::Objects) {
            for (const Event& event : m_set.events)
                if (m_sieve.admits(m_set.objects[event.best]))
                    offer({&m_set.objects[event.best], &event, event.start});
            return;
        }
        for (const Object& object : m_set.objects) {
            if (!m_sieve.admits(object)) continue;
            Fact fact{.object = &object, .time = object.start};
            if (m_request.uses(Dimension::Movement) && !addMovement(fact)) continue;
            forEachPassage(fact, Dimension::Zone,
                           [&](const Fact& inZone) { forEachPassage(inZone, Dimension::Line, offer); });
        }
    }

    int64_t keyOf(const Fact& fact, Dimension dimension) const {
        switch (dimension) {
        case Dimension::None: break;
        case Dimension::Class: return fact.object->classIndex;
        case Dimension::Folder: return m_set.origins[fact.object->best.input].site;
        case Dimension::Day:
        case Dimension::Interval: return keyOfTime(fact.time, dimension);
        case Dimension::Line: return fact.line;
        case Dimension::Zone: return fact.zone;
        case Dimension::Movement: return fact.movement;
        }
        return 0;
    }

    /// Visits the keys that have a heading even without a count, some more than once.
    void forEachObserved(Dimension dimension, const auto& visit) const {
        if (dimension == Dimension::None) visit(0);
        if (dimension == Dimension::Line)
            for (int64_t key = 0; key < 2 * std::ssize(*m_set.setup.lines); ++key)
                if (!m_set.linesBeyondRows.contains(int32_t(key / 2))) visit(key);
        if (dimension == Dimension::Zone)
            for (int64_t key = 0; key < std::ssize(*m_set.setup.zones); ++key)
                if (!m_set.zonesBeyondRows.contains(int32_t(key))) visit(key);
        const bool isTime = dimension == Dimension::Day || dimension == Dimension::Interval;
        for (int32_t input = 0;
             input < std::ssize(m_set.inputs) && (isTime || dimension == Dimension::Folder); ++input) {
            if (!m_sieve.keepsInput(input)) continue;
            const double start = m_set.origins[input].start;
            if (!isTime) {
                visit(m_set.origins[input].site);
                continue;
            }
            for (const Picture& picture : m_set.inputs[input]->pictures)
                if (const int64_t key = keyOfTime(start + picture.seconds, dimension);
                    key != Heading::noTime && m_sieve.keepsTime(start + picture.seconds))
                    visit(key);
        }
    }

    std::string labelOf(int64_t key, Dimension dimension) const {
        switch (dimension) {
        case Dimension::None: break;
        case Dimension::Class: return m_set.classNames[key];
        case Dimension::Folder: return m_set.sites[key].name;
        case Dimension::Day: return key == Heading::noTime ? "" : timeText(double(key)).substr(0, 10);
        case Dimension::Interval: return key == Heading::noTime ? "" : timeText(double(key));
        case Dimension::Line: {
            const Passage crossing{key % 2 == 0 ? Passage::Kind::In : Passage::Kind::Out, int32_t(key / 2)};
            return distinctName(*m_set.setup.lines, crossing.shape) + ": " + m_set.directionOf(crossing);
        }
        case Dimension::Zone: return distinctName(*m_set.setup.zones, key);
        case Dimension::Movement:
            return distinctName(*m_set.setup.lines, key >> 32) + " → " +
                   distinctName(*m_set.setup.lines, int32_t(key));
        }
        return {};
    }

private:
    int64_t keyOfTime(double time, Dimension dimension) const {
        const bool isDay = dimension == Dimension::Day;
        if (!(time >= 0 && time < 1e11) || (isDay && !hasDate(time))) return Heading::noTime;
        const int64_t length = isDay ? secondsInDay : m_request.intervalSeconds;
        return int64_t(time) / length * length;
    }

    bool addMovement(Fact& fact) const {
        const auto movement = m_set.movementOf(*fact.object);
        if (!movement) return false;
        fact.movement = int64_t{movement->first.shape} << 32 | movement->second.shape;
        fact.time = movement->first.time;
        return true;
    }

    /// Once for each of its lines or zones if the table is by those, and else just once.
    void forEachPassage(Fact fact, Dimension dimension, const auto& visit) const {
        if (!m_request.uses(dimension)) return visit(fact);
        for (const Passage& passage : m_set.passagesOf(*fact.object)) {
            const bool isZone = passage.kind == Passage::Kind::Zone;
            if (isZone != (dimension == Dimension::Zone)) continue;
            (isZone ? fact.zone : fact.line) = isZone ? passage.shape : keyOfDirection(passage);
            fact.time = passage.time;
            visit(fact);
        }
    }

    const ObjectSet& m_set;
    const TableRequest& m_request;
    Sieve m_sieve;
};

/// Numbers the keys of one dimension as they come.
class Axis {
public:
    uint32_t numberOf(int64_t key) {
        // Classes, sites and lines have small keys, and neighbours mostly share their time.
        Recent& recent = m_recent[uint64_t(key) % m_recent.size()];
        if (recent.key != key)
            recent = {key, m_numbers.try_emplace(key, uint32_t(m_numbers.size())).first->second};
        return recent.number;
    }

    /// Gives the headings in order of their keys, and for each number its place among them.
    std::pair<std::vector<Heading>, std::vector<size_t>> sorted(const FactSource& facts,
                                                                Dimension dimension) const {
        std::vector<std::pair<int64_t, uint32_t>> keys(m_numbers.begin(), m_numbers.end());
        std::ranges::sort(keys);
        std::vector<Heading> headings;
        std::vector<size_t> places(keys.size());
        for (const auto& [key, number] : keys) {
            places[number] = headings.size();
            headings.push_back({key, facts.labelOf(key, dimension)});
        }
        return {std::move(headings), std::move(places)};
    }

private:
    struct Recent {
        int64_t key = -1;
        uint32_t number = 0;
    };

    std::array<Recent, 251> m_recent;
    std::unordered_map<int64_t, uint32_t> m_numbers;
};

}  // namespace

const std::vector<std::pair<std::string, Dimension>>& dimensionNames() {
    static const std::vector<std::pair<std::string, Dimension>> names{
        {"class", Dimension::Class},       {"folder", Dimension::Folder}, {"day", Dimension::Day},
        {"interval", Dimension::Interval}, {"line", Dimension::Line},     {"zone", Dimension::Zone},
        {"movement", Dimension::Movement}};
    return names;
}

int64_t Table::rowTotal(size_t row) const {
    const auto line = std::span(cells).subspan(row * columns.size(), columns.size());
    return std::accumulate(line.begin(), line.end(), int64_t{0});
}

int64_t Table::columnTotal(size_t column) const {
    int64_t sum = 0;
    for (size_t row = 0; row < rows.size(); ++row) sum += at(row, column);
    return sum;
}

std::optional<Dimension> leadingPassagesOf(const ObjectSet& set) {
    if (*set.setup.unit != Unit::Objects ||
        std::ranges::count(set.objects, Object::Kind::Track, &Object::kind) == 0)
        return std::nullopt;
    if (set.setup.lines->size() > set.linesBeyondRows.size()) return Dimension::Line;
    if (set.setup.zones->size() > set.zonesBeyondRows.size()) return Dimension::Zone;
    return std::nullopt;
}

Table tabulate(const ObjectSet& set, const TableRequest& request) {
    if (request.intervalSeconds < 1) throw Refusal("An interval must be at least a second long.");
    const FactSource facts(set, request);
    Table table{.request = request, .unit = facts.unit()};
    table.bound = boundOf(set, request.filter, table.unit);
    Axis rows, columns;
    facts.forEachObserved(request.rows, [&](int64_t key) { rows.numberOf(key); });
    facts.forEachObserved(request.columns, [&](int64_t key) { columns.numberOf(key); });
    struct Entry {
        uint32_t row, column;
        int32_t count;
    };
    std::vector<Entry> entries;
    entries.reserve(set.objects.size());
    facts.forEach([&](const Fact& fact) {
        entries.push_back({rows.numberOf(facts.keyOf(fact, request.rows)),
                           columns.numberOf(facts.keyOf(fact, request.columns)),
                           table.unit == Unit::Individuals ? fact.event->largestCount : 1});
    });

    std::vector<size_t> rowPlaces, columnPlaces;
    std::tie(table.rows, rowPlaces) = rows.sorted(facts, request.rows);
    std::tie(table.columns, columnPlaces) = columns.sorted(facts, request.columns);
    if (std::ssize(table.rows) * std::ssize(table.columns) > mostCells)
        throw Refusal(
            "That table would have more than 10 million cells. Choose longer intervals, or fewer files.");
    table.cells.resize(table.rows.size() * table.columns.size());
    for (const Entry& entry : entries)
        table.cells[rowPlaces[entry.row] * table.columns.size() + columnPlaces[entry.column]] += entry.count;
    return table;
}

std::vector<ObjectIndex> objectsBehind(const ObjectSet& set, const Table& table, std::optional<size_t> row,
                                       std::optional<size_t> column) {
    const FactSource facts(set, table.request);
    std::vector<ObjectIndex> found;
    facts.forEach([&](const Fact& fact) {
        if (row && facts.keyOf(fact, table.request.rows) != table.rows[*row].key) return;
        if (column && facts.keyOf(fact, table.request.columns) != table.columns[*column].key) return;
        const auto index = ObjectIndex(fact.object - set.objects.data());
        if (fact.event)
            std::ranges::copy(set.objectsOf(*fact.event), std::back_inserter(found));
        else if (found.empty() || found.back() != index)
            found.push_back(index);
    });
    return found;
}

}  // namespace framemill::results::objects
