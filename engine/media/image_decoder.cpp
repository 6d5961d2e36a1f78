#include "engine/media/image_decoder.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgcodecs.hpp>

#include "engine/base/os/machine.h"
#include "engine/media/content_checksum.h"
#include "engine/media/heif.h"
#include "engine/media/jpeg.h"
#include "engine/media/media_file.h"
#include "engine/media/media_hardware.h"
#include "engine/media/png.h"
#include "engine/media/raster.h"
#include "engine/media/raster_pixels.h"
#include "engine/media/upright.h"
#include "engine/vision/mosaic.h"

namespace framemill::media {
namespace {

namespace fs = std::filesystem;

/// One file on its way to pixels.
class Decoding {
public:
    Decoding(const fs::path& path, MediaHardware* gpu, const Bands& bands, DecodedImage& result)
        : m_path(path), m_gpu(gpu), m_bands(bands), m_result(result) {}

    /// Does all the work, unless the file has a pictureForGpu().
    void begin() {
        guarded([&] {
            const MediaFile file(m_path);
            switch (const ImageContainer container = containerOf(file)) {
            case ImageContainer::Jpeg: beginJpeg(file); break;
            case ImageContainer::Tiff: decodeTiff(); break;
            case ImageContainer::Heif:
                m_result.checksum = readChecksum(m_path);
                deliver(decodeHeif(m_path));
                break;
            case ImageContainer::Png: decodePng(readImageHeader(file, container), file); break;
            default: decodeWithOpenCv(readImageHeader(file, container), file);
            }
        });
    }

    /// Nothing if begin() has done all.
    const std::optional<jpeg::Picture>& pictureForGpu() const { return m_picture; }

    /// Takes the GPU's pixels, or null if it made none.
    void finish(std::shared_ptr<const Pixels> pixels) {
        m_result.pixels = std::move(pixels);
        if (!m_result.pixels) guarded([&] { deliver(decodeJpeg(m_path, m_bytes, m_result.warnings)); });
    }

private:
    /// Sorts failures into those of the file and those of the machine.
    void guarded(const auto& work) {
        try {
            work();
        } catch (const InputError& error) {
            m_result.error = error;
        } catch (const std::bad_alloc&) {
            throwOutOfMemory();
        } catch (const cv::Exception& error) {
            if (error.code == cv::Error::StsNoMem) throwOutOfMemory();
            m_result.error = undecodable(m_path, error.err);
        }
    }

    [[noreturn]] void throwOutOfMemory() const {
        throw OutOfMemory(fmt::format("Memory ran out while decoding {}.", m_path.string()));
    }

    std::string bytesOf(const MediaFile& file) {
        CheckedBytes read = readWithChecksum(file);
        m_result.checksum = read.checksum;
        return std::move(read.bytes);
    }

    void beginJpeg(const MediaFile& file) {
        m_bytes = bytesOf(file);
        if (m_gpu) m_picture = plainJpegIn(m_bytes);
        if (!m_picture) deliver(decodeJpeg(m_path, m_bytes, m_result.warnings));
    }

    void decodeTiff() {
        std::unique_ptr<Raster> raster = openRaster(m_path, m_bands);
        const ImageHeader header = raster->layout.header;
        m_result.stretch = raster->stretch;
        m_result.warnings = raster->warnings;
        if (isHuge(header.size))
            m_result.pixels = openMosaic(std::move(raster), windowCacheBytes(header.size));
        else
            deliverStored(readWhole(*raster), header);
    }

    void decodePng(const ImageHeader& header, const MediaFile& file) {
        if (const cv::Mat stored = decodePlainPng(bytesOf(file)); !stored.empty())
            deliverStored(stored, header);
        else
            decodeWithOpenCv(header, file);
    }

