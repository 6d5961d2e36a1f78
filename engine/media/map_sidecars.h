#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace framemill::media {

/// The files beside a TIFF, JPEG or PNG that place it or describe its bands: a world file with its `.prj`,
/// and `<file>.aux.xml`. GDAL is shown no others.
std::vector<std::filesystem::path> mapSidecarsOf(const std::filesystem::path& image);

/// A hash of what they say. It is 0 for an input without any, except a TIFF, whose pixels a later one can
/// change.
int64_t hashOfMapSidecars(const std::filesystem::path& input);

}  // namespace framemill::media
