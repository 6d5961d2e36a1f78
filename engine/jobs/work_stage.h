#pragma once

#include <array>
#include <string_view>

namespace framemill::jobs {

/// What takes the workers' time beside the Workflow's steps: waiting for the decoders, making rows and saving
/// pictures, and waiting for the video's encoders.
enum class WorkStage { Decoding, Writing, Encoding };

/// As they stand among the times of the steps, none of whose names has a space.
constexpr std::array<std::string_view, 3> workStageNames{"decoding inputs", "writing outputs",
                                                         "encoding video"};

}  // namespace framemill::jobs
