#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/media/video_reader.h"
#include "engine/results/export/export_run.h"
#include "engine/vision/image.h"

namespace framemill::results {

/// Goes back to the files that rows speak of. Fastest with the rows in order. Throws InputError and Stopped.
class InputReader {
public:
    /// `run` must outlive it.
    explicit InputReader(ExportRun& run) : m_run(run) {}

    /// From the file's header; if the file is gone, what the row says, where that is of the whole picture.
    Size sizeOf(const ResultRow& row);
    Image pictureOf(const ResultRow& row);
    /// ExportRun::fit(), for a format that can do without the file. This opens it only if the rows
    /// need its size. If that fails, it is counted, and what needed it has no position.
    void fitIfPossible(ResultRow& row);

private:
    void turnTo(const std::string& input);
    std::shared_ptr<const Pixels> readFrame(int64_t frame);

    ExportRun& m_run;
    /// What follows is about this one.
    std::string m_input;
    std::optional<Size> m_size;
    bool m_isCounted = false;
    std::shared_ptr<const media::VideoIndex> m_index;
    std::optional<media::VideoReader> m_video;
    int64_t m_nextFrame = 0;
};

/// The bytes of a JPEG file. Throws InputError for a picture too large for one.
std::string toJpeg(const Image& image);

/// The part of the prediction's box that lies in a picture of `size`.
Box clippedBox(const Prediction& found, Size size);

}  // namespace framemill::results
