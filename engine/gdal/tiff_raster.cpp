#include <cfloat>
#include <cmath>
#include <functional>
#include <mutex>
#include <numeric>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "engine/gdal/band_choice.h"
#include "engine/gdal/module.h"
#include "engine/gdal/tiff_damage.h"
#include "engine/gdal/tiff_layout.h"
#include "engine/media/media_file.h"

namespace framemill::gdal {
namespace {

/// A block's values: bytes if the file has bytes, and otherwise floats.
struct Planes {
    std::vector<cv::Mat> shown;
    /// These are empty if the file has none. Its mask is 0 where there is no data.
    cv::Mat alpha;
    cv::Mat mask;
};

/// Both are masks as RasterBlock::valid is.
void narrow(cv::Mat& valid, const cv::Mat& other) {
    if (!other.empty()) valid = valid.empty() ? other : cv::Mat(valid & other);
}

std::vector<cv::Vec3b> paletteOf(GDALRasterBand& band) {
    std::vector<cv::Vec3b> palette;
    const GDALColorTable* table = band.GetColorTable();
    for (int i = 0; table && i < table->GetColorEntryCount(); ++i) {
        const GDALColorEntry& colour = *table->GetColorEntry(i);
        palette.emplace_back(uint8_t(colour.c3), uint8_t(colour.c2), uint8_t(colour.c1));
    }
    return palette;
}

class TiffRaster : public media::Raster {
public:
    TiffRaster(std::filesystem::path file, const media::Bands& wanted) : m_file(std::move(file)) {
        GDALDataset& dataset = *m_idle.emplace_back(openImage(m_file));
        layout = layoutOf(dataset, m_file);
        m_bands = chooseBands(dataset, wanted, m_file);
        if (m_bands.isGuess)
            warnings.push_back(
                {"bands_guessed",
                 fmt::format("{} does not say which of its {} bands are red, green and blue, so the first "
                             "three were taken. Choose them with --bands.",
                             m_file.string(), dataset.GetRasterCount())});
        if (hasMorePages(m_file, layout.header.size))
            warnings.push_back(
                {"more_pages", m_file.string() + " has several pages, and only the first was looked at. Save "
                                                 "each page as a file of its own."});
        GDALRasterBand& first = *dataset.GetRasterBand(m_bands.shown.front());
        m_type = first.GetRasterDataType();
        m_hasMask = first.GetMaskFlags() == GMF_PER_DATASET;
        int hasNodata = 0;
        if (const double nodata = first.GetNoDataValue(&hasNodata); hasNodata != 0 && !std::isnan(nodata))
            m_nodata = nodata;
        if (m_bands.shown.size() == 1) m_palette = paletteOf(first);
        if (const char* bits = first.GetMetadataItem("NBITS", "IMAGE_STRUCTURE"); bits && m_type == GDT_Byte)
            m_levels.high = std::exp2(CPLAtof(bits)) - 1;

        if (m_bands.alpha && !isAlphaAMask()) m_bands.alpha.reset();
        // A multispectral file is no photo: its reflectances may take more than 14 bits, and still be dark.
        const bool mayBePhoto = dataset.GetRasterCount() - (m_bands.alpha ? 1 : 0) <= 3;
        if (m_type != GDT_Byte && m_palette.empty()) chooseLevels(mayBePhoto);
    }

    media::RasterBlock read(int64_t number) const override {
        const Planes planes = readPlanes(number);
        media::RasterBlock block{coloursOf(planes.shown), unmaskedIn(planes)};
        // A byte that stands for nodata, often white, is also the colour of things in the picture.
        if (m_type != GDT_Byte) narrow(block.valid, valuesIn(planes));
        if (!block.valid.empty()) block.pixels.setTo(0, block.valid == 0);
        if (m_type == GDT_Byte) narrow(block.valid, valuesIn(planes));
        if (!block.valid.empty() && cv::countNonZero(block.valid) == int(block.valid.total()))
            block.valid.release();
        return block;
    }

private:
    Dataset takeDataset() const {
        if (const std::lock_guard lock(m_mutex); !m_idle.empty()) {
            Dataset dataset = std::move(m_idle.back());
            m_idle.pop_back();
            return dataset;
        }
        Dataset dataset = openImage(m_file);
        if (Size{dataset->GetRasterXSize(), dataset->GetRasterYSize()} != layout.header.size)
            throw media::undecodable(m_file, "it changed while it was read");
        return dataset;
    }

    Planes readPlanes(int64_t block) const {
        const Rect region = layout.regionOf(block);
        const auto [x, y, width, height] = region;
        media::Bands bands = m_bands.shown;
        if (m_bands.alpha) bands.push_back(*m_bands.alpha);
        const int count = int(bands.size());
        const bool hasBytes = m_type == GDT_Byte;
        cv::Mat values(count * height, width, hasBytes ? CV_8U : CV_32F);
        Planes planes;

        Dataset dataset = takeDataset();
        CPLErrorReset();
        if (dataset->RasterIO(GF_Read, x, y, width, height, values.data, width, height,
                              hasBytes ? GDT_Byte : GDT_Float32, count, bands.data(), 0, 0, 0,
                              nullptr) != CE_None)
            failToDecode(m_file);
        requireNoDamageWarning(m_file);
        for (int i = 0; i < count; ++i) planes.shown.push_back(values.rowRange(i * height, (i + 1) * height));
        requireRightChecksums(*dataset, m_file, region, bands, planes.shown);
        if (m_hasMask) readMask(*dataset->GetRasterBand(1)->GetMaskBand(), region, planes.mask);

        if (m_bands.alpha) {
            planes.alpha = planes.shown.back();
            planes.shown.pop_back();
        }
        const std::lock_guard lock(m_mutex);
        m_idle.push_back(std::move(dataset));
        return planes;
    }

