#include <algorithm>

#include "engine/base/ids.h"
#include "engine/results/objects/building.h"
#include "engine/results/objects/workflow_shapes.h"

namespace framemill::results::objects {
namespace {

void obey(const Correction& correction, Sighting& sighting, std::vector<Sightings::Class>& classes) {
    auto known = std::ranges::find(classes, correction.className, &Sightings::Class::name);
    if (known == classes.end()) known = classes.insert(known, {correction.className, correction.classId});
    sighting.classIndex = int32_t(known - classes.begin());
    sighting.verdict = correction.verdict;
    sighting.correction = int32_t(correction.id);
    if (!correction.movedTo) return;
    sighting.setBox(*correction.movedTo);
    sighting.fill = 1;
}

/// `own` indexes the picture's sightings of the set's output.
void correctPicture(ObjectSet& set, const InputCorrections& corrections, Input& input, int32_t picture,
                    const std::vector<size_t>& own) {
    std::vector<InputCorrections::Candidate> candidates;
    candidates.reserve(own.size());
    for (const size_t index : own)
        candidates.push_back(
            {input.sightings[index].box(), set.classes[input.sightings[index].foundClass].name});
    const auto ruling = corrections.rule(input.pictures[picture].frame, set.setup.output, candidates);
    if (ruling.check) input.pictures[picture].check = ruling.check->id;
    for (size_t at = 0; at < own.size(); ++at) {
        if (ruling.matches[at])
            obey(*ruling.matches[at], input.sightings[own[at]], set.classes);
        else if (ruling.check)
            input.sightings[own[at]].verdict = Verdict::Wrong;
    }
    for (const Correction* correction : ruling.missing) {
        Sighting added{.confidence = 1, .picture = picture, .output = uint16_t(set.output)};
        added.setBox(correction->path.front().box);
        added.mark = markOf(added.box(), correction->foundClass);
        obey(*correction, added, set.classes);
        input.sightings.push_back(added);
    }
}

}  // namespace

void correctInputs(ObjectSet& set) {
    for (std::shared_ptr<const Input>& found : set.inputs) {
        if (!set.corrections->mentions(found->name)) continue;
        const InputCorrections corrections = set.corrections->of(found->name, found->contents);
        Input input = *found;
        std::vector<size_t> own;
        size_t next = 0;
        for (int32_t picture = 0; picture < std::ssize(input.pictures); ++picture) {
            for (own.clear(); next < found->sightings.size() && input.sightings[next].picture == picture;
                 ++next)
                if (input.sightings[next].output == set.output) own.push_back(next);
            if (corrections.anyNear(input.pictures[picture].frame))
                correctPicture(set, corrections, input, picture, own);
        }
        found = std::make_shared<Input>(std::move(input));
    }
}

ObjectMaker::ObjectMaker(ObjectSet& set) : m_set(set), m_hasSettledClasses(settlesClasses(*set.results)) {
    const auto mergedName = [&](const Sightings::Class& known) {
        const auto merged = set.setup.mergedClasses.find(known.name);
        return merged == set.setup.mergedClasses.end() ? known.name : merged->second;
    };
    std::vector<std::string>& names = set.classNames;
    std::ranges::transform(set.classes, std::back_inserter(names), mergedName);
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    for (const Sightings::Class& known : set.classes)
        m_mergedClasses.push_back(
            int32_t(std::ranges::lower_bound(names, mergedName(known)) - names.begin()));

    size_t sightings = 0, inImages = 0;
    for (const auto& input : set.inputs) {
        sightings += input->sightings.size();
        if (!input->isVideo) inImages += input->sightings.size();
    }
    set.allSightings.reserve(sightings);
    set.objects.reserve(inImages);
}

/// A track's is that of its last sighting, to which our tracker has given the class that leads. With other
/// trackers the class flickers, and the sum of confidences decides.
int32_t ObjectMaker::leadingClass(std::span<const SightingRef> sightings, bool asFound) const {
    const auto classIn = [&](const Sighting& sighting) {
        return asFound ? sighting.foundClass : sighting.classIndex;
    };
    if (sightings.size() == 1) return classIn(m_set.sighting(sightings.front()));
    // The user's word goes before the model's.
    std::map<int32_t, std::pair<int64_t, double>> votes;
    for (const SightingRef ref : sightings) {
        const Sighting& sighting = m_set.sighting(ref);
        if (classIn(sighting) < 0) continue;
        auto& [confirmations, confidence] = votes[classIn(sighting)];
        confirmations += !asFound && sighting.verdict == Verdict::Right;
        confidence += sighting.confidence;
    }
    if (votes.empty()) return -1;
    const auto leader = std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; });
    const Sighting& last = m_set.sighting(sightings.back());
    const bool isSettled = m_hasSettledClasses && last.track >= 0 && leader->second.first == 0;
    return isSettled ? settledClass(sightings, asFound) : leader->first;
}

