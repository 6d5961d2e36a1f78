// Sites, the times of their files, and the events that those make.

#include <algorithm>
#include <tuple>

#include "engine/base/text.h"
#include "engine/results/camera_times.h"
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

std::optional<media::CaptureTime> ownTimeOf(const Input& input) {
    return input.captureTime
               ? std::optional(media::CaptureTime{.seconds = *input.captureTime, .basis = input.timeBasis})
               : std::nullopt;
}

CameraTimes timesOf(const ObjectSet& set) {
    CameraTimes times(set.setup.clocks, set.results->input());
    std::vector<CameraTimes::Video> videos;
    for (const auto& input : set.inputs) {
        times.meet(input->name, input->isVideo ? std::nullopt : input->captureTime);
        if (!input->isVideo) continue;
        VideoSurvey survey{input->pictures.front().seconds, input->pictures.front().seconds};
        for (const Picture& picture : input->pictures) survey.add(picture.frame, picture.seconds);
        videos.push_back({input->name, survey, ownTimeOf(*input)});
    }
    times.placeVideos(std::move(videos));
    return times;
}

double startOf(const Input& input, const CameraTimes& times) {
    if (input.isVideo) return double(times.videos().at(input.name).start) / CameraTimes::second;
    const std::optional<media::CaptureTime> time = times.timeOfPhoto(input.name, ownTimeOf(input));
    return time ? double(time->seconds) : NAN;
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

/// The most of these objects, which are of one recording, that one picture shows.
int32_t mostAtOnce(const ObjectSet& set, std::span<const ObjectIndex> objects) {
    if (set.objects[objects.front()].kind != Object::Kind::Track) return int32_t(objects.size());
    std::map<std::pair<int32_t, int32_t>, int32_t> counts;
    int32_t most = 0;
    for (const ObjectIndex index : objects)
        for (const SightingRef ref : set.sightingsOf(set.objects[index]))
            most = std::max(most, ++counts[{ref.input, set.sighting(ref).picture}]);
    return most;
}

int32_t recordingOf(const ObjectSet& set, const Object& object) {
    return set.origins[object.best.input].recording;
}

/// These objects are of one recording.
int32_t filesShowing(const ObjectSet& set, std::span<const ObjectIndex> objects) {
    if (set.objects[objects.front()].kind == Object::Kind::Still) return 1;
    std::set<int32_t> files;
    for (int32_t last = -1; const ObjectIndex index : objects)
        for (const SightingRef ref : set.sightingsOf(set.objects[index]))
            if (std::exchange(last, ref.input) != ref.input) files.insert(ref.input);
    return int32_t(files.size());
}

/// `objects` are of one class, and those of a recording are together.
Event eventOf(const ObjectSet& set, std::span<const ObjectIndex> objects) {
    const Object& first = set.objects[objects.front()];
    Event event{
        .site = set.origins[first.best.input].site, .classIndex = first.classIndex, .best = objects.front()};
    for (size_t from = 0, at = 0; at < objects.size(); ++at) {
        const Object& object = set.objects[objects[at]];
        event.start = std::fmin(event.start, object.start);
        event.end = std::fmax(event.end, object.end);
        if (object.confidence > set.objects[event.best].confidence) event.best = objects[at];
        if (at + 1 < objects.size() &&
            recordingOf(set, set.objects[objects[at + 1]]) == recordingOf(set, object))
            continue;
        const std::span<const ObjectIndex> together = objects.subspan(from, at + 1 - from);
        event.largestCount = std::max(event.largestCount, mostAtOnce(set, together));
        event.files += filesShowing(set, together);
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

void markCopies(ObjectSet& set) {
    std::vector<std::tuple<int64_t, size_t, size_t>> files;
    for (size_t index = 0; index < set.inputs.size(); ++index)
        if (const Input& input = *set.inputs[index];
            input.contents != 0 && input.contents != media::Fingerprint::ofNoFile().contents)
            files.emplace_back(input.contents, input.name.size(), index);
    std::ranges::sort(files);
    for (size_t at = 1; at < files.size(); ++at)
        set.origins[std::get<2>(files[at])].isCopy = std::get<0>(files[at]) == std::get<0>(files[at - 1]);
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
    const CameraTimes times = timesOf(set);
    for (size_t index = 0; index < set.inputs.size(); ++index) {
        const double start = startOf(*set.inputs[index], times);
        set.origins.push_back({*siteOfInput[index], start, int32_t(index)});
        Site& site = set.sites[*siteOfInput[index]];
        ++site.files;
        if (!hasDate(start)) continue;
        site.first = std::fmin(site.first, start);
        site.last = std::fmax(site.last, start + set.inputs[index]->pictures.back().seconds);
    }
    markCopies(set);
}

void findEvents(ObjectSet& set) {
    // The counted objects of each recording, as a chain.
    std::vector<ObjectIndex> firstOfInput(set.inputs.size(), -1), next(set.objects.size(), -1);
    for (auto index = ObjectIndex(set.objects.size()) - 1; index >= 0; --index)
        if (const Object& object = set.objects[index]; object.isCounted())
            next[index] = std::exchange(firstOfInput[recordingOf(set, object)], index);
    std::vector<double> lengths(set.inputs.size());
    for (size_t input = 0; input < lengths.size(); ++input) {
        double& length = lengths[set.origins[input].recording];
        length = std::max(length, set.origins[input].offset + set.inputs[input]->duration());
    }

    set.allEventObjects.reserve(set.objects.size());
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
        end = std::fmax(end, origin.start + lengths[input]);
        for (ObjectIndex index = firstOfInput[input]; index >= 0; index = next[index])
            set.allEventObjects.push_back(index);
    }
    closeVisit(set, visit);
}

void findFlights(ObjectSet& set) {
    // From the height that drones may fly at, a photo shows less than 300 m of ground. A camera that stands
    // still has a position that wanders, but not by 10 m within a burst.
    constexpr double longestPause = 60, longestStep = 300, leastTravel = 10;
    if (std::ranges::none_of(set.inputs, [](const auto& input) { return input->ground.camera.has_value(); }))
        return;
    std::vector<int32_t> photos = inOrderOfTime(set);
    std::erase_if(photos, [&](int32_t input) { return !set.inputs[input]->ground.camera; });
    const auto distance = [&](size_t from, size_t to) {
        const PointF way =
            metresBetween(*set.inputs[photos[from]]->ground.camera, *set.inputs[photos[to]]->ground.camera);
        return std::hypot(way.x, way.y);
    };
    const auto followsOn = [&](size_t at) {
        const ObjectSet::Origin &before = set.origins[photos[at - 1]], &now = set.origins[photos[at]];
        return now.site == before.site && !(now.start - before.start > longestPause) &&
               distance(at - 1, at) <= longestStep;
    };
    for (size_t first = 0, end = 1; first < photos.size(); first = end++) {
        bool hasMoved = false;
        for (; end < photos.size() && followsOn(end); ++end) hasMoved |= distance(first, end) >= leastTravel;
        for (size_t at = first; at < end; ++at) set.origins[photos[at]].isOfFlight = hasMoved;
    }
}

Unit usualUnit(const ObjectSet& set) {
    constexpr double secondsInBurst = 60;
    if (!set.places.empty() || set.outputs.empty() || set.outputs[set.output].tracked > 0)
        return Unit::Objects;
    const auto ofFlights = size_t(std::ranges::count(set.origins, true, &ObjectSet::Origin::isOfFlight));
    if (2 * ofFlights > set.origins.size()) return Unit::Objects;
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
