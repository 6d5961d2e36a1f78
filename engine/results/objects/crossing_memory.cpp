#include <algorithm>
#include <bit>

#include "engine/base/ids.h"
#include "engine/blocks/video/crossings.h"
#include "engine/results/cache_file.h"
#include "engine/results/objects/building.h"

namespace framemill::results::objects {
namespace {

/// Raise it with any change to how crossings are found.
constexpr uint64_t crossingsVersion = 1;

struct CrossingsFormat : BinarySerialiser<CrossingsFormat>, CacheFormat {
    void members(CrossingMemory::Crossing& crossing) {
        transfer(crossing.track, crossing.isInward, crossing.seconds);
    }
};

/// Gives the frames to the counter block's own detector, so that the two cannot disagree.
std::vector<CrossingMemory::Crossing> detectCrossings(const Input& video, int output,
                                                      const std::vector<PointF>& line,
                                                      const std::stop_token& stop) {
    std::vector<CrossingMemory::Crossing> found;
    blocks::CrossingDetector detector;
    Detections rows;
    auto next = video.sightings.begin();
    for (int32_t picture = 0; picture < std::ssize(video.pictures); ++picture) {
        if (stop.stop_requested()) throw Stopped();
        for (rows.clear(); next != video.sightings.end() && next->picture == picture; ++next)
            if (next->output == output && next->track >= 0 && next->box().area() > 0)
                rows.push_back({.box = next->box(), .trackerId = next->track});
        const double seconds = video.pictures[picture].seconds;
        const auto [inward, outward] = detector.update({line[0], line[1]}, rows, seconds, video.size());
        for (const Detection& row : inward) found.push_back({int32_t(*row.trackerId), true, seconds});
        for (const Detection& row : outward) found.push_back({int32_t(*row.trackerId), false, seconds});
    }
    std::ranges::stable_sort(found, {}, &CrossingMemory::Crossing::track);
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

const std::vector<CrossingMemory::Crossing>& CrossingMemory::crossingsOf(
    const std::shared_ptr<const Input>& video, int output, const std::vector<PointF>& line,
    const std::stop_token& stop) {
    const auto [hash, isNew] = m_videoHashes.try_emplace(video);
    if (isNew) hash->second = hashOfVideo(*video);
    Seed key = Seed().with(hash->second).with(uint64_t(output));
    for (const PointF point : line)
        key = key.with(std::bit_cast<uint64_t>(point.x)).with(std::bit_cast<uint64_t>(point.y));
    m_used.insert(key.bits());
    if (const auto known = m_crossings.find(key.bits()); known != m_crossings.end()) return known->second;
    m_hasUnsaved = true;
    return m_crossings.emplace(key.bits(), detectCrossings(*video, output, line, stop)).first->second;
}

void CrossingMemory::load(const ResultSet& results) {
    const std::optional<std::string> bytes = readCacheFile(results, "crossings");
    try {
        if (bytes) m_crossings.merge(CrossingsFormat::decode<Crossings>(*bytes));
    } catch (const StorageError&) {
        m_hasUnsaved = true;
    }
}

void CrossingMemory::keepUsed(const ResultSet& results) {
    std::erase_if(m_crossings, [&](const auto& entry) { return !m_used.contains(entry.first); });
    m_used.clear();
    std::erase_if(m_videoHashes, [](const auto& entry) { return entry.first.use_count() == 1; });
    if (results.isComplete() && std::exchange(m_hasUnsaved, false))
        writeCacheFile(results, "crossings", CrossingsFormat::encode(m_crossings));
}

}  // namespace framemill::results::objects
