#pragma once

// Each real thing once: what a job's rows come to, with the user's corrections and setup. Start with an
// ObjectReader. summary/summary.h counts objects, and review.h corrects them. docs/reference/objects.md has
// the rules.

#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/results/objects/setup.h"
#include "engine/results/objects/sightings.h"
#include "engine/results/wording.h"

namespace framemill::results::objects {

/// Indexes ObjectSet::objects, and holds for that set alone. Object::key lasts.
using ObjectIndex = int32_t;

/// Indexes ObjectSet::inputs, and that input's sightings.
struct SightingRef {
    int32_t input = 0;
    int32_t index = 0;
};

/// A stretch of one of ObjectSet's lists.
struct Stretch {
    uint32_t first = 0;
    uint32_t count = 0;
};

// Times are seconds since 1970 by the camera's clock. Videos without a clock follow one another in their
// folder from 0, and an image without one has NaN.

/// A track crosses a line, or is in a zone.
struct Passage {
    enum class Kind : uint8_t { In, Out, Zone };

    Kind kind = Kind::In;
    /// Indexes the setup's lines, or its zones.
    int32_t shape = 0;
    /// Of the crossing, or of the first sighting in the zone.
    double time = 0;
    /// How long it was in the zone, in all.
    double seconds = 0;
    /// The file that `time` falls into.
    int32_t input = 0;
};

struct Object {
    enum class Kind : uint8_t {
        /// In one image, or in several photos or maps of one spot of ground.
        Still,
        Track,
        /// A video without tracker ids has only as many objects of a class as one of its frames shows.
        AtLeast,
    };

    /// The same for as long as its first sighting is.
    uint64_t key = 0;
    double start = NAN;
    double end = NAN;
    /// The sighting to show it by.
    SightingRef best;
    Stretch sightings;
    Stretch passages;
    /// These index ObjectSet::classNames: what it counts as, and what the model took it for, or -1 if the
    /// model missed it.
    int32_t classIndex = 0;
    int32_t foundClass = 0;
    /// Indexes ObjectSet::places; -1 if it has none.
    int32_t place = -1;
    /// The model's, averaged over its sightings; 1 if the model missed it.
    float confidence = 0;
    /// In km/h; NaN if unknown.
    float speed = NAN;
    Kind kind = Kind::Still;
    Verdict verdict = Verdict::Unchecked;
    /// There is an area of interest, and it is not known to lie there.
    bool isOutside = false;
    /// It is below the setup's confidence, and not confirmed.
    bool isFaint = false;
    /// Another picture may show it too, and it could not be told whether it does. Then it counts there again.
    bool mayRepeat = false;

    bool isCounted() const { return verdict != Verdict::Wrong && !isOutside && !isFaint; }
    bool isAdded() const { return foundClass < 0; }
};

/// One class in a camera's files that follow one another within the setup's gap.
struct Event {
    /// Shared by the classes of one visit, from 1.
    int32_t number = 0;
    int32_t site = 0;
    int32_t classIndex = 0;
    /// The most that one picture shows.
    int32_t largestCount = 0;
    int32_t files = 0;
    double start = NAN;
    double end = NAN;
    /// Its most confident object.
    ObjectIndex best = 0;
    Stretch objects;
};

/// A folder of inputs, without the folders that a camera makes on its card.
struct Site {
    /// "." for the top.
    std::string name;
    int64_t files = 0;
    /// Of its files, empty ones too; NaN without a clock.
    double first = NAN;
    double last = NAN;

    /// The calendar days from the first file to the last, with both; 0 without a clock.
    int64_t daysOfEffort() const;
};

/// Why the numbers may not be what the user takes them for.
struct Caveat {
    enum class Kind {
        EditedRows,
        JobIncomplete,
        /// Inputs and frames that have no rows.
        Failures,
        /// Input::isDoubtful.
        DoubtfulInputs,
        UnreadableLines,
        UnreadableInputs,
        /// Videos with detections and no tracker ids.
        UntrackedVideos,
        /// Videos in which no track has two sightings, so that none can cross a line.
        VideosWithoutPaths,
        /// Objects that an area of interest leaves out because they have no position.
        UnplacedObjects,
        /// Corrections of files that have changed, or have no rows.
        IdleCorrections,
        /// ObjectSet::linesBeyondRows and zonesBeyondRows.
        ShapesBeyondRows,
        /// Videos that no line or zone is for, in a job that has some.
        VideosWithoutShapes,
        /// Videos whose times are shown in this computer's zone, and those whose times may be UTC.
        TimesFromUtc,
        TimesWithoutZone,
        /// Clocks for a file or folder that has no rows.
        IdleClocks,
        /// Input::lacksObjects().
        CrowdedInputs,
        /// Copies, photos and maps with objects that may repeat.
        CopiedInputs,
        UnplacedPhotos,
        StackedMaps,
        /// Objects that several maps show.
        MergedOnMaps,
    };

    Kind kind;
    int64_t count = 0;
    /// The names of the first few inputs, for the kinds that give them: "a.jpg, b.jpg, …".
    std::string inputs = {};

