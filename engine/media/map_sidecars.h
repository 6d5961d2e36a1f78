#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace framemill::media {

/// The files beside a TIFF, JPEG or PNG that place it or describe its bands: a world file with its `.prj`,
/// and `<file>.aux.xml`.
std::vector<std::filesystem::path> mapSidecarsOf(const std::filesystem::path& image);

/// Whether some picture could have a sidecar of this name.
bool namesMapSidecar(std::string_view name);

/// A hash of what its sidecars say. It is 0 for an input without any, except a TIFF, whose pixels a later one
/// can change.
int64_t hashOfMapSidecars(const std::filesystem::path& input);

}  // namespace framemill::media
