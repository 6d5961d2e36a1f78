#pragma once

// What there is to review. Making and following a list are not for the window's thread.

#include "engine/results/summary/trust.h"
#include "ui/objects/object_feed.h"

namespace framemill::ui {

/// Objects are least sure first, but for the random sample.
enum class ReviewQueue {
    Unchecked,
    RandomObjects,
    All,
    Right,
    Wrong,
    Events,
    RandomPictures,
    UncheckedPictures,
    EmptyPictures,
    UnsurePictures,
};

/// An object, an event, or a whole picture.
struct ReviewItem {
    /// For an event, its most confident; -1 for a picture.
    objects::ObjectIndex object = -1;
    /// The one to show it by.
    objects::PictureRef picture;
    /// Indexes ReviewList::eventKeys, or is -1.
    int32_t event = -1;
};

struct ReviewList {
    SharedObjects set;
    std::vector<ReviewItem> items;
    /// The Object::keys of each event when the list was made: one that is wrong is no event any more.
    std::shared_ptr<const std::vector<std::vector<uint64_t>>> eventKeys;
    objects::Trust trust;
    /// Those that the sightings have, before merging, the commonest first.
    std::vector<std::string> classes;

    /// Of all objects that a verdict on the item covers.
    std::vector<uint64_t> keysOf(const ReviewItem& item) const;
};

ReviewList listQueue(const SharedObjects& set, objects::Filter filter, ReviewQueue queue);
ReviewList listChoice(const ObjectChoice& choice, const objects::Filter& filter);
/// The same items in a newer set, so that none moves when it gets a verdict. Those that are gone are left
/// out.
ReviewList followList(const ReviewList& list, const SharedObjects& set, const objects::Filter& filter);

}  // namespace framemill::ui
