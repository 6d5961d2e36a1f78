#include "engine/results/summary/trust.h"

#include <algorithm>
#include <map>

#include "engine/base/ids.h"
#include "engine/results/summary/summary.h"

namespace framemill::results::objects {
namespace {

constexpr double normalQuantile = 1.96;

/// What can be sampled, each with its place in the random order.
template <class Member>
class Population {
public:
    void add(uint64_t lot, Member member, bool isChecked) {
        (isChecked ? m_checked : m_open).push_back({lot, member});
    }

    int64_t size() const { return std::ssize(m_checked) + std::ssize(m_open); }

    /// Visits those that are checked, and says of each whether it comes before all that are not.
    void forEachChecked(const auto& visit) const {
        const uint64_t firstOpen =
            m_open.empty() ? UINT64_MAX : std::ranges::min(m_open, {}, &Entry::lot).lot;
        for (const Entry& entry : m_checked) visit(entry.member, entry.lot <= firstOpen);
    }

    std::vector<Member> next(size_t most) const {
        std::vector<Entry> first(std::min(most, m_open.size()));
        std::ranges::partial_sort_copy(m_open, first, {}, &Entry::lot, &Entry::lot);
        std::vector<Member> members;
        members.reserve(first.size());
        for (const Entry& entry : first) members.push_back(entry.member);
        return members;
    }

private:
    struct Entry {
        uint64_t lot = 0;
        Member member{};
    };

    std::vector<Entry> m_checked;
    std::vector<Entry> m_open;
};

/// Whether the count had it before any correction.
bool wasFound(const ObjectSet& set, const Sieve& sieve, const Object& object) {
    return !object.isAdded() && sieve.keepsClass(object.foundClass) &&
           object.confidence >= float(set.setup.minConfidence);
}

bool isInScope(const Sieve& sieve, const Object& object) {
    return !object.isOutside && sieve.keepsInput(object.best.input) && sieve.keepsTime(object.start);
}

bool isConfirmed(const Sieve& sieve, const Object& object) {
    return object.verdict == Verdict::Right && sieve.keepsClass(object.classIndex);
}

Population<ObjectIndex> foundObjects(const ObjectSet& set, const Sieve& sieve) {
    Population<ObjectIndex> population;
    for (ObjectIndex index = 0; index < std::ssize(set.objects); ++index)
        if (const Object& object = set.objects[index];
            isInScope(sieve, object) && wasFound(set, sieve, object))
            population.add(object.key, index, object.verdict != Verdict::Unchecked);
    return population;
}

Population<PictureRef> allPictures(const ObjectSet& set, const Sieve& sieve) {
    Population<PictureRef> population;
    for (PictureRef ref; ref.input < std::ssize(set.inputs); ++ref.input) {
        const Input& input = *set.inputs[ref.input];
        const Seed seed = Seed().with(input.name);
        for (ref.picture = 0; ref.picture < std::ssize(input.pictures); ++ref.picture)
            if (const Picture& picture = input.pictures[ref.picture]; sieve.keeps(ref))
                population.add(seed.with(uint64_t(picture.frame)).bits(), ref, picture.check != 0);
    }
    return population;
}

/// The square of the quantile, less as the sample comes near to being all there is.
double spreadOf(int64_t sampled, int64_t all) {
    return normalQuantile * normalQuantile * double(all - sampled) / double(std::max<int64_t>(all - 1, 1));
}

/// Wilson's interval.
Estimate shareOf(int64_t right, int64_t sampled, int64_t all) {
    const double share = double(right) / double(sampled), spread = spreadOf(sampled, all) / double(sampled);
    const double middle = share + spread / 2,
                 half = std::sqrt(spread * share * (1 - share) + spread * spread / 4);
    return {share, (middle - half) / (1 + spread), (middle + half) / (1 + spread)};
}

/// The score interval of a Poisson count, widened by as much as misses come in groups.
Estimate totalOf(const std::vector<double>& missed, int64_t pictures) {
    const auto sampled = double(missed.size());
    double sum = 0, squares = 0;
    for (const double count : missed) {
        sum += count;
        squares += count * count;
    }
    const double grouping = sum > 0 ? std::max(1.0, squares / sum - sum / sampled) : 1;
    const double spread = spreadOf(std::ssize(missed), pictures) * grouping,
                 scale = double(pictures) / sampled;
    const double middle = sum + spread / 2, half = std::sqrt(spread * sum + spread * spread / 4);
    return {sum * scale, (middle - half) * scale, (middle + half) * scale};
}

/// Whether a box lies where a track was on its way between two of its sightings.
bool fillsGap(const ObjectSet& set, std::span<const SightingRef> path, const Sighting& added) {
    const auto pictureOf = [&](SightingRef ref) { return set.sighting(ref).picture; };
    const auto after = std::ranges::lower_bound(path, added.picture, {}, pictureOf);
    if (after == path.begin() || after == path.end() || pictureOf(*after) == added.picture) return false;
    const auto keyframeOf = [&](SightingRef ref) {
        return Keyframe{pictureOf(ref), set.sighting(ref).box()};
    };
    const Correction gap{.path = {keyframeOf(after[-1]), keyframeOf(*after)}};
    return intersectionOverUnion(gap.boxAt(added.picture), added.box()) >= 0.3;
}

/// By video. A box that is drawn on a frame among tracks is no object, but it is a miss, unless it is of a
/// track that the model lost for a moment.
std::map<int32_t, std::vector<SightingRef>> boxesBesideTracks(const ObjectSet& set) {
    std::map<int32_t, std::vector<SightingRef>> boxes;
    if (set.outputs.empty() || set.outputs[set.output].tracked == 0) return boxes;
    for (SightingRef ref; ref.input < std::ssize(set.inputs); ++ref.input)
        for (ref.index = int32_t(set.inputOf(ref).sightings.size()) - 1;
             set.inputOf(ref).isVideo && ref.index >= 0 && set.sighting(ref).isAdded(); --ref.index)
            if (set.sighting(ref).verdict != Verdict::Wrong) boxes[ref.input].push_back(ref);
    for (const Object& object : set.objects)
        for (auto rest = set.sightingsOf(object); !boxes.empty() && object.isCounted() && !rest.empty();) {
            const auto isElsewhere = [&](SightingRef ref) { return ref.input != rest.front().input; };
            const std::span inFile(rest.begin(), std::ranges::find_if(rest, isElsewhere));
            if (const auto own = boxes.find(rest.front().input); own != boxes.end())
                std::erase_if(own->second,
                              [&](SightingRef ref) { return fillsGap(set, inFile, set.sighting(ref)); });
            rest = rest.subspan(inFile.size());
        }
    return boxes;
}

/// What the checked pictures show that the count did not have.
class Misses {
public:
    Misses(const ObjectSet& set, const Sieve& sieve) {
        for (const Object& object : set.objects) {
            if (!isInScope(sieve, object)) continue;
            if (wasFound(set, sieve, object)) {
                ++m_foundObjects;
                m_foundSightings += object.sightings.count;
            } else if (isConfirmed(sieve, object)) {
                ++m_known;
                for (const SightingRef ref : set.sightingsOf(object)) add(set, ref);
            }
        }
        for (const auto& [input, boxes] : boxesBesideTracks(set))
            for (const SightingRef ref : boxes) add(set, ref);
    }

