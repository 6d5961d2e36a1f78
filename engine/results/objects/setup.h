#pragma once

// What the user sets for counting: the output folder's counting.json. docs/reference/objects.md describes the
// file.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::results {
class ResultSet;
}

namespace framemill::results::objects {

/// Points that are drawn on a video.
struct Shape {
    std::vector<PointF> points;
    /// Of the picture that they were drawn on, and from which they are stretched; 0 x 0 for plain pixels.
    Size size;
    /// The folder, or the one video, that it is for; all if empty.
    std::string folder;

    bool isFor(std::string_view input) const;
    std::vector<PointF> on(Size picture) const;
    bool operator==(const Shape&) const = default;
};

/// For a line from left to right, upwards is in.
struct Line {
    std::string name;
    Shape shape;
    std::string inName = "in";
    std::string outName = "out";

    bool operator==(const Line&) const = default;
};

struct Zone {
    std::string name;
    Shape shape;

    bool operator==(const Zone&) const = default;
};

/// Four points on the road, A to D, in order around them.
struct Calibration {
    Shape shape;
    /// AB and BC of a rectangle; or AB, BC, CD, DA and the diagonal AC.
    std::vector<double> metres;

    /// The points on the ground, in metres. Throws Refusal if there can be no such four.
    std::vector<PointF> onGround() const;
};

/// An output of this name is there for counting afterwards. It repeats the objects of the other outputs, so
/// exports of rows leave it out unless it is asked for.
constexpr std::string_view allTracksOutput = "all_tracks";

/// What a summary counts.
enum class Unit {
    Objects,
    /// Each class of each event once.
    Events,
    /// The sum of the events' largest counts.
    Individuals,
};

struct Setup {
    /// The Workflow's output to count; if empty, the tracker's, or `predictions`.
    std::string output;
    /// Objects below it do not count, unless the user has confirmed them.
    double minConfidence = 0;
    /// If not given, the Workflow's own hold.
    std::optional<std::vector<Line>> lines;
    std::optional<std::vector<Zone>> zones;
    /// Where several are for a video, the last holds.
    std::vector<Calibration> calibrations;
    /// The area of interest, as longitudes (x) and latitudes (y); everywhere if empty.
    std::vector<PointF> area;
    double eventGapSeconds = 30 * 60;
    /// By a folder or file, or "" for all, what parseClockSetting() reads. The nearest one above a file
    /// holds.
    std::map<std::string, std::string> clocks;
    /// By a class, the name that it counts under.
    std::map<std::string, std::string> mergedClasses;
    /// If not given, events for what looks like a camera trap's files, and else objects.
    std::optional<Unit> unit;
};

std::filesystem::path setupFile(const std::filesystem::path& outputFolder);
/// Throws Refusal for what cannot be counted with.
void checkSetup(const Setup& setup);
/// The defaults if there is no file. Throws Refusal.
Setup readSetup(const std::filesystem::path& outputFolder);
/// Throws as checkSetup() does, and StorageError.
void writeSetup(const std::filesystem::path& outputFolder, const Setup& setup);
/// As the file has it.
std::string setupText(const Setup& setup);

/// Fills in the lines and zones that are not given with the Workflow's, or with none.
Setup withWorkflowShapes(Setup setup, const ResultSet& results);
/// Writes a change of what that gave. Lines or zones that were left alone go on following the Workflow.
void writeChangedSetup(const ResultSet& results, Setup changed);

/// "objects", "events" and "individuals".
const std::vector<std::pair<std::string, Unit>>& unitNames();
/// Throws Refusal.
Unit unitNamed(const std::string& name);
/// Whether `input` is `folder` or lies below it. Everything lies in "" and ".".
bool liesIn(std::string_view input, std::string_view folder);

}  // namespace framemill::results::objects
