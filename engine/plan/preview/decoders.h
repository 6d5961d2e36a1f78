#pragma once

// Reading users' files in other processes, so that a program that stays open outlives a decoder that crashes,
// and can leave one that hangs. All of this is thread-safe, and throws InputError and Stopped.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <stop_token>

#include "engine/media/image_decoder.h"
#include "engine/plan/input_survey.h"
#include "engine/vision/pixels.h"

namespace framemill::plan {

/// An image, or a video's frame by its `frame_number`. The pixels stay in the other process, and only what is
/// read comes over. Reading throws InputError once the file has changed.
media::DecodedImage decodeApart(const std::filesystem::path& file, int64_t frame, const media::Bands& bands,
                                const std::stop_token& stop = {});

/// As probeInput().
void probeInputApart(SurveyedInput& input, const std::filesystem::path& file, bool countsFrames,
                     const std::stop_token& stop);

/// For `framemill`'s main(), as runEngineProcess() is.
std::optional<int> runDecoderProcess(std::span<char* const> arguments);

}  // namespace framemill::plan
