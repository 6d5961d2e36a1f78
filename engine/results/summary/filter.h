#pragma once

// Choosing among objects and pictures. Each call is one pass over the set.

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/results/objects/review.h"

namespace framemill::results::objects {

/// By default, all that is counted.
struct Filter {
    enum class Status { Counted, Unchecked, Right, Wrong, Any };

    /// The input lies in or below it.
    std::string folder;
    /// A part of the input's path, in any case of its ASCII letters.
    std::string name;
    /// From the first up to the second, as Object::start. They leave out what has no time.
    std::optional<double> from;
    std::optional<double> until;
    /// Of ObjectSet::classNames; all if empty.
    std::set<std::string> classes;
    /// These only choose what to look at. For a threshold that events follow too, see Setup::minConfidence.
    double minConfidence = 0;
    double maxConfidence = 1;
    Status status = Status::Counted;
};

/// A Filter, made quick for one set. Both must outlive it.
class Sieve {
public:
    Sieve(const ObjectSet& set, const Filter& filter);

    bool keepsInput(int32_t input) const { return m_inputs[input] != 0; }
    bool keepsClass(int32_t classIndex) const { return m_classes[classIndex] != 0; }
    bool keepsTime(double time) const {
        return (!m_filter.from || time >= *m_filter.from) && (!m_filter.until || time < *m_filter.until);
    }
    /// In all but its time, which for a crossing is the crossing's.
    bool admits(const Object& object) const;
    bool keeps(const Object& object) const { return admits(object) && keepsTime(object.start); }
    bool keeps(PictureRef picture) const;

private:
    const ObjectSet& m_set;
    const Filter& m_filter;
    std::vector<char> m_inputs;
    std::vector<char> m_classes;
};

std::vector<ObjectIndex> selectObjects(const ObjectSet& set, const Filter& filter);
/// Indexes of ObjectSet::events, each chosen by its start and its most confident object.
std::vector<int32_t> selectEvents(const ObjectSet& set, const Filter& filter);

/// Unsure is a picture that shows nothing, is of a doubtful input, and has not been checked.
enum class Showing { Anything, Objects, Nothing, Unsure };
/// In order. A picture shows objects if the filter keeps one of them; the statuses Unchecked and Right also
/// ask whether the picture itself is marked as checked.
std::vector<PictureRef> selectPictures(const ObjectSet& set, const Filter& filter, Showing showing);

void sortLeastSureFirst(const ObjectSet& set, std::vector<ObjectIndex>& objects);
/// By keyText(). Throws Refusal.
ObjectIndex findObject(const ObjectSet& set, const std::string& key);
/// The event that has that object. Throws Refusal.
const Event& findEvent(const ObjectSet& set, const std::string& key);

/// "2024-05-01" or "2024-05-01 08:30", with or without seconds. A day alone gives its start, or its end if
/// `isEnd`. Throws Refusal.
double parseTime(const std::string& text, bool isEnd);

}  // namespace framemill::results::objects
