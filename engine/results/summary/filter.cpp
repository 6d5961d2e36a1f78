#include "engine/results/summary/filter.h"

#include <algorithm>
#include <charconv>

#include "engine/base/text.h"

namespace framemill::results::objects {

Sieve::Sieve(const ObjectSet& set, const Filter& filter)
    : m_set(set), m_filter(filter), m_inputs(set.inputs.size(), 1) {
    for (const std::string& name : set.classNames)
        m_classes.push_back(char(filter.classes.empty() || filter.classes.contains(name)));
    if (filter.folder.empty() && filter.name.empty()) return;
    const std::string part = toLowerAscii(filter.name);
    for (size_t index = 0; index < m_inputs.size(); ++index) {
        const std::string& name = set.inputs[index]->name;
        m_inputs[index] = char(liesIn(name, filter.folder) &&
                               (part.empty() || toLowerAscii(name).find(part) != std::string::npos));
    }
}

bool Sieve::admits(const Object& object) const {
    if (!keepsInput(object.best.input) || !keepsClass(object.classIndex) ||
        object.confidence < float(m_filter.minConfidence) ||
        (m_filter.maxConfidence < 1 && object.confidence > float(m_filter.maxConfidence)))
        return false;
    switch (m_filter.status) {
    case Filter::Status::Counted: return object.isCounted();
    case Filter::Status::Unchecked: return object.isCounted() && object.verdict == Verdict::Unchecked;
    case Filter::Status::Right: return object.isCounted() && object.verdict == Verdict::Right;
    case Filter::Status::Wrong: return object.verdict == Verdict::Wrong;
    case Filter::Status::Any: break;
    }
    return true;
}

bool Sieve::keeps(PictureRef picture) const {
    return keepsInput(picture.input) &&
           keepsTime(m_set.origins[picture.input].start +
                     m_set.inputs[picture.input]->pictures[picture.picture].seconds);
}

std::vector<ObjectIndex> selectObjects(const ObjectSet& set, const Filter& filter) {
    const Sieve sieve(set, filter);
    std::vector<ObjectIndex> kept;
    for (ObjectIndex index = 0; index < std::ssize(set.objects); ++index)
        if (sieve.keeps(set.objects[index])) kept.push_back(index);
    return kept;
}

std::vector<int32_t> selectEvents(const ObjectSet& set, const Filter& filter) {
    const Sieve sieve(set, filter);
    std::vector<int32_t> kept;
    for (int32_t index = 0; index < std::ssize(set.events); ++index)
        if (const Event& event = set.events[index];
            sieve.admits(set.objects[event.best]) && sieve.keepsTime(event.start))
            kept.push_back(index);
    return kept;
}

std::vector<PictureRef> selectPictures(const ObjectSet& set, const Filter& filter, Showing showing) {
    const bool asksForCheck =
        filter.status == Filter::Status::Unchecked || filter.status == Filter::Status::Right;
    Filter ofObjects = filter;
    if (asksForCheck) ofObjects.status = Filter::Status::Counted;
    const Sieve sieve(set, ofObjects);
    std::vector<size_t> firstPictures{0};
    for (const auto& input : set.inputs)
        firstPictures.push_back(firstPictures.back() + input->pictures.size());
    std::vector<bool> showsObjects(firstPictures.back());
    for (const Object& object : set.objects)
        if (sieve.admits(object))
            for (const SightingRef ref : set.sightingsOf(object))
                showsObjects[firstPictures[ref.input] + set.sighting(ref).picture] = true;

    std::vector<PictureRef> kept;
    for (PictureRef ref; ref.input < std::ssize(set.inputs); ++ref.input)
        for (ref.picture = 0; ref.picture < std::ssize(set.inputs[ref.input]->pictures); ++ref.picture) {
            const bool isChecked = set.inputs[ref.input]->pictures[ref.picture].check != 0;
            if (asksForCheck && isChecked != (filter.status == Filter::Status::Right)) continue;
            const Input& input = *set.inputs[ref.input];
            Showing shown =
                (input.isDoubtful || input.isCrowded) && !isChecked ? Showing::Unsure : Showing::Nothing;
            if (showsObjects[firstPictures[ref.input] + ref.picture]) shown = Showing::Objects;
            if (sieve.keeps(ref) && (showing == Showing::Anything || showing == shown)) kept.push_back(ref);
        }
    return kept;
}

void sortLeastSureFirst(const ObjectSet& set, std::vector<ObjectIndex>& objects) {
    // Confidences to a step that nobody can tell apart, so that counting them sorts them.
    constexpr int steps = 1 << 16;
    std::vector<uint16_t> ranks;
    ranks.reserve(objects.size());
    std::vector<size_t> starts(steps + 1);
    for (const ObjectIndex index : objects) {
        ranks.push_back(
            uint16_t(std::clamp(truncateToInt(set.objects[index].confidence * steps), 0, steps - 1)));
        ++starts[ranks.back() + 1];
    }
    for (int step = 1; step <= steps; ++step) starts[step] += starts[step - 1];
    std::vector<ObjectIndex> sorted(objects.size());
    for (size_t at = 0; at < objects.size(); ++at) sorted[starts[ranks[at]]++] = objects[at];
    objects = std::move(sorted);
}

ObjectIndex findObject(const ObjectSet& set, const std::string& key) {
    uint64_t number = 0;
    if (!key.empty()) std::from_chars(key.data() + 1, key.data() + key.size(), number, 16);
    const auto found =
        std::ranges::find(set.objects, number, [](const Object& object) { return object.key >> 16; });
    if (found == set.objects.end() || keyText(found->key) != key)
        throw Refusal("No object has the id '" + key +
                      "'. `framemill review OUT` and the export 'objects' list them.");
    return ObjectIndex(found - set.objects.begin());
}

const Event& findEvent(const ObjectSet& set, const std::string& key) {
    const ObjectIndex object = findObject(set, key);
    for (const Event& event : set.events)
        if (std::ranges::count(set.objectsOf(event), object) > 0) return event;
    throw Refusal("The object '" + key + "' is not counted, so it is in no event.");
}

double parseTime(const std::string& text, bool isEnd) {
    if (text.size() == std::string_view("2024-05-01").size())
        if (const auto day = media::findDateAndTime(text + " 00:00:00"))
            return double(day->seconds + (isEnd ? 86400 : 0));
    if (const auto time = media::findDateAndTime(text + ":00")) return double(time->seconds);
    throw Refusal("'" + text + "' is not a time, such as 2024-05-01 or \"2024-05-01 08:30\".");
}

}  // namespace framemill::results::objects