    void readMask(GDALRasterBand& band, Rect region, cv::Mat& mask) const {
        const auto [x, y, width, height] = region;
        mask.create(height, width, CV_8U);
        if (band.RasterIO(GF_Read, x, y, width, height, mask.data, width, height, GDT_Byte, 0, 0, nullptr) !=
            CE_None)
            failToDecode(m_file);
        if (GDALDataset* own = band.GetDataset())
            requireRightChecksums(*own, m_file, region, {1}, {&mask, 1});
    }

    static cv::Mat unmaskedIn(const Planes& planes) {
        cv::Mat valid = planes.mask;
        if (!planes.alpha.empty()) narrow(valid, planes.alpha > 0);
        return valid;
    }

    /// Where all bands are finite, and one at least is not nodata.
    cv::Mat valuesIn(const Planes& planes) const {
        cv::Mat valid;
        if (m_nodata) {
            valid = cv::Mat::zeros(planes.shown.front().size(), CV_8U);
            for (const cv::Mat& plane : planes.shown) valid |= plane != *m_nodata;
        }
        if (GDALDataTypeIsFloating(m_type) == 0) return valid;
        for (const cv::Mat& plane : planes.shown) {
            cv::Mat finite;
            cv::inRange(plane, -FLT_MAX, FLT_MAX, finite);
            narrow(valid, finite);
        }
        return valid;
    }

    cv::Mat coloursOf(const std::vector<cv::Mat>& shown) const {
        cv::Mat colours(shown.front().size(), CV_8UC3);
        if (!m_palette.empty()) {
            const cv::Mat_<int> indices = shown.front();
            std::transform(
                indices[0], indices[0] + indices.total(), colours.ptr<cv::Vec3b>(),
                [&](int index) { return size_t(index) < m_palette.size() ? m_palette[index] : cv::Vec3b(); });
            return colours;
        }
        std::vector<cv::Mat> levels;
        for (auto plane = shown.rbegin(); plane != shown.rend(); ++plane)
            levels.push_back(m_levels.appliedTo(*plane));
        if (levels.size() == 1) levels = {levels[0], levels[0], levels[0]};
        cv::merge(levels, colours);
        return colours;
    }

    /// Visits about `count` blocks from all over the picture. While `visit` finds too few of use, others
    /// follow, up to 32 times as many.
    void sampleBlocks(int count, const std::function<bool(const Planes&)>& visit) const {
        const int64_t blocks = layout.grid().area();
        int64_t step = std::max<int64_t>(blocks / count, 1);
        while (std::gcd(step, int64_t{layout.grid().width}) != 1) ++step;
        int useful = 0;
        for (int64_t first = 0; first < std::min<int64_t>(step, 32) && useful < count / 2; ++first)
            for (int64_t block = first; block < blocks; block += step)
                useful += visit(readPlanes(block)) ? 1 : 0;
    }

    /// GDAL tags any fourth band of bytes as alpha, also near infrared. A true one is mostly clear or opaque.
    bool isAlphaAMask() const {
        int64_t opaque = 0, notClear = 0;
        sampleBlocks(8, [&](const Planes& planes) {
            const int count = cv::countNonZero(planes.alpha);
            notClear += count;
            opaque += cv::countNonZero((planes.alpha == 255) | (planes.alpha == 65535));
            return count > 0;
        });
        return 2 * opaque >= notClear;
    }

    void chooseLevels(bool mayBePhoto) {
        media::ValueSample sample;
        sampleBlocks(layout.blockSize.area() > 1 << 18 ? 32 : 128, [&](const Planes& planes) {
            cv::Mat valid = unmaskedIn(planes);
            narrow(valid, valuesIn(planes));
            for (const cv::Mat& plane : planes.shown) sample.add(plane, valid);
            return cv::countNonZero(valid.empty() ? planes.shown.front() : valid) > 0;
        });
        stretch = sample.chooseStretch(mayBePhoto && m_type == GDT_UInt16);
        // Unstretched, they are rounded as OpenCV's imread does.
        m_levels = stretch.value_or(m_bands.shown.size() == 1 ? media::highByte : media::Stretch{0, 65535});
    }

    std::filesystem::path m_file;
    BandChoice m_bands;
    GDALDataType m_type = GDT_Byte;
    bool m_hasMask = false;
    std::optional<double> m_nodata;
    /// BGR. Empty unless the values are its indices.
    std::vector<cv::Vec3b> m_palette;
    media::Stretch m_levels;

    mutable std::mutex m_mutex;
    /// Each thread that reads needs a dataset of its own.
    mutable std::vector<Dataset> m_idle;
};

}  // namespace

std::unique_ptr<media::Raster> openRaster(const std::filesystem::path& file, const media::Bands& bands) {
    return std::make_unique<TiffRaster>(file, bands);
}

}  // namespace framemill::gdal
