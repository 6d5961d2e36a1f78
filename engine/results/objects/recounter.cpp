#include <algorithm>
#include <tuple>

#include "engine/results/objects/building.h"

namespace framemill::results::objects {
namespace {

void addStillObjects(ObjectMaker& maker, int32_t index) {
    const Input& input = *maker.set().inputs[index];
    for (SightingRef ref{index, 0}; ref.index < std::ssize(input.sightings); ++ref.index) {
        const Sighting& sighting = input.sightings[ref.index];
        if (sighting.output == maker.set().output) maker.add({&ref, 1}, Object::Kind::Still);
    }
}

/// Of two corrected forms of one input.
bool givesSameObjects(const Input& first, const Input& second) {
    const auto correctable = [](const Sighting& one) {
        return std::tie(one.x1, one.y1, one.x2, one.y2, one.fill, one.picture, one.classIndex, one.mark,
                        one.verdict);
    };
    return &first == &second ||
           std::ranges::equal(first.sightings, second.sightings, {}, correctable, correctable);
}

template <class T>
void appendStretch(std::vector<T>& list, const std::vector<T>& source, size_t begin, size_t end) {
    list.insert(list.end(), source.begin() + ptrdiff_t(begin), source.begin() + ptrdiff_t(end));
}

}  // namespace

Recounter::Start Recounter::endOf(const ObjectSet& set) {
    return {set.objects.size(), set.allSightings.size(), set.allPassages.size(), set.places.size()};
}

/// Only corrections may differ.
bool Recounter::canFollow(const ObjectSet& set, const Sightings& found) const {
    return m_base.results && m_found == found.inputs &&
           m_base.results->isComplete() == set.results->isComplete() &&
           std::ranges::equal(m_base.classes, set.classes, {}, &Sightings::Class::name,
                              &Sightings::Class::name) &&
           setupText(m_base.setup) == setupText(set.setup);
}

Recounter::Part Recounter::copyPart(size_t index, ObjectSet& set) const {
    const auto& [begin, end, caveat] = m_parts[index];
    const Start start = endOf(set);
    appendStretch(set.objects, m_base.objects, begin.objects, end.objects);
    appendStretch(set.allSightings, m_base.allSightings, begin.sightings, end.sightings);
    appendStretch(set.allPassages, m_base.allPassages, begin.passages, end.passages);
    appendStretch(set.places, m_base.places, begin.places, end.places);
    for (Object& object : std::span(set.objects).subspan(start.objects)) {
        object.sightings.first += uint32_t(start.sightings - begin.sightings);
        if (object.kind == Object::Kind::Track)
            object.passages.first += uint32_t(start.passages - begin.passages);
        if (object.place >= 0) object.place += int32_t(start.places) - int32_t(begin.places);
    }
    return {start, endOf(set), caveat};
}

void Recounter::addObjects(ObjectSet& set, const Sightings& found, const std::stop_token& stop) {
    if (m_isFirst) m_crossings.load(*set.results);
    const bool follows = canFollow(set, found);
    if (follows) {
        set.origins = m_base.origins;
        set.sites = m_base.sites;
    } else {
        findOrigins(set);
        findFlights(set);
    }
    const auto recordings =
        follows
            ? m_recordings
            : std::make_shared<const std::map<int32_t, Recording>>(findRecordings(set, found, m_cuts, stop));
    ObjectMaker maker(set);
    std::vector<Part> parts;
    parts.reserve(set.inputs.size() + 1);
    size_t madeSightings = 0;
    const auto addPart = [&](bool isSame, const auto& make) {
        if (isSame) return parts.push_back(copyPart(parts.size(), set));
        const Start begin = endOf(set);
        const std::optional<Caveat::Kind> caveat = make();
        parts.push_back({begin, endOf(set), caveat});
        madeSightings += set.allSightings.size() - begin.sightings;
    };
    bool isGroundSame = follows;
    for (int32_t index = 0; index < std::ssize(set.inputs); ++index) {
        if (stop.stop_requested()) throw Stopped();
        const Input& input = *set.inputs[index];
        const auto isUnchanged = [&](int32_t file) {
            return follows && givesSameObjects(*set.inputs[file], *m_base.inputs[file]);
        };
        if (input.isVideo) {
            const auto recording = recordings->find(index);
            const bool isFirst = recording != recordings->end();
            addPart(isFirst && std::ranges::all_of(recording->second, isUnchanged, &Segment::input), [&] {
                return isFirst ? addVideoObjects(maker, recording->second, m_crossings, stop) : std::nullopt;
            });
            continue;
        }
        const bool isSame = isUnchanged(index);
        isGroundSame &= isSame || !input.ground.isKnown();
        addPart(isSame, [&] {
            if (!input.ground.isKnown()) addStillObjects(maker, index);
            return std::nullopt;
        });
    }
    addPart(isGroundSame, [&] {
        addGroundObjects(maker, stop);
        addMapObjects(maker, stop);
        return std::nullopt;
    });
    for (const Part& part : parts)
        if (part.caveat) addCaveat(set, *part.caveat, 1);

    // A new base is a copy of everything, which pays only once much has been made anew.
    if (follows && 8 * madeSightings < set.allSightings.size()) return;
    if (!follows) m_crossings.keepUsed(*set.results);
    // Most readers are asked only once, and whoever opens a job is waiting.
    if (std::exchange(m_isFirst, false)) return;
    m_base = set;
    m_found = found.inputs;
    m_recordings = recordings;
    m_parts = std::move(parts);
}

}  // namespace framemill::results::objects
