#include "ui/review/review_list.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace framemill::ui {
namespace {

/// More than anybody needs for a narrow interval.
constexpr size_t largestSample = 1000;

std::vector<std::string> commonestClasses(const objects::ObjectSet& set) {
    std::vector<int64_t> counts(set.classes.size());
    for (const objects::Object& object : set.objects) ++counts[set.sighting(object.best).classIndex];
    std::vector<size_t> order(counts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t index) { return counts[index]; });
    std::vector<std::string> names;
    for (const size_t index : order)
        if (counts[index] > 0) names.push_back(set.classes[index].name);
    return names;
}

ReviewList emptyList(const SharedObjects& set, const objects::Filter& filter) {
    return {.set = set, .trust = objects::trustOf(*set, filter), .classes = commonestClasses(*set)};
}

ReviewItem itemOfObject(const objects::ObjectSet& set, objects::ObjectIndex index, int32_t event = -1) {
    const objects::SightingRef best = set.objects[index].best;
    return {index, {best.input, set.sighting(best).picture}, event};
}

void addObjectItems(ReviewList& list, const std::vector<objects::ObjectIndex>& indexes) {
    list.items.reserve(indexes.size());
    for (const objects::ObjectIndex index : indexes) list.items.push_back(itemOfObject(*list.set, index));
}

void addPictureItems(ReviewList& list, const std::vector<objects::PictureRef>& pictures) {
    list.items.reserve(pictures.size());
    for (const objects::PictureRef picture : pictures) list.items.push_back({.picture = picture});
}

/// The events whose most confident objects are among these, in their order.
void addEventItems(ReviewList& list, const std::vector<objects::ObjectIndex>& indexes) {
    const objects::ObjectSet& set = *list.set;
    std::vector<const objects::Event*> byBest(set.objects.size());
    for (const objects::Event& event : set.events) byBest[event.best] = &event;
    std::vector<std::vector<uint64_t>> keys;
    for (const objects::ObjectIndex index : indexes) {
        if (!byBest[index]) continue;
        list.items.push_back(itemOfObject(set, index, int32_t(keys.size())));
        std::vector<uint64_t>& members = keys.emplace_back();
        for (const objects::ObjectIndex member : set.objectsOf(*byBest[index]))
            members.push_back(set.objects[member].key);
    }
    list.eventKeys = std::make_shared<const std::vector<std::vector<uint64_t>>>(std::move(keys));
}

}  // namespace

std::vector<uint64_t> ReviewList::keysOf(const ReviewItem& item) const {
    if (item.event >= 0) return (*eventKeys)[item.event];
    return {set->objects[item.object].key};
}

ReviewList listQueue(const SharedObjects& shared, objects::Filter filter, ReviewQueue queue) {
    using Status = objects::Filter::Status;
    using objects::Showing;
    const objects::ObjectSet& set = *shared;
    ReviewList list = emptyList(shared, filter);
    const auto leastSure = [&](Status status) {
        filter.status = status;
        std::vector<objects::ObjectIndex> indexes = objects::selectObjects(set, filter);
        objects::sortLeastSureFirst(set, indexes);
        return indexes;
    };
    const auto pictures = [&](Status status, Showing showing) {
        filter.status = status;
        return objects::selectPictures(set, filter, showing);
    };
    switch (queue) {
    case ReviewQueue::Unchecked: addObjectItems(list, leastSure(Status::Unchecked)); break;
    case ReviewQueue::RandomObjects:
        addObjectItems(list, objects::sampleObjects(set, filter, largestSample));
        break;
    case ReviewQueue::All: addObjectItems(list, leastSure(Status::Counted)); break;
    case ReviewQueue::Right: addObjectItems(list, leastSure(Status::Right)); break;
    case ReviewQueue::Wrong: addObjectItems(list, leastSure(Status::Wrong)); break;
    case ReviewQueue::Events: addEventItems(list, leastSure(Status::Counted)); break;
    case ReviewQueue::RandomPictures:
        addPictureItems(list, objects::samplePictures(set, filter, largestSample));
        break;
    case ReviewQueue::UncheckedPictures:
        addPictureItems(list, pictures(Status::Unchecked, Showing::Anything));
        break;
    case ReviewQueue::EmptyPictures:
        addPictureItems(list, pictures(Status::Counted, Showing::Nothing));
        break;
    case ReviewQueue::UnsurePictures:
        addPictureItems(list, pictures(Status::Counted, Showing::Unsure));
        break;
    }
    return list;
}

ReviewList listChoice(const ObjectChoice& choice, const objects::Filter& filter) {
    ReviewList list = emptyList(choice.set, filter);
    std::vector<objects::ObjectIndex> indexes = choice.find();
    objects::sortLeastSureFirst(*choice.set, indexes);
    choice.isOfEvents ? addEventItems(list, indexes) : addObjectItems(list, indexes);
    return list;
}

ReviewList followList(const ReviewList& list, const SharedObjects& shared, const objects::Filter& filter) {
    const objects::ObjectSet &before = *list.set, &now = *shared;
    ReviewList followed = emptyList(shared, filter);
    followed.eventKeys = list.eventKeys;
    followed.items.reserve(list.items.size());
    std::unordered_map<uint64_t, objects::ObjectIndex> byKey;
    const auto findAgain = [&](objects::ObjectIndex index) {
        const uint64_t key = before.objects[index].key;
        // A verdict moves no object.
        if (index < std::ssize(now.objects) && now.objects[index].key == key) return index;
        if (byKey.empty())
            for (objects::ObjectIndex each = 0; const objects::Object& object : now.objects)
                byKey.emplace(object.key, each++);
        return byKey.contains(key) ? byKey.at(key) : -1;
    };
    for (const ReviewItem& item : list.items) {
        if (item.object >= 0) {
            if (const objects::ObjectIndex index = findAgain(item.object); index >= 0)
                followed.items.push_back(itemOfObject(now, index, item.event));
        } else if (const auto input = now.findInput(before.inputs[item.picture.input]->name);
                   input && item.picture.picture < std::ssize(now.inputs[*input]->pictures)) {
            followed.items.push_back({.picture = {*input, item.picture.picture}});
        }
    }
    return followed;
}

}  // namespace framemill::ui
