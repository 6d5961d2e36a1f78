#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/results/result_set.h"

namespace framemill::results {

/// All that filtering needs to know of a prediction.
struct Hit {
    /// Its output and class: an index into ResultIndex::series.
    int series = 0;
    /// The highest threshold that it passes, in whole percent.
    int percent = 0;

    bool operator==(const Hit&) const = default;
};

/// The highest whole percent that ResultFilter::keeps() lets `confidence` pass; 0 if there is none.
int percentOf(double confidence);

struct IndexedRow {
    RowPlace place;
    /// 0 for an image.
    int64_t frame = 0;
};

/// Where the rows of one image or video are, and what they found, packed into about five bytes a row and two
/// a hit. A copy shares nearly all of that.
class IndexedInput {
public:
    IndexedInput() = default;
    IndexedInput(std::string name, bool isVideo) : m_name(std::move(name)), m_isVideo(isVideo) {}

    void append(const IndexedRow& row, double timestamp, std::span<const Hit> hits);

    /// As ResultRow::input.
    const std::string& name() const { return m_name; }
    bool isVideo() const { return m_isVideo; }
    int64_t rowCount() const { return m_rowCount; }
    /// The last row's timestamp.
    double seconds() const { return m_seconds; }

    /// `number` is from 0 to rowCount() - 1.
    IndexedRow row(int64_t number) const;
    void forEachRow(const std::function<void(int64_t number, std::span<const Hit>)>& visit) const;

    /// Whether one that was read back has its rows before `rowsEnd`, and hits of that many series.
    bool isSound(size_t series, int64_t rowsEnd) const;

    /// For a Serialiser.
    void members(auto& format) {
        format.transfer(m_name, m_isVideo, m_rowCount, m_seconds, m_closedRuns, m_openRun, m_latest);
    }

private:
    /// Consecutive rows, each coded as its difference from the one before.
    struct Run {
        int64_t firstRow = 0;
        std::string code;

        void members(auto& format) { format.transfer(firstRow, code); }
    };

    std::string m_name;
    bool m_isVideo = false;
    int64_t m_rowCount = 0;
    double m_seconds = 0;
    std::vector<std::shared_ptr<const Run>> m_closedRuns;
    Run m_openRun;
    IndexedRow m_latest;
};

}  // namespace framemill::results
