#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "engine/media/bands.h"
#include "engine/media/image_header.h"
#include "engine/media/input_warning.h"
#include "engine/media/stretch.h"

namespace framemill::media {

/// How a TIFF is best decoded: as a grid of blocks, which are tiles or bands of rows.
struct RasterLayout {
    ImageHeader header;
    /// Blocks at the right and bottom edges may be smaller.
    Size blockSize;
    /// The most blocks to decode at once. With 1, they are also far quicker from the top down.
    int decoders = 1;

    /// In columns and rows.
    Size grid() const {
        return {(header.size.width - 1) / blockSize.width + 1,
                (header.size.height - 1) / blockSize.height + 1};
    }
    /// Blocks are numbered row by row.
    Rect regionOf(int64_t block) const {
        const int columns = grid().width;
        return Rect::covering(blockSize)
            .translated({int(block % columns) * blockSize.width, int(block / columns) * blockSize.height})
            .intersected(Rect::covering(header.size));
    }
};

struct RasterBlock {
    /// 8-bit BGR.
    cv::Mat pixels;
    /// 0 where the file has no data. Empty if it has some everywhere.
    cv::Mat valid;
};

/// The first picture of a TIFF, with its bands chosen and brought into 8 bits. Coordinates are as stored.
class Raster {
public:
    virtual ~Raster() = default;

    /// Thread-safe. Throws InputError.
    virtual RasterBlock read(int64_t block) const = 0;

    RasterLayout layout;
    /// Nothing if the values are shown as they are.
    std::optional<Stretch> stretch;
    std::vector<InputWarning> warnings;
};

/// Both throw InputError. The first reads only the header.
RasterLayout probeRaster(const std::filesystem::path& file);
std::unique_ptr<Raster> openRaster(const std::filesystem::path& file, const Bands& bands = {});

}  // namespace framemill::media
