#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "engine/vision/geometry.h"

namespace framemill::media {

/// What a video's header says.
struct VideoInfo {
    /// After the display rotation, as the reader will give it.
    Size size;
    /// How many times wider than high a pixel of that is shown.
    double pixelAspect = 1;
    /// The mean rate; always above 0.
    double fps = 0;
    /// False for a raw stream that nothing gives a rate. Then `fps` and the frames' times are a stand-in,
    /// which serves to find a picture, and must reach no result.
    bool isRateKnown = true;
    /// In seconds; 0 if unknown.
    double duration = 0;
    /// For progress only: headers lie. VideoIndex counts the frames.
    int64_t frameCountHint = 0;
    std::string codec;
    /// Of a kind that no GPU is given.
    bool isCpuOnly = false;
};

/// Throws InputError (Unreadable, EmptyFile, NotAVideo, UnsupportedCodec or TooLarge).
VideoInfo probeVideo(const std::filesystem::path& path);

/// "gate_12.5fps", "fps30", or "cam_FR20_2024-05-01_08-00-00" as OTCamera has it. 0 if the name has none.
double rateInName(const std::filesystem::path& path);

}  // namespace framemill::media
