#include "engine/results/objects/review.h"

#include <algorithm>
#include <array>

#include "engine/base/text.h"

namespace framemill::results::objects {
namespace {

Correction correctionAt(const ObjectSet& set, PictureRef picture, const Box& box) {
    const Input& input = *set.inputs[picture.input];
    return {.input = input.name,
            .contents = input.contents,
            .size = input.size(),
            .output = set.setup.output,
            .path = {{input.pictures[picture.picture].frame, box}}};
}

void setClass(const ObjectSet& set, Correction& correction, const std::string& className) {
    const auto known = std::ranges::find(set.classes, className, &Sightings::Class::name);
    correction.className = className;
    correction.classId = known == set.classes.end() ? -1 : known->id;
}

/// Null if it has none, or only its track's.
const Correction* boxCorrectionOf(const ObjectSet& set, const Sighting& sighting) {
    const Correction* correction =
        sighting.correction ? &set.corrections->byId().at(sighting.correction) : nullptr;
    return correction && correction->subject == Correction::Subject::Box ? correction : nullptr;
}

/// Adds a correction that says what holds of the sighting now, in place of any earlier one, for changing.
Correction& restate(const ObjectSet& set, SightingRef ref, Change& change) {
    const Sighting& sighting = set.sighting(ref);
    if (const Correction* earlier = boxCorrectionOf(set, sighting)) {
        change.withdrawn.push_back(earlier->id);
        return change.added.emplace_back(*earlier);
    }
    Correction& correction =
        change.added.emplace_back(correctionAt(set, {ref.input, sighting.picture}, sighting.box()));
    correction.foundClass = set.classes[sighting.foundClass].name;
    setClass(set, correction, set.classes[sighting.classIndex].name);
    return correction;
}

/// Keeps the keyframes between which the others lie closely enough to be recognised.
std::vector<Keyframe> thinned(const std::vector<Keyframe>& path) {
    constexpr double leastOverlap = 0.9;
    constexpr size_t longestStep = 64;
    std::vector<Keyframe> kept{path.front()};
    for (size_t from = 0, to = 2; to < path.size(); ++to) {
        const Correction step{.path = {path[from], path[to]}};
        const auto isMet = [&](const Keyframe& keyframe) {
            return intersectionOverUnion(step.boxAt(keyframe.frame), keyframe.box) >= leastOverlap;
        };
        if (to - from <= longestStep && std::ranges::all_of(std::span(path).subspan(from, to - from), isMet))
            continue;
        from = to - 1;
        kept.push_back(path[from]);
    }
    if (path.size() > 1) kept.push_back(path.back());
    return kept;
}

/// One for each stretch in which a file shows it without a gap: what covers it meanwhile is something else.
void addTrackCorrections(const ObjectSet& set, const Object& object, Change& change) {
    const size_t first = change.added.size();
    std::array<int32_t, 3> expected{-1, -1, -1};
    for (const SightingRef ref : set.sightingsOf(object)) {
        const Sighting& sighting = set.sighting(ref);
        if (boxCorrectionOf(set, sighting)) continue;
        if (expected == std::array{ref.input, sighting.picture, sighting.foundClass}) {
            change.added.back().path.push_back({set.pictureOf(ref).frame, sighting.box()});
        } else {
            restate(set, ref, change).subject = Correction::Subject::Track;
        }
        expected = {ref.input, sighting.picture + 1, sighting.foundClass};
    }
    for (Correction& correction : std::span(change.added).subspan(first))
        correction.path = thinned(correction.path);
}

/// The class of a sighting that makes the object what it counts as, which may be a merged one.
std::string ownClassOf(const ObjectSet& set, const Object& object) {
    for (const SightingRef ref : set.sightingsOf(object)) {
        const std::string& name = set.classes[set.sighting(ref).classIndex].name;
        const auto merged = set.setup.mergedClasses.find(name);
        if ((merged == set.setup.mergedClasses.end() ? name : merged->second) ==
            set.classNames[object.classIndex])
            return name;
    }
    return set.classNames[object.classIndex];
}

void withdrawAll(const ObjectSet& set, const Object& object, Change& change) {
    for (const SightingRef ref : set.sightingsOf(object))
        if (const int32_t id = set.sighting(ref).correction) change.withdrawn.push_back(id);
}

void requireBoxIn(const Input& input, const Box& box) {
    const Box whole = Box::around(Rect::covering(input.size()));
    if (!(box.width() > 0 && box.height() > 0) || !std::isfinite(box.area()) ||
        (whole.area() > 0 && box.shareWithin(whole) == 0))
        throw Refusal("A box needs its left, top, right and bottom in the pixels of " + input.name + ".");
}

}  // namespace

Change judge(const ObjectSet& set, std::span<const ObjectIndex> objects, Verdict verdict,
             const std::string& className) {
    Change change;
    for (const ObjectIndex index : objects) {
        const Object& object = set.objects[index];
        const size_t first = change.added.size();
        withdrawAll(set, object, change);
        for (const SightingRef ref : set.sightingsOf(object)) {
            // Otherwise the picture's mark would make it wrong.
            if (const int64_t check = set.pictureOf(ref).check; check != 0 && verdict == Verdict::Unchecked)
                change.withdrawn.push_back(check);
            if (object.kind == Object::Kind::Still || boxCorrectionOf(set, set.sighting(ref)))
                restate(set, ref, change);
        }
        if (object.kind != Object::Kind::Still) addTrackCorrections(set, object, change);
        const std::string name = className.empty() ? ownClassOf(set, object) : className;
        for (Correction& correction : std::span(change.added).subspan(first)) {
            // A box that was deleted from a track stays deleted.
            if (correction.verdict != Verdict::Wrong || object.verdict == Verdict::Wrong)
                correction.verdict = verdict;
            setClass(set, correction, name);
        }
    }
    if (verdict == Verdict::Unchecked) change.added.clear();
    std::ranges::sort(change.withdrawn);
    change.withdrawn.erase(std::unique(change.withdrawn.begin(), change.withdrawn.end()),
                           change.withdrawn.end());
    return change;
}

Change addBox(const ObjectSet& set, PictureRef picture, const Box& box, const std::string& className) {
    requireBoxIn(*set.inputs[picture.input], box);
    if (trimmed(className).empty()) throw Refusal("A new box needs a class.");
    if (set.outputs.empty() || set.outputs[set.output].isClassification)
        throw Refusal("The job's rows hold no boxes, so none can be added.");
    Correction correction = correctionAt(set, picture, box);
    setClass(set, correction, className);
    correction.isSeparate = std::ranges::any_of(sightingsIn(set, picture), [&](SightingRef ref) {
        return intersectionOverUnion(set.sighting(ref).box(), box) > 0.4;
    });
    return {.added = {std::move(correction)}};
}

Change moveBox(const ObjectSet& set, SightingRef sighting, const Box& box) {
    requireBoxIn(set.inputOf(sighting), box);
    Change change;
    Correction& correction = restate(set, sighting, change);
    correction.verdict = Verdict::Right;
    correction.movedTo = box;
    return change;
}

Change deleteBox(const ObjectSet& set, SightingRef sighting) {
    Change change;
    restate(set, sighting, change).verdict = Verdict::Wrong;
    return change;
}

Change markChecked(const ObjectSet& set, PictureRef picture, bool isChecked) {
    const int64_t earlier = set.inputs[picture.input]->pictures[picture.picture].check;
    Change change;
    if (isChecked == (earlier != 0)) return change;
    if (!isChecked) return {.withdrawn = {earlier}};
    for (const SightingRef ref : sightingsIn(set, picture))
        if (set.sighting(ref).verdict == Verdict::Unchecked) restate(set, ref, change);
    change.added.emplace_back(correctionAt(set, picture, {})).subject = Correction::Subject::Picture;
    return change;
}

PictureRef findPicture(const ObjectSet& set, const std::string& input, std::optional<int64_t> frame) {
    const std::optional<int32_t> index = set.findInput(input);
    if (!index)
        throw Refusal("No row is about '" + input +
                      "'. Name a file as the exports do, without the input folder.");
    const Input& found = *set.inputs[*index];
    if (found.isVideo && !frame) throw Refusal(input + " is a video. Say which frame with --frame.");
    const auto picture = std::ranges::find(found.pictures, frame.value_or(0), &Picture::frame);
    if (picture == found.pictures.end())
        throw Refusal(input + " has no row for the frame " + std::to_string(frame.value_or(0)) + ".");
    return {*index, int32_t(picture - found.pictures.begin())};
}

std::vector<SightingRef> sightingsIn(const ObjectSet& set, PictureRef picture) {
    std::vector<SightingRef> found;
    for (SightingRef ref{picture.input, 0}; ref.index < std::ssize(set.inputOf(ref).sightings); ++ref.index)
        if (set.sighting(ref).picture == picture.picture && set.sighting(ref).output == set.output)
            found.push_back(ref);
    return found;
}

}  // namespace framemill::results::objects
