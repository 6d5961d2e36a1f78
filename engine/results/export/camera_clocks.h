#pragma once

#include "engine/results/camera_times.h"

namespace framemill::results {

class ExportRun;

/// The times of an export's files, by the clocks of its output folder.
class CameraClocks : public CameraTimes {
public:
    /// Reads the videos' headers, and the photos of a camera whose start is set. Throws Refusal and Stopped.
    explicit CameraClocks(ExportRun& run);

private:
    void meetInputs(ExportRun& run);
};

}  // namespace framemill::results
