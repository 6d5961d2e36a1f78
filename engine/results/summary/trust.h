#pragma once

// How far a count of objects can be trusted. docs/reference/reviewing.md has the method.
//
// Objects and pictures each have one fixed random order. The sample is as much of its beginning as the user
// has checked, so checking others, such as the least sure, improves the count and biases nothing.

#include <array>
#include <optional>
#include <vector>

#include "engine/results/summary/filter.h"

namespace framemill::results::objects {

/// With its 95% interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    /// The three times `factor`, as users are told them: the interval is rounded outwards.
    std::array<int64_t, 3> whole(double factor = 1) const;
};

struct Trust {
    /// What the model found; how many of those have a verdict; and how many of them are the random sample.
    int64_t found = 0;
    int64_t checked = 0;
    int64_t sampled = 0;
    int64_t pictures = 0;
    int64_t checkedPictures = 0;
    int64_t sampledPictures = 0;
    /// The share of what the model found that belongs in the count. Nothing without a sample of objects.
    std::optional<Estimate> shareRight;
    /// The true number of objects. It needs a sample of pictures too, since only those show what was missed.
    std::optional<Estimate> count;
    /// `count` has an object once for each picture that shows it: see Object::mayRepeat.
    bool countsRepeats = false;
};

// Of the filter, these heed the folder, the name, the times and the classes.

Trust trustOf(const ObjectSet& set, const Filter& filter = {});
/// The next to check, in order.
std::vector<ObjectIndex> sampleObjects(const ObjectSet& set, const Filter& filter, size_t most);
std::vector<PictureRef> samplePictures(const ObjectSet& set, const Filter& filter, size_t most);

}  // namespace framemill::results::objects