    static Caveat ofIdleClocks(const std::vector<std::string>& scopes);

    /// In sentences.
    std::string text(const Wording& say = {}) const;
};

/// It never changes, so any thread may read it. Wrong objects are in it too: see Object::isCounted().
struct ObjectSet {
    /// Where and when an input belongs.
    struct Origin {
        int32_t site = 0;
        double start = NAN;
        /// If a camera has cut a recording into files: the first of those, and the seconds from its start to
        /// this one's. Otherwise the input itself, and 0.
        int32_t recording = 0;
        double offset = 0;
        /// A moving camera took it shortly before or after another photo, and near it.
        bool isOfFlight = false;
        /// Another input, with a shorter name or else an earlier one, has the same contents.
        bool isCopy = false;
    };

    std::shared_ptr<const ResultSet> results;
    std::shared_ptr<const Corrections> corrections;
    /// With its lines and zones filled in, and its `output` and `unit` chosen.
    Setup setup;
    /// What Sighting::output is for the setup's; sightings of other outputs belong to no object.
    int output = 0;
    std::vector<Sightings::Output> outputs;
    /// Of sightings: the model's, and then those that only corrections have.
    std::vector<Sightings::Class> classes;
    /// Of objects, after merging, in byte order.
    std::vector<std::string> classNames;
    /// Corrected, and in byte order of their names.
    std::vector<std::shared_ptr<const Input>> inputs;
    /// For each input.
    std::vector<Origin> origins;
    /// In byte order of their names.
    std::vector<Site> sites;
    std::vector<Object> objects;
    /// Of the objects that are counted, by site, time and class.
    std::vector<Event> events;
    std::vector<Caveat> caveats;
    /// Those of the setup that reach where the rows tell of no objects, as when a Workflow gives only what is
    /// in its zone. What they count is a lower bound, and a count of 0 says nothing.
    std::set<int32_t> linesBeyondRows;
    std::set<int32_t> zonesBeyondRows;

    std::vector<Place> places;
    std::vector<SightingRef> allSightings;
    std::vector<Passage> allPassages;
    std::vector<ObjectIndex> allEventObjects;

    const Input& inputOf(SightingRef ref) const { return *inputs[ref.input]; }
    const Sighting& sighting(SightingRef ref) const { return inputOf(ref).sightings[ref.index]; }
    const Picture& pictureOf(SightingRef ref) const { return inputOf(ref).pictures[sighting(ref).picture]; }
    /// Since the start of its recording.
    double secondsOf(SightingRef ref) const { return origins[ref.input].offset + pictureOf(ref).seconds; }
    /// A track's path, which may lead through several files, or a thing's photos.
    std::span<const SightingRef> sightingsOf(const Object& object) const {
        return std::span(allSightings).subspan(object.sightings.first, object.sightings.count);
    }
    /// In order of time.
    std::span<const Passage> passagesOf(const Object& object) const {
        return std::span(allPassages).subspan(object.passages.first, object.passages.count);
    }
    std::span<const ObjectIndex> objectsOf(const Event& event) const {
        return std::span(allEventObjects).subspan(event.objects.first, event.objects.count);
    }
    /// Null if it has none.
    const Place* placeOf(const Object& object) const {
        return object.place < 0 ? nullptr : &places[object.place];
    }

    /// The user's names for a passage's line or zone, and for its direction, which is empty for a zone.
    const std::string& nameOf(const Passage& passage) const;
    std::string directionOf(const Passage& passage) const;
    /// A track's turning movement: the first line that it crossed and the last, if those differ.
    std::optional<std::pair<Passage, Passage>> movementOf(const Object& object) const;
    /// Indexes `inputs`.
    std::optional<int32_t> findInput(std::string_view name) const;
};

/// Keeps what it has read of one job, so that reading again after a correction, a moved line or new rows is
/// quick. What it reads of the rows is also cached in the output folder. For one thread at a time.
class ObjectReader {
public:
    struct Options {
        /// In place of the output folder's, as while a line is being dragged.
        std::optional<Setup> setup;
        /// Hears of the share of the new rows that is read.
        std::function<void(double)> progress;
        std::stop_token stop;
    };

    ObjectReader();
    ~ObjectReader();

    /// With the corrections and the setup as they are on disk now. Throws Refusal, StorageError and Stopped.
    ObjectSet read(std::shared_ptr<const ResultSet> results, const Options& options);
    ObjectSet read(std::shared_ptr<const ResultSet> results) { return read(std::move(results), {}); }

private:
    struct Memory;
    std::unique_ptr<Memory> m_memory;
};

/// Whether a time is by a camera's clock, and so has a date.
inline bool hasDate(double time) {
    return time >= 365.0 * 86400;
}
/// "2024-05-01 08:30:00"; "0:15:00" without a date; empty for NaN.
std::string timeText(double time);
/// Object::key as users see it: "o3fa94c01b27e".
std::string keyText(uint64_t key);

}  // namespace framemill::results::objects
