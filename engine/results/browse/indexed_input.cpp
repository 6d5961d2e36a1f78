#include "engine/results/browse/indexed_input.h"

#include <algorithm>
#include <cmath>

#include "engine/results/result_row.h"

namespace framemill::results {
namespace {

/// Finding a row decodes one run up to it, so runs are short.
constexpr size_t longestRunBytes = 4096;

/// Seven bits a byte, the lowest first. Differences wrap around, so a negative one is merely long.
void appendNumber(std::string& code, uint64_t number) {
    for (; number >= 0x80; number >>= 7) code += char(number | 0x80);
    code += char(number);
}

uint64_t endOf(const IndexedRow& row) {
    return uint64_t(row.place.offset) + uint64_t(row.place.bytes);
}

class RunReader {
public:
    explicit RunReader(const std::string& code) : m_next(code.data()), m_end(m_next + code.size()) {}

    bool isAtEnd() const { return m_next == m_end; }

    const IndexedRow& next(std::vector<Hit>& hits) {
        m_row.place.offset = int64_t(endOf(m_row) + number());
        m_row.place.bytes = int64_t(number());
        m_row.frame = int64_t(uint64_t(m_row.frame) + number());
        const uint64_t count = number();
        hits.resize(std::min(count, uint64_t(m_end - m_next)));
        for (Hit& hit : hits) hit = {int(number()), int(number())};
        return m_row;
    }

private:
    uint64_t number() {
        uint64_t value = 0;
        for (int shift = 0; shift < 64 && !isAtEnd(); shift += 7) {
            const auto byte = uint8_t(*m_next++);
            value |= uint64_t(byte & 0x7f) << shift;
            if (byte < 0x80) break;
        }
        return value;
    }

    const char* m_next;
    const char* m_end;
    IndexedRow m_row;
};

}  // namespace

int percentOf(double confidence) {
    if (!(confidence > 0)) return 0;
    const int nearest = int(std::lround(std::min(confidence, 1.0) * 100));
    return ResultFilter{.minConfidence = nearest / 100.0}.keeps({}, confidence) ? nearest : nearest - 1;
}

void IndexedInput::append(const IndexedRow& row, double timestamp, std::span<const Hit> hits) {
    if (m_openRun.code.size() >= longestRunBytes) {
        // A copy has no spare capacity.
        m_closedRuns.push_back(std::make_shared<const Run>(m_openRun));
        m_openRun.firstRow = m_rowCount;
        m_openRun.code.clear();
        m_latest = {};
    }
    std::string& code = m_openRun.code;
    appendNumber(code, row.place.offset - endOf(m_latest));
    appendNumber(code, row.place.bytes);
    appendNumber(code, uint64_t(row.frame) - uint64_t(m_latest.frame));
    appendNumber(code, hits.size());
    for (const Hit& hit : hits) {
        appendNumber(code, hit.series);
        appendNumber(code, hit.percent);
    }
    m_latest = row;
    m_seconds = timestamp;
    ++m_rowCount;
}

IndexedRow IndexedInput::row(int64_t number) const {
    const auto firstRowOf = [](const std::shared_ptr<const Run>& run) { return run->firstRow; };
    const Run& run = number >= m_openRun.firstRow
                         ? m_openRun
                         : **std::prev(std::ranges::upper_bound(m_closedRuns, number, {}, firstRowOf));
    RunReader reader(run.code);
    std::vector<Hit> hits;
    for (int64_t skipped = run.firstRow; skipped < number; ++skipped) reader.next(hits);
    return reader.next(hits);
}

bool IndexedInput::isSound(size_t series, int64_t rowsEnd) const {
    const auto isKnown = [&](const Hit& hit) {
        return size_t(hit.series) < series && size_t(hit.percent) <= 100;
    };
    int64_t rows = 0;
    std::vector<Hit> hits;
    const auto follows = [&](const Run& run) {
        if (run.firstRow != rows) return false;
        for (RunReader reader(run.code); !reader.isAtEnd(); ++rows) {
            const auto [offset, bytes] = reader.next(hits).place;
            if (offset < 0 || bytes < 0 || bytes > rowsEnd - offset || !std::ranges::all_of(hits, isKnown))
                return false;
        }
        return true;
    };
    return std::ranges::all_of(m_closedRuns, [&](const auto& run) { return follows(*run); }) &&
           follows(m_openRun) && rows == m_rowCount && rows > 0;
}

void IndexedInput::forEachRow(const std::function<void(int64_t, std::span<const Hit>)>& visit) const {
    std::vector<Hit> hits;
    const auto visitRun = [&](const Run& run) {
        RunReader reader(run.code);
        for (int64_t number = run.firstRow; !reader.isAtEnd(); ++number) {
            reader.next(hits);
            visit(number, hits);
        }
    };
    for (const auto& run : m_closedRuns) visitRun(*run);
    visitRun(m_openRun);
}

}  // namespace framemill::results
