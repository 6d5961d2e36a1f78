#pragma once

#include <optional>

#include "engine/gdal/dataset.h"
#include "engine/media/bands.h"

namespace framemill::gdal {

struct BandChoice {
    /// One, or red, green and blue.
    media::Bands shown;
    /// Another band that is tagged as alpha, rightly or not.
    std::optional<int> alpha;
    /// The file has more than three bands to choose from, and does not say which are the colours.
    bool isGuess = false;
};

/// `wanted`, unless it is empty. Throws InputError if `file` lacks one of them.
BandChoice chooseBands(GDALDataset& dataset, const media::Bands& wanted, const std::filesystem::path& file);

}  // namespace framemill::gdal
