#include <algorithm>
#include <cmath>
#include <cstring>

#include "engine/base/ids.h"
#include "engine/media/map_sidecars.h"
#include "engine/results/cache_file.h"
#include "engine/results/objects/sightings.h"
#include "engine/results/output_folder.h"

namespace framemill::results::objects {
namespace {

/// Raise it with any change to what is cached, or to how that is read from rows and headers.
constexpr int cacheVersion = 3;

struct Cache {
    int version = cacheVersion;
    RowsMark rows;
    /// See inputsKeyOf().
    std::string input;
    Sightings sightings;
};

struct SightingsFormat : BinarySerialiser<SightingsFormat>, CacheFormat {
    void members(Cache& cache) {
        transfer(cache.version);
        require(cache.version == cacheVersion);
        transfer(cache.rows.end, cache.rows.bytes, cache.rows.stamp, cache.rows.checksum, cache.input);
        transfer(cache.sightings.outputs, cache.sightings.classes, cache.sightings.unreadableLines,
                 cache.sightings.inputs);
    }
    void members(Sightings::Output& output) {
        transfer(output.name, output.isClassification, output.tracked, output.all);
    }
    void members(Sightings::Class& known) { transfer(known.name, known.id); }
    void members(Input& input) {
        transfer(input.name, input.isVideo, input.isUnreadable, input.isDoubtful, input.isCrowded,
                 input.contents, input.captureTime, input.ground.size, input.ground.camera, input.ground.pose,
                 input.ground.cells);
        transfer(input.timeBasis, input.statedLength);
        transferBlock(input.ground.grid);
        transferBlock(input.pictures);
        transferBlock(input.sightings);
    }
    void members(std::shared_ptr<const Input>& input) {
        if (isReading())
            input = std::make_shared<Input>(read<Input>());
        else
            write(*input);
    }

    /// As one piece of memory, which is far faster than element by element.
    template <class T>
    void transferBlock(std::vector<T>& list) {
        if (!isReading())
            return write(std::string(reinterpret_cast<char*>(list.data()), list.size() * sizeof(T)));
        const auto bytes = read<std::string>();
        list.resize(bytes.size() / sizeof(T));
        if (!list.empty())
            std::memcpy(static_cast<void*>(list.data()), bytes.data(), list.size() * sizeof(T));
    }
};

/// A folder may come from anywhere, so its checksum does not vouch for what a cache points to.
bool isSoundInput(const Input& input, const Cache& cache) {
    const auto isOfRow = [&](const Picture& picture) {
        const auto [offset, bytes] = picture.row;
        return picture.check == 0 && picture.seconds >= 0 && picture.seconds <= 1e9 &&
               uint64_t(picture.frame) <= 1UL << 40 && offset >= 0 && bytes >= 0 &&
               offset <= cache.rows.end && bytes <= cache.rows.end - offset;
    };
    const auto isAsFound = [&](const Sighting& one) {
        return size_t(one.picture) < input.pictures.size() && one.output < cache.sightings.outputs.size() &&
               size_t(one.classIndex) < cache.sightings.classes.size() && one.foundClass == one.classIndex &&
               one.correction == 0 && one.verdict == Verdict::Unchecked && !std::isnan(one.confidence) &&
               std::abs(one.x1) + std::abs(one.y1) + std::abs(one.x2) + std::abs(one.y2) <= 4e9F;
    };
    return !input.pictures.empty() && uint64_t(input.captureTime.value_or(0)) < 1UL << 33 &&
           input.ground.isSound() && std::ranges::all_of(input.pictures, isOfRow) &&
           std::ranges::all_of(input.sightings, isAsFound) &&
           std::ranges::is_sorted(input.sightings, {}, &Sighting::picture);
}

/// A world file that is added or corrected moves objects without a new run. The first pictures that are on no
/// map stand for all such, since there may be millions.
std::string mapsKeyOf(const Sightings& sightings, const ResultSet& results) {
    int unplacedToAsk = 1000;
    Seed key;
    for (const std::shared_ptr<const Input>& input : sightings.inputs)
        if (!input->isVideo && (!input->ground.grid.empty() || unplacedToAsk-- > 0))
            key = key.with(uint64_t(media::hashOfMapSidecars(results.inputPath(input->name))));
    return key.uuid();
}

/// A new run may give the same rows for files with other times or positions, but it lists them anew.
std::string inputsKeyOf(const Sightings& sightings, const ResultSet& results) {
    return std::to_string(media::stampOf(OutputFolder(results.outputFolder()).seenFiles())) +
           mapsKeyOf(sightings, results) + results.input().native();
}

/// As when a memory card is put in again. One file stands for all, since there may be millions.
bool haveFilesReturned(const Sightings& sightings, const ResultSet& results) {
    const auto lost = std::ranges::find_if(sightings.inputs, &Input::isUnreadable);
    return lost != sightings.inputs.end() && pathExists(results.inputPath((*lost)->name));
}

}  // namespace

std::pair<Sightings, int64_t> loadSightings(const ResultSet& results) try {
    const std::optional<std::string> bytes = readCacheFile(results, "sightings");
    if (!bytes) return {};
    auto cache = SightingsFormat::decode<Cache>(*bytes);
    for (const std::shared_ptr<const Input>& input : cache.sightings.inputs)
        if (!isSoundInput(*input, cache)) return {};
    if (cache.input != inputsKeyOf(cache.sightings, results) || !results.extends(cache.rows) ||
        haveFilesReturned(cache.sightings, results))
        return {};
    return {std::move(cache.sightings), cache.rows.end};
} catch (const StorageError&) {
    return {};
}

bool saveSightings(const Sightings& sightings, const ResultSet& results) try {
    return writeCacheFile(
        results, "sightings",
        SightingsFormat::encode(
            Cache{.rows = results.mark(), .input = inputsKeyOf(sightings, results), .sightings = sightings}));
} catch (const StorageError&) {
    return false;
}

}  // namespace framemill::results::objects
