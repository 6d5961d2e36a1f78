#pragma once
// What the files that a job makes are called. OutputFolder has those of which there is one.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/media/image_encoder.h"

namespace framemill::results {

/// Whether the rows are results.jsonl or results.csv.
enum class AggregationFormat { Jsonl, Csv };

/// The folder below a job's output that holds its saved images and videos.
constexpr const char* savedImagesFolder = "image-outputs";
/// The one where exports go unless the user names another place.
constexpr const char* exportsFolder = "exports";

/// A file's name of about `maxBytes` at most, in UTF-8, and free of what exFAT and Windows forbid.
std::string portableName(std::string_view name, size_t maxBytes);

/// How the paths of an output's images and video begin, relative to the job's output. Valid on exFAT, and
/// different for inputs whose names differ only in case or in characters that it replaces.
std::string savedOutputStem(const std::string& input, const std::string& output);
/// The path of the `index`th image of an output.
std::string savedImagePath(const std::string& input, std::optional<int64_t> frame, const std::string& output,
                           int index, media::ImageFormat format);

}  // namespace framemill::results