/// The tracker has settled on a class in each file, which speaks for all the sightings there.
int32_t ObjectMaker::settledClass(std::span<const SightingRef> sightings, bool asFound) const {
    std::map<int32_t, double> votes;
    double confidence = 0;
    for (size_t at = 0; at < sightings.size(); ++at) {
        const Sighting& sighting = m_set.sighting(sightings[at]);
        confidence += sighting.confidence;
        if (at + 1 == sightings.size() || sightings[at + 1].input != sightings[at].input)
            votes[asFound ? sighting.foundClass : sighting.classIndex] += std::exchange(confidence, 0);
    }
    return std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; })->first;
}

/// One box that is deleted from a track, or one frame that is checked, says nothing of the whole.
Verdict ObjectMaker::verdictOf(std::span<const SightingRef> sightings) const {
    size_t right = 0, wrong = 0;
    for (const SightingRef ref : sightings) {
        right += m_set.sighting(ref).verdict == Verdict::Right;
        wrong += m_set.sighting(ref).verdict == Verdict::Wrong;
    }
    if (2 * wrong > sightings.size()) return Verdict::Wrong;
    return right > 0 && 2 * (right + wrong) >= sightings.size() ? Verdict::Right : Verdict::Unchecked;
}

Object& ObjectMaker::add(std::span<const SightingRef> sightings, Object::Kind kind,
                         const std::optional<Place>& place) {
    const SightingRef first = sightings.front();
    if (m_inputHash.first != first.input)
        m_inputHash = {first.input, Seed().with(m_set.inputOf(first).name).bits()};
    const int32_t foundClass = leadingClass(sightings, true);
    Object object{.key = Seed()
                             .with(m_inputHash.second)
                             .with(uint64_t(m_set.pictureOf(first).frame) << 32 | m_set.sighting(first).mark)
                             .bits(),
                  .best = first,
                  .sightings = {uint32_t(m_set.allSightings.size()), uint32_t(sightings.size())},
                  .classIndex = m_mergedClasses[leadingClass(sightings, false)],
                  .foundClass = foundClass < 0 ? -1 : m_mergedClasses[foundClass],
                  .kind = kind,
                  .verdict = verdictOf(sightings)};
    double confidences = 0;
    for (const SightingRef ref : sightings) {
        const double time = m_set.origins[ref.input].start + m_set.pictureOf(ref).seconds;
        object.start = std::fmin(object.start, time);
        object.end = std::fmax(object.end, time);
        confidences += m_set.sighting(ref).confidence;
        if (m_set.sighting(ref).confidence > m_set.sighting(object.best).confidence) object.best = ref;
        m_set.allSightings.push_back(ref);
    }
    object.confidence = float(confidences / double(sightings.size()));
    object.isFaint = object.verdict != Verdict::Right && object.confidence < float(m_set.setup.minConfidence);
    // A classifier's answers count pictures.
    const ObjectSet::Origin& origin = m_set.origins[object.best.input];
    object.mayRepeat =
        !place && (origin.isOfFlight || origin.isCopy) && !m_set.outputs[m_set.output].isClassification;
    if (place) {
        object.place = int32_t(m_set.places.size());
        m_set.places.push_back(*place);
    }
    object.isOutside =
        !m_set.setup.area.empty() &&
        !(place && isInPolygon({place->position.longitude, place->position.latitude}, m_set.setup.area));
    return m_set.objects.emplace_back(object);
}

}  // namespace framemill::results::objects
