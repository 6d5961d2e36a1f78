#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/media/capture_info.h"
#include "engine/media/georeference.h"
#include "engine/results/export/camera_clocks.h"
#include "engine/results/export/export_run.h"

namespace framemill::results {

/// Says when and where the picture of a row was taken. What it cannot find out, it notes.
class Locator {
public:
    /// `run` must outlive it.
    explicit Locator(ExportRun& run) : m_run(run) {}

    /// What follows is about this row.
    void turnTo(const ResultRow& row);

    /// Its time is as CameraClocks has it.
    const media::CaptureInfo& capture() const { return m_capture; }
    /// As a spreadsheet reads it: "2024-05-01 08:30:00". Empty if unknown.
    std::string timeText() const;

    /// Whether its pixels have places on the earth.
    bool isMap() const { return m_map != nullptr; }
    /// The longitude and latitude of a point of `output`. Only for a map.
    std::optional<PointF> place(PointF point, const ResultOutput& output) const;

private:
    void readMap(const std::string& input);
    void setTime(const ResultRow& row, bool isReadable);

    ExportRun& m_run;
    std::optional<std::string> m_input;
    double m_timestamp = 0;
    media::CaptureInfo m_capture;
    /// Made on first use, since that reads files.
    std::optional<CameraClocks> m_clocks;
    /// In microseconds, as CameraClocks has it.
    int64_t m_start = 0;
    std::unique_ptr<media::Georeference> m_map;
};

/// Seconds since 1970 as "2024-05-01 08:30:00".
std::string clockText(int64_t seconds);

}  // namespace framemill::results
