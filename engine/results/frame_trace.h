#pragma once

// Follows pictures and detections through a Workflow, to find in which picture each position is measured.

#include <string>
#include <string_view>
#include <vector>

#include "engine/workflow/workflow.h"

namespace framemill::results {

/// The steps that moved or cut a picture's pixels since the input, in order. They belong to the Workflow.
using PictureHistory = std::vector<const Workflow::Step*>;

struct CoordinateFrame {
    /// The picture whose pixels the positions count.
    PictureHistory view;
    /// The picture whose Provenance the detections carry, and so whose size and offsets reach the rows.
    PictureHistory recorded;
    bool hasMasks = false;
    /// One set of detections holds some of this frame, and some of another.
    bool isMixed = false;
    /// If not empty, why nothing leads back to the input: the end of a sentence, and perhaps a remedy.
    std::string obstacle;

    bool operator==(const CoordinateFrame&) const = default;
};

/// Several where branches meet; none for a value that holds no such thing.
using CoordinateFrames = std::vector<CoordinateFrame>;

struct ColumnFrames {
    CoordinateFrames images;
    CoordinateFrames detections;
};

/// By column.
std::vector<ColumnFrames> traceFrames(const Workflow& workflow);

/// A crop or a slicer.
bool isCut(const Workflow::Step& step);
bool isResize(const Workflow::Step& step);
/// Whether it does the same to all pictures of one size.
bool isFixed(const Workflow::Step& step);
PictureHistory cutsOf(PictureHistory view);
/// The value of a field that is known before the job starts, or else its default.
Value settingOf(const Workflow::Step& step, std::string_view field);
/// As CoordinateFrame::obstacle.
std::string changedAfterCut(const Workflow::Step& change, const Workflow::Step& cut);

}  // namespace framemill::results