    int64_t known() const { return m_known; }

    double in(PictureRef picture) const {
        const auto found = m_counts.find({picture.input, picture.picture});
        return found == m_counts.end() ? 0 : found->second;
    }

    /// Where an object is in many pictures, so is one that was missed; and one that is missed in a picture
    /// may well be found in the next.
    Estimate asObjects(const Estimate& boxes) const {
        if (m_foundSightings == m_foundObjects) return boxes;
        const double share = double(m_foundObjects) / double(m_foundSightings);
        return {boxes.value * share, 0, boxes.high * share};
    }

private:
    void add(const ObjectSet& set, SightingRef ref) { ++m_counts[{ref.input, set.sighting(ref).picture}]; }

    std::map<std::pair<int32_t, int32_t>, int> m_counts;
    int64_t m_known = 0;
    int64_t m_foundObjects = 0;
    int64_t m_foundSightings = 0;
};

/// Of two independent estimates, by recovering their variances from their limits on each side.
Estimate sumOf(const Estimate& first, const Estimate& second) {
    const double value = first.value + second.value;
    return {value, value - std::hypot(first.value - first.low, second.value - second.low),
            value + std::hypot(first.high - first.value, second.high - second.value)};
}

Estimate within(const Estimate& estimate, double least, double most) {
    return {std::clamp(estimate.value, least, most), std::clamp(estimate.low, least, most),
            std::clamp(estimate.high, least, most)};
}

}  // namespace

std::array<int64_t, 3> Estimate::whole(double factor) const {
    constexpr double slack = 1e-6;
    return {std::llround(value * factor), int64_t(std::floor(low * factor + slack)),
            int64_t(std::ceil(high * factor - slack))};
}

Trust trustOf(const ObjectSet& set, const Filter& filter) {
    const Sieve sieve(set, filter);
    const Population<ObjectIndex> objects = foundObjects(set, sieve);
    const Population<PictureRef> pictures = allPictures(set, sieve);
    Trust trust{.found = objects.size(), .pictures = pictures.size()};
    int64_t right = 0, rightInSample = 0;
    objects.forEachChecked([&](ObjectIndex index, bool isSampled) {
        ++trust.checked;
        trust.sampled += isSampled;
        right += isConfirmed(sieve, set.objects[index]);
        rightInSample += isSampled && isConfirmed(sieve, set.objects[index]);
    });
    const Misses misses(set, sieve);
    std::vector<double> missed;
    pictures.forEachChecked([&](PictureRef picture, bool isSampled) {
        ++trust.checkedPictures;
        if (isSampled) missed.push_back(misses.in(picture));
    });
    trust.sampledPictures = std::ssize(missed);

    // One or two that were checked for another reason may come first by chance, and say nothing.
    constexpr int64_t leastSample = 5;
    if (trust.sampled < std::min(leastSample, trust.found)) return trust;
    Estimate real;
    if (const auto found = double(trust.found); found > 0) {
        const Estimate share = shareOf(rightInSample, trust.sampled, trust.found);
        real = within({share.value * found, share.low * found, share.high * found}, double(right),
                      double(right + trust.found - trust.checked));
        trust.shareRight = Estimate{real.value / found, real.low / found, real.high / found};
    }
    if (missed.empty() || trust.sampledPictures < std::min(leastSample, trust.pictures)) return trust;
    const auto known = double(misses.known());
    const double most = trust.checkedPictures == trust.pictures ? known : INFINITY;
    trust.count = sumOf(real, within(misses.asObjects(totalOf(missed, trust.pictures)), known, most));
    const Bound bound = boundOf(set, filter, Unit::Objects);
    trust.countsRepeats = bound == Bound::AtMost || bound == Bound::Uncertain;
    return trust;
}

std::vector<ObjectIndex> sampleObjects(const ObjectSet& set, const Filter& filter, size_t most) {
    return foundObjects(set, Sieve(set, filter)).next(most);
}

std::vector<PictureRef> samplePictures(const ObjectSet& set, const Filter& filter, size_t most) {
    return allPictures(set, Sieve(set, filter)).next(most);
}

}  // namespace framemill::results::objects
