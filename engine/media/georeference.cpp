#include "engine/media/georeference.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/media/image_header.h"
#include "engine/media/media_file.h"
#include "engine/media/tiff_tags.h"
#include "engine/media/upright.h"

namespace framemill::media {
namespace {

// The numbers are those of the OGC GeoTIFF standard.
enum GeoTag { PixelScale = 33550, TiePoints = 33922, Transformation = 34264, KeyDirectory = 34735 };
enum Key { ModelType = 1024, RasterType = 1025, GeographicSystem = 2048, ProjectedSystem = 3072 };
constexpr int geographicModel = 2, pixelIsPoint = 2, userDefined = 32767;

/// After a header of four numbers, each key has four: its id, where its value is, a count, and the value.
int valueOf(std::span<const double> keys, Key key) {
    for (size_t i = 4; i + 3 < keys.size(); i += 4)
        if (truncateToInt(keys[i]) == key && keys[i + 1] == 0) return truncateToInt(keys[i + 3]);
    return 0;
}

std::optional<std::array<double, 6>> affineOf(const TiffTags& tags) {
    const std::vector<double> matrix = tags.numbers(Transformation);
    if (matrix.size() == 16) return {{matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]}};
    const std::vector<double> scale = tags.numbers(PixelScale), tie = tags.numbers(TiePoints);
    if (scale.size() < 2 || tie.size() < 6) return std::nullopt;
    return {{tie[3] - tie[0] * scale[0], scale[0], 0, tie[4] + tie[1] * scale[1], 0, -scale[1]}};
}

}  // namespace

PointF Georeference::toMap(PointF point) const {
    if (orientation.mirrorX) point.x = size.width - point.x;
    if (orientation.mirrorY) point.y = size.height - point.y;
    if (orientation.transpose) std::swap(point.x, point.y);
    return {affine[0] + affine[1] * point.x + affine[2] * point.y,
            affine[3] + affine[4] * point.x + affine[5] * point.y};
}

std::optional<Georeference> readGeoreference(const std::filesystem::path& path) {
    const MediaFile file(path);
    if (containerOf(file) != ImageContainer::Tiff) return std::nullopt;
    const TiffTags tags(file, 0);
    std::optional<std::array<double, 6>> affine = affineOf(tags);
    if (!affine || !std::ranges::all_of(*affine, [](double value) { return std::isfinite(value); }))
        return std::nullopt;
    const std::vector<double> keys = tags.numbers(KeyDirectory);
    if (valueOf(keys, RasterType) == pixelIsPoint) {
        // Then the tags speak of the first pixel's centre.
        (*affine)[0] -= ((*affine)[1] + (*affine)[2]) / 2;
        (*affine)[3] -= ((*affine)[4] + (*affine)[5]) / 2;
    }
    const int code =
        valueOf(keys, valueOf(keys, ModelType) == geographicModel ? GeographicSystem : ProjectedSystem);
    const ImageHeader header = readImageHeader(file, ImageContainer::Tiff);
    return Georeference{code == userDefined ? 0 : code, upright(header.size, header.orientation),
                        header.orientation, *affine};
}

}  // namespace framemill::media
