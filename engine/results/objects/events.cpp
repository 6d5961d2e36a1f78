// Sites, the times of their files, and the events that those make.

#include <algorithm>
#include <tuple>

#include "engine/base/text.h"
#include "engine/results/clock_setting.h"
#include "engine/results/natural_order.h"
#include "engine/results/objects/building.h"

namespace framemill::results::objects {
namespace {

std::string_view folderAbove(std::string_view path) {
    const size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "." : path.substr(0, slash);
}

/// A camera starts a new folder, as in DCIM/101MEDIA, every so many files.
std::string_view siteOf(std::string_view folder) {
    const std::string_view above = folderAbove(folder);
    const bool isOnCard = toLowerAscii(above.substr(above.rfind('/') + 1)) == "dcim";
    return isOnCard ? folderAbove(above) : folder;
}

/// A video without a clock follows the one before it, and so do chapters that all claim their recording's
/// start.
void placeVideos(ObjectSet& set) {
    std::vector<std::pair<std::string, size_t>> videos;
    for (size_t index = 0; index < set.inputs.size(); ++index)
        if (set.inputs[index]->isVideo) videos.emplace_back(naturalKeyOf(set.inputs[index]->name), index);
    std::ranges::sort(videos);
    // By the site, and the start that is claimed.
    std::map<std::pair<int32_t, int64_t>, double> ends;
    for (const auto& [key, index] : videos) {
        const int64_t claimed = set.inputs[index]->captureTime.value_or(0);
        double& end = ends.try_emplace({set.origins[index].site, claimed}, double(claimed)).first->second;
        set.origins[index].start = end;
        end += set.inputs[index]->duration();
    }
}

/// A clock's start is when the earliest of its files began. If none tells a time, its videos run from there.
void setClock(ObjectSet& set, const ClockSetting& setting, const std::vector<size_t>& inputs) {
    double earliest = NAN;
    for (const size_t index : inputs)
        if (set.inputs[index]->captureTime) earliest = std::fmin(earliest, set.origins[index].start);
    const bool hasTimes = !std::isnan(earliest);
    if (!hasTimes && !setting.isStart) return;
    const double shift = double(setting.seconds) - (setting.isStart && hasTimes ? earliest : 0);
    for (const size_t index : inputs)
        if (set.inputs[index]->captureTime || !hasTimes) set.origins[index].start += shift;
}

void setClocks(ObjectSet& set) {
    std::vector<bool> isSet(set.inputs.size());
    // Backwards, a folder comes after all that lies in it.
    for (auto clock = set.setup.clocks.rbegin(); clock != set.setup.clocks.rend(); ++clock) {
        std::vector<size_t> inputs;
        bool isMet = false;
        for (size_t index = 0; index < set.inputs.size(); ++index) {
            if (!liesIn(set.inputs[index]->name, clock->first)) continue;
            if (!isSet[index]) inputs.push_back(index);
            isSet[index] = isMet = true;
        }
        if (!isMet && set.results->isComplete())
            throw Refusal("A clock is set for '" + clock->first + "', but no row is of that folder or file.");
        setClock(set, parseClockSetting(clock->second), inputs);
    }
}

/// Indexes of inputs, by site and time. Those without a date come first.
std::vector<int32_t> inOrderOfTime(const ObjectSet& set) {
    std::vector<std::tuple<int32_t, double, int32_t>> keys;
    keys.reserve(set.origins.size());
    for (int32_t index = 0; const ObjectSet::Origin& origin : set.origins)
        keys.emplace_back(origin.site, hasDate(origin.start) ? origin.start : 0, index++);
    if (!std::ranges::is_sorted(keys)) std::ranges::sort(keys);
    std::vector<int32_t> order;
    order.reserve(keys.size());
    for (const auto& key : keys) order.push_back(std::get<2>(key));
    return order;
}

/// The most of these objects, which are of one input, that one picture shows.
int32_t mostAtOnce(const ObjectSet& set, std::span<const ObjectIndex> objects) {
    if (set.objects[objects.front()].kind != Object::Kind::Track) return int32_t(objects.size());
    std::map<int32_t, int32_t> counts;
    int32_t most = 0;
    for (const ObjectIndex index : objects)
        for (const SightingRef ref : set.sightingsOf(set.objects[index]))
            most = std::max(most, ++counts[set.sighting(ref).picture]);
    return most;
}

/// `objects` are of one class, and those of an input are together.
Event eventOf(const ObjectSet& set, std::span<const ObjectIndex> objects) {
    const Object& first = set.objects[objects.front()];
    Event event{
        .site = set.origins[first.best.input].site, .classIndex = first.classIndex, .best = objects.front()};
    for (size_t from = 0, at = 0; at < objects.size(); ++at) {
        const Object& object = set.objects[objects[at]];
        event.start = std::fmin(event.start, object.start);
        event.end = std::fmax(event.end, object.end);
        if (object.confidence > set.objects[event.best].confidence) event.best = objects[at];
        if (at + 1 < objects.size() && set.objects[objects[at + 1]].best.input == object.best.input) continue;
        event.largestCount =
            std::max(event.largestCount, mostAtOnce(set, objects.subspan(from, at + 1 - from)));
        ++event.files;
        from = at + 1;
    }
    return event;
}

/// Makes an event of each class among the last objects of `allEventObjects`, from `first` on.
void closeVisit(ObjectSet& set, size_t first) {
    const int32_t number = set.events.empty() ? 1 : set.events.back().number + 1;
    const auto classOf = [&](ObjectIndex index) { return set.objects[index].classIndex; };
    std::span<ObjectIndex> rest = std::span(set.allEventObjects).subspan(first);
    if (!std::ranges::is_sorted(rest, {}, classOf)) std::ranges::stable_sort(rest, {}, classOf);
    while (!rest.empty()) {
        const auto count =
            size_t(std::ranges::upper_bound(rest, classOf(rest[0]), {}, classOf) - rest.begin());
        Event& event = set.events.emplace_back(eventOf(set, rest.first(count)));
        event.number = number;
        event.objects = {uint32_t(set.allEventObjects.size() - rest.size()), uint32_t(count)};
        rest = rest.subspan(count);
    }
}

}  // namespace

void findOrigins(ObjectSet& set) {
    std::map<std::string_view, int32_t> sites;
    std::vector<const int32_t*> siteOfInput;
    for (std::string_view last; const auto& input : set.inputs) {
        const std::string_view folder = folderAbove(input->name);
        const bool isSame = !siteOfInput.empty() && folder == last;
        siteOfInput.push_back(isSame ? siteOfInput.back() : &sites[siteOf(folder)]);
        last = folder;
    }
    for (auto& [name, index] : sites) {
        index = int32_t(set.sites.size());
        set.sites.push_back({std::string(name)});
    }
    for (size_t index = 0; index < set.inputs.size(); ++index) {
        const std::optional<int64_t> time = set.inputs[index]->captureTime;
        set.origins.push_back({*siteOfInput[index], time ? double(*time) : NAN});
    }
    placeVideos(set);
    setClocks(set);
    for (size_t index = 0; index < set.inputs.size(); ++index) {
        const auto [siteIndex, start] = set.origins[index];
        Site& site = set.sites[siteIndex];
        ++site.files;
        if (!hasDate(start)) continue;
        site.first = std::fmin(site.first, start);
        site.last = std::fmax(site.last, start + set.inputs[index]->pictures.back().seconds);
    }
}

void findEvents(ObjectSet& set) {
    // The counted objects of each input, as a chain.
    std::vector<ObjectIndex> firstOfInput(set.inputs.size(), -1), next(set.objects.size(), -1);
    for (auto index = ObjectIndex(set.objects.size()) - 1; index >= 0; --index)
        if (const Object& object = set.objects[index]; object.isCounted())
            next[index] = std::exchange(firstOfInput[object.best.input], index);

    size_t visit = 0;
    int32_t site = -1;
    double end = NAN;
    for (const int32_t input : inOrderOfTime(set)) {
        if (firstOfInput[input] < 0) continue;
        const ObjectSet::Origin origin = set.origins[input];
        if (origin.site != site || !hasDate(end) || !(origin.start - end <= set.setup.eventGapSeconds)) {
            closeVisit(set, std::exchange(visit, set.allEventObjects.size()));
            end = NAN;
        }
        site = origin.site;
        end = std::fmax(end, origin.start + set.inputs[input]->duration());
        for (ObjectIndex index = firstOfInput[input]; index >= 0; index = next[index])
            set.allEventObjects.push_back(index);
    }
    closeVisit(set, visit);
}

Unit usualUnit(const ObjectSet& set) {
    constexpr double secondsInBurst = 60;
    if (!set.places.empty() || set.outputs.empty() || set.outputs[set.output].tracked > 0)
        return Unit::Objects;
    // A trap takes bursts, with long pauses between them.
    size_t inBursts = 0, pauses = 0;
    ObjectSet::Origin last{.site = -1};
    for (const int32_t input : inOrderOfTime(set)) {
        const ObjectSet::Origin origin = set.origins[input];
        if (origin.site == last.site && hasDate(last.start)) {
            inBursts += origin.start - last.start <= secondsInBurst;
            pauses += origin.start - last.start > set.setup.eventGapSeconds;
        }
        last = origin;
    }
    return pauses > 0 && 3 * inBursts >= set.inputs.size() ? Unit::Events : Unit::Objects;
}

}  // namespace framemill::results::objects
