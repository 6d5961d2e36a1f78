#include <algorithm>
#include <bit>

#include "engine/base/ids.h"
#include "engine/results/cache_file.h"
#include "engine/results/objects/building.h"

namespace framemill::results::objects {
namespace {

/// Raise it with any change to how crossings are found.
constexpr uint64_t crossingsVersion = 2;

struct CrossingsFormat : BinarySerialiser<CrossingsFormat>, CacheFormat {
    void members(CrossingMemory::Crossing& crossing) {
        transfer(crossing.track, crossing.isInward, crossing.seconds);
    }
};

/// Gives the frames to the counter block's own detector, so that the two cannot disagree.
CrossingMemory::Crossings detectCrossings(blocks::CrossingDetector& detector, const Segment& segment,
                                          int output, const std::vector<PointF>& line,
                                          const std::stop_token& stop) {
    const Input& video = *segment.found;
    CrossingMemory::Crossings found;
    Detections rows;
    size_t next = 0;
    for (int32_t picture = 0; picture < std::ssize(video.pictures); ++picture) {
        if (stop.stop_requested()) throw Stopped();
        for (rows.clear(); next < video.sightings.size() && video.sightings[next].picture == picture; ++next)
            if (const Sighting& sighting = video.sightings[next];
                sighting.output == output && segment.trackOf(next) >= 0 && sighting.box().area() > 0)
                rows.push_back({.box = sighting.box(), .trackerId = segment.trackOf(next)});
        if (picture < segment.firstPicture) continue;
        const double seconds = video.pictures[picture].seconds;
        const auto [inward, outward] =
            detector.update({line[0], line[1]}, rows, segment.offset + seconds, video.size());
        for (const Detection& row : inward) found.push_back({int32_t(*row.trackerId), true, seconds});
        for (const Detection& row : outward) found.push_back({int32_t(*row.trackerId), false, seconds});
    }
    return found;
}

/// Of all that detectCrossings() reads of it.
uint64_t hashOfVideo(const Input& video) {
    Seed hash = Seed()
                    .with(crossingsVersion)
                    .with(uint64_t(video.size().width) << 32 | uint32_t(video.size().height));
    std::vector<uint64_t> words;
    auto next = video.sightings.begin();
    for (int32_t picture = 0; picture < std::ssize(video.pictures); ++picture) {
        words.assign(1, std::bit_cast<uint64_t>(video.pictures[picture].seconds));
        for (; next != video.sightings.end() && next->picture == picture; ++next) {
            words.push_back(uint64_t{next->mark} << 32 | uint32_t(next->track));
            words.push_back(next->output);
        }
        hash = hash.with(
            std::string_view(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint64_t)));
    }
    return hash.bits();
}

}  // namespace

std::vector<uint64_t> CrossingMemory::keysOf(const Recording& recording, int output,
                                             const std::vector<PointF>& line) {
    Seed key = Seed().with(uint64_t(output));
    for (const PointF point : line)
        key = key.with(std::bit_cast<uint64_t>(point.x)).with(std::bit_cast<uint64_t>(point.y));
    std::vector<uint64_t> keys;
    for (const Segment& segment : recording) {
        const auto [hash, isNew] = m_videoHashes.try_emplace(segment.found);
        if (isNew) hash->second = hashOfVideo(*segment.found);
        key = key.with(hash->second)
                  .with(std::bit_cast<uint64_t>(segment.offset))
                  .with(std::string_view(reinterpret_cast<const char*>(segment.tracks.data()),
                                         segment.tracks.size() * sizeof(int32_t)));
        keys.push_back(key.bits());
    }
    return keys;
}

std::vector<const CrossingMemory::Crossings*> CrossingMemory::crossingsOf(const Recording& recording,
                                                                          int output,
                                                                          const std::vector<PointF>& line,
                                                                          const std::stop_token& stop) {
    // A job that is running adds to the last file, or to the last few with several workers.
    constexpr size_t filesToGoOnFrom = 8;
    const std::vector<uint64_t> keys = keysOf(recording, output, line);
    m_used.insert(keys.begin(), keys.end());
    size_t next = 0;
    while (next < keys.size() && m_crossings.contains(keys[next])) ++next;
    if (next < keys.size()) {
        while (next > 0 && !m_detectors.contains(keys[next - 1])) --next;
        blocks::CrossingDetector detector =
            next > 0 ? m_detectors.at(keys[next - 1]) : blocks::CrossingDetector();
        for (m_hasUnsaved = true; next < keys.size(); ++next) {
            m_crossings.try_emplace(keys[next],
                                    detectCrossings(detector, recording[next], output, line, stop));
            if (keys.size() > 1 && next + filesToGoOnFrom >= keys.size()) m_detectors[keys[next]] = detector;
            if (next >= filesToGoOnFrom) m_detectors.erase(keys[next - filesToGoOnFrom]);
        }
    }
    std::vector<const Crossings*> found;
    found.reserve(keys.size());
    for (const uint64_t key : keys) found.push_back(&m_crossings.at(key));
    return found;
}

void CrossingMemory::load(const ResultSet& results) {
    const std::optional<std::string> bytes = readCacheFile(results, "crossings");
    try {
        if (bytes) m_crossings.merge(CrossingsFormat::decode<decltype(m_crossings)>(*bytes));
    } catch (const StorageError&) {
        m_hasUnsaved = true;
    }
}

void CrossingMemory::keepUsed(const ResultSet& results) {
    std::erase_if(m_crossings, [&](const auto& entry) { return !m_used.contains(entry.first); });
    std::erase_if(m_detectors, [&](const auto& entry) { return !m_used.contains(entry.first); });
    m_used.clear();
    std::erase_if(m_videoHashes, [](const auto& entry) { return entry.first.use_count() == 1; });
    if (results.isComplete() && std::exchange(m_hasUnsaved, false))
        writeCacheFile(results, "crossings", CrossingsFormat::encode(m_crossings));
}

}  // namespace framemill::results::objects