    void decodeWithOpenCv(const ImageHeader& header, const MediaFile& file) {
        // OpenCV would print its complaints over the progress bar, without the file's name.
        static std::once_flag once;
        std::call_once(once, cv::utils::logging::setLogLevel, cv::utils::logging::LOG_LEVEL_SILENT);
        std::string bytes = bytesOf(file);
        const cv::Mat stored = cv::imdecode(
            cv::Mat(1, cv::saturate_cast<int>(bytes.size()), CV_8U, bytes.data()),
            cv::IMREAD_COLOR | cv::IMREAD_IGNORE_ORIENTATION | (header.has16Bits ? cv::IMREAD_ANYDEPTH : 0));
        if (stored.empty()) throw undecodable(m_path, "it is cut off or damaged");
        deliverStored(stored, header);
    }

    void deliverStored(const cv::Mat& stored, const ImageHeader& header) {
        deliver(upright(stored.depth() == CV_16U ? in8Bits(stored) : stored, header.orientation));
    }

    cv::Mat in8Bits(const cv::Mat& deep) {
        ValueSample sample;
        sample.add(deep.reshape(1), {});
        m_result.stretch = sample.chooseStretch(true);
        return m_result.stretch.value_or(highByte).appliedTo(deep);
    }

    void deliver(const cv::Mat& matrix) {
        m_result.pixels =
            m_gpu && !isHuge({matrix.cols, matrix.rows}) ? m_gpu->upload(matrix) : hostPixels(matrix);
    }

    const fs::path& m_path;
    MediaHardware* m_gpu;
    const Bands& m_bands;
    DecodedImage& m_result;
    std::string m_bytes;
    std::optional<jpeg::Picture> m_picture;
};

/// JPEGs that go to the GPU together. Small ones keep it busy only in company, and large ones would only
/// take more memory.
class JpegBatch {
public:
    void add(std::unique_ptr<Decoding> decoding) {
        const jpeg::Picture& picture = m_pictures.emplace_back(*decoding->pictureForGpu());
        m_bytes += picture.scan.size();
        m_pixels += int64_t{picture.width} * picture.height;
        m_waiting.push_back(std::move(decoding));
    }

    bool isEmpty() const { return m_waiting.empty(); }
    bool isFull() const { return m_bytes >= 3 << 20 || m_pixels >= 16'000'000 || m_waiting.size() >= 64; }

    void decode(MediaHardware& gpu) const {
        std::vector<std::shared_ptr<const Pixels>> decoded = gpu.decodeJpegs(m_pictures);
        for (size_t i = 0; i < decoded.size(); ++i) m_waiting[i]->finish(std::move(decoded[i]));
    }

private:
    std::vector<std::unique_ptr<Decoding>> m_waiting;
    std::vector<jpeg::Picture> m_pictures;
    size_t m_bytes = 0;
    int64_t m_pixels = 0;
};

}  // namespace

int ImageDecoder::preferredThreads() const {
    const int cores = usableCores();
    // With a GPU, the cores read files for some threads while it decodes for the others.
    return m_gpu ? std::clamp(cores * 3 / 2, 2, 24) : cores;
}

int ImageDecoder::preferredBatchSize() const {
    return m_gpu ? 12 : 1;
}

std::vector<DecodedImage> ImageDecoder::decode(std::span<const fs::path> files) const {
    std::vector<DecodedImage> results(files.size());
    JpegBatch batch;
    for (size_t i = 0; i < files.size(); ++i) {
        auto decoding = std::make_unique<Decoding>(files[i], m_gpu, m_bands, results[i]);
        decoding->begin();
        if (decoding->pictureForGpu()) batch.add(std::move(decoding));
        if (batch.isFull()) std::exchange(batch, {}).decode(*m_gpu);
    }
    if (!batch.isEmpty()) batch.decode(*m_gpu);
    return results;
}

std::shared_ptr<const Pixels> readImage(const fs::path& file, const Bands& bands) {
    DecodedImage image = std::move(ImageDecoder(nullptr, bands).decode({&file, 1}).front());
    if (image.error) throw InputError(*image.error);
    return std::move(image.pixels);
}

}  // namespace framemill::media
