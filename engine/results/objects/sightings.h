#pragma once

// All that the rows and their files' headers say of objects, packed so that neither is read twice.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/media/capture_info.h"
#include "engine/results/corrections/corrections.h"
#include "engine/results/objects/ground.h"
#include "engine/results/result_set.h"

namespace framemill::results::objects {

/// One prediction of one row.
struct Sighting {
    /// In the input's pixels; all 0 for a classifier's answer, and where the place is unknown.
    float x1 = 0, y1 = 0, x2 = 0, y2 = 0;
    /// The model's.
    float confidence = 0;
    /// The share of its box that its outline covers.
    float fill = 1;
    /// These index Input::pictures and Sightings::classes. A box that only the user saw has no `foundClass`.
    int32_t picture = 0;
    int32_t classIndex = 0;
    int32_t foundClass = -1;
    /// Its tracker id, or -1.
    int32_t track = -1;
    /// The Correction::id that speaks of it, or 0.
    int32_t correction = 0;
    /// A hash of what was found, which no correction changes.
    uint32_t mark = 0;
    /// Indexes Sightings::outputs.
    uint16_t output = 0;
    Verdict verdict = Verdict::Unchecked;

    Box box() const { return {x1, y1, x2, y2}; }
    void setBox(const Box& box);
    bool isAdded() const { return foundClass < 0; }
};

uint32_t markOf(const Box& box, std::string_view className);

/// An image, or a frame that has a row.
struct Picture {
    int64_t frame = 0;
    /// Since the video's first frame.
    double seconds = 0;
    /// For ResultSet::line().
    RowPlace row;
    /// The Correction::id that marks it as checked, or 0.
    int64_t check = 0;
};

struct Input {
    /// As ResultRow::input.
    std::string name;
    bool isVideo = false;
    /// Its file was gone or had changed, and the job has no record of its time and its ground.
    bool isUnreadable = false;
    /// Some of it could not be seen properly, so that what shows nothing need not be empty: see Doubt.
    bool isDoubtful = false;
    /// Doubt::Kind::Crowded, which alone does not make it doubtful.
    bool isCrowded = false;
    /// Its Fingerprint::contents; 0 if unknown.
    int64_t contents = 0;
    /// By the camera's clock, in seconds since 1970.
    std::optional<int64_t> captureTime;
    media::TimeBasis timeBasis = media::TimeBasis::Camera;
    /// The seconds that a video's header claims; 0 if unknown.
    double statedLength = 0;
    Ground ground;
    /// By frame.
    std::vector<Picture> pictures;
    /// By picture; then those that corrections add.
    std::vector<Sighting> sightings;

    /// 0 x 0 if unknown.
    Size size() const { return ground.size; }
    void setTime(const std::optional<media::CaptureTime>& time);
    /// In seconds. The last frame lasts as long as the one before.
    double duration() const;
    /// It is crowded, and is no still that the user has checked.
    bool lacksObjects() const { return isCrowded && (isVideo || pictures.front().check == 0); }
};

struct Sightings {
    struct Output {
        std::string name;
        bool isClassification = false;
        /// How many sightings have a tracker id, and how many there are.
        int64_t tracked = 0;
        int64_t all = 0;
    };
    struct Class {
        std::string name;
        /// The model's number for it, or -1.
        int64_t id = -1;
    };

    /// In byte order of their names.
    std::vector<std::shared_ptr<const Input>> inputs;
    std::vector<Output> outputs;
    std::vector<Class> classes;
    /// Lines that are not rows, as in a file that was edited.
    int64_t unreadableLines = 0;
};

/// Adds the rows that lie at `fromOffset` or later, uncorrected. `progress` hears of the share that is read.
/// Throws StorageError and Stopped.
void addSightings(Sightings& sightings, const ResultSet& results, int64_t fromOffset,
                  const std::function<void(double)>& progress, const std::stop_token& stop);

/// The cache in the output folder, and the offset up to which it has the rows. Empty, and 0, unless it is of
/// the rows that `results` has or extends.
std::pair<Sightings, int64_t> loadSightings(const ResultSet& results);
/// False if it could not be written, as in a folder that is read-only.
bool saveSightings(const Sightings& sightings, const ResultSet& results);

}  // namespace framemill::results::objects
