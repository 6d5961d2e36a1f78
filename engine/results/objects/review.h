#pragma once

// What the user can do to objects and pictures. Each function gives a Change for storeChange(), after which
// the set is read again. They throw Refusal.

#include <span>
#include <string>

#include "engine/results/objects/objects.h"

namespace framemill::results::objects {

/// Indexes ObjectSet::inputs, and that input's pictures.
struct PictureRef {
    int32_t input = 0;
    int32_t picture = 0;

    bool operator==(const PictureRef&) const = default;
};

/// Covers all their sightings; for an event, give ObjectSet::objectsOf() it. With a `className`, they are
/// right as that class. `Unchecked` takes earlier verdicts back.
Change judge(const ObjectSet& set, std::span<const ObjectIndex> objects, Verdict verdict,
             const std::string& className = "");

/// Boxes are in the input's pixels.
Change addBox(const ObjectSet& set, PictureRef picture, const Box& box, const std::string& className);
Change moveBox(const ObjectSet& set, SightingRef sighting, const Box& box);
/// In this picture alone.
Change deleteBox(const ObjectSet& set, SightingRef sighting);
/// Says that the picture has no other objects, and that those without a verdict are right.
Change markChecked(const ObjectSet& set, PictureRef picture, bool isChecked = true);

/// `frame` is needed for a video.
PictureRef findPicture(const ObjectSet& set, const std::string& input, std::optional<int64_t> frame);
/// Of the set's output, wrong ones too.
std::vector<SightingRef> sightingsIn(const ObjectSet& set, PictureRef picture);

}  // namespace framemill::results::objects
