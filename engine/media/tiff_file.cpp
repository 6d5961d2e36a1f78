#include "engine/media/tiff_file.h"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>

#include <fmt/format.h>
#include <tiffio.h>

#include "engine/base/errors.h"
#include "engine/media/media_file.h"
#include "engine/vision/opencv.h"

namespace framemill::media {
namespace {

/// In pixels. Bands of short strips grow to the first; longer strips are cut down to it.
constexpr int64_t usualBlockArea = 1 << 21;
constexpr int64_t longestSide = 1 << 20;

int keepMessage(TIFF*, void* message, const char*, const char* format, va_list arguments) {
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    *static_cast<std::string*>(message) = text.data();
    return 1;
}

int ignoreMessage(TIFF*, void*, const char*, const char*, va_list) {
    return 1;
}

TIFF* openTiff(const std::filesystem::path& path, std::string& lastError) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepMessage, &lastError);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignoreMessage, nullptr);
    // Not mapped: the file would count as our memory, and an unplugged disk would be a crash.
    return TIFFOpenExt(path.c_str(), "rm", options.get());
}

int64_t dimension(TIFF* file, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(file, tag, &value);
    return value;
}

/// cv::cvtColor would wake OpenCV's thread pool for each tile, which costs more than decoding the tile.
cv::Mat toBgr(const cv::Mat& rgba) {
    cv::Mat bgr(rgba.size(), CV_8UC3);
    std::transform(rgba.ptr<cv::Vec4b>(), rgba.ptr<cv::Vec4b>() + rgba.total(), bgr.ptr<cv::Vec3b>(),
                   [](const cv::Vec4b& pixel) { return cv::Vec3b(pixel[2], pixel[1], pixel[0]); });
    return bgr;
}

}  // namespace

void TiffFile::Close::operator()(TIFF* file) const {
    TIFFClose(file);
}

void TiffFile::Close::operator()(TIFFRGBAImage* converter) const {
    TIFFRGBAImageEnd(converter);
    delete converter;
}

TiffFile::TiffFile(std::filesystem::path path)
    : m_path(std::move(path)), m_file(openTiff(m_path, m_lastError)), m_converter(new TIFFRGBAImage{}) {
    if (!m_file) fail();
    std::array<char, 1024> reason{};
    if (!TIFFRGBAImageBegin(m_converter.get(), m_file.get(), 1, reason.data()))
        throw InputError(Cause::Undecodable,
                         fmt::format("Cannot decode {}: {}. Save it with 8 or 16 bits a channel.",
                                     m_path.string(), reason.data()));
    if (std::max(m_converter->width, m_converter->height) > longestSide)
        throw InputError(Cause::TooLarge,
                         fmt::format("{} declares {} x {} pixels. Cut it into parts of at most {} a side.",
                                     m_path.string(), m_converter->width, m_converter->height, longestSide));
    m_header = {{int(m_converter->width), int(m_converter->height)},
                Orientation::fromExif(m_converter->orientation),
                m_converter->bitspersample == 16};
    m_converter->req_orientation = m_converter->orientation;  // libtiff can mirror, but not transpose
    chooseBlockSize();
    fitRawBuffer();
}

TiffFile::~TiffFile() = default;

void TiffFile::chooseBlockSize() {
    const Size size = m_header.size;
    if (size.area() == 0) throw undecodable(m_path, "its header gives no size");
    int64_t width = size.width, height = 0;
    if (TIFFIsTiled(m_file.get())) {
        width = dimension(m_file.get(), TIFFTAG_TILEWIDTH);
        height = dimension(m_file.get(), TIFFTAG_TILELENGTH);
    } else {
        const int64_t stripRows =
            std::clamp<int64_t>(dimension(m_file.get(), TIFFTAG_ROWSPERSTRIP), 1, size.height);
        const int64_t usualRows = std::max<int64_t>(usualBlockArea / width, 1);
        const bool hasPlainRows = m_converter->isContig && m_converter->photometric != PHOTOMETRIC_YCBCR;
        if (stripRows > usualRows && hasPlainRows) m_longStripRows = int(stripRows);
        height = m_longStripRows > 0 ? usualRows : std::max<int64_t>(usualRows / stripRows, 1) * stripRows;
        height = std::min<int64_t>(height, size.height);
    }
    if (std::max(width, height) > longestSide || isHuge({int(width), int(height)}))
        throw InputError(Cause::TooLarge,
                         fmt::format("{} is stored in pieces of {} x {} pixels, too large to decode. "
                                     "Save it with smaller tiles.",
                                     m_path.string(), width, height));
    m_blockSize = checkedSize(m_path, width, height);
}

/// libtiff rounds its own buffer up to whole kibibytes, and then refuses an uncompressed tile for not filling
/// it.
void TiffFile::fitRawBuffer() {
    uint16_t compression = 0;
    TIFFGetFieldDefaulted(m_file.get(), TIFFTAG_COMPRESSION, &compression);
    if (!TIFFIsTiled(m_file.get()) || compression != COMPRESSION_NONE) return;
    const tmsize_t bytes = TIFFTileSize(m_file.get());
    if (bytes % 1024 == 0 || bytes > 1 << 26) return;
    m_rawTile.resize(size_t(bytes));
    TIFFReadBufferSetup(m_file.get(), m_rawTile.data(), bytes);
}

Rect TiffFile::blockRegion(int column, int row) const {
    return Rect::covering(m_blockSize)
        .translated({column * m_blockSize.width, row * m_blockSize.height})
        .intersected(Rect::covering(m_header.size));
}

cv::Mat TiffFile::readBlock(int column, int row) {
    const Rect region = blockRegion(column, row);
    cv::Mat rgba(region.height, region.width, CV_8UC4);
    m_converter->col_offset = region.x;
    m_converter->row_offset = region.y;
    const bool isRead = m_longStripRows > 0 ? readRowByRow(region, rgba)
                                            : TIFFRGBAImageGet(m_converter.get(), rgba.ptr<uint32_t>(),
                                                               region.width, region.height) != 0;
    if (!isRead) fail();
    return toBgr(rgba);
}

bool TiffFile::readRowByRow(const Rect& region, cv::Mat& rgba) {
    // A compressed strip can only be decoded from its start.
    const int stripStart = region.y - region.y % m_longStripRows;
    if (m_nextRow > region.y || m_nextRow < stripStart) m_nextRow = stripStart;
    std::vector<unsigned char> samples(TIFFScanlineSize(m_file.get()));
    for (; m_nextRow < region.bottom(); ++m_nextRow) {
        if (TIFFReadScanline(m_file.get(), samples.data(), m_nextRow, 0) < 0) return false;
        if (m_nextRow >= region.y)
            m_converter->put.contig(m_converter.get(), rgba.ptr<uint32_t>(m_nextRow - region.y), 0, 0,
                                    region.width, 1, 0, 0, samples.data());
    }
    return true;
}

cv::Mat TiffFile::readAll() {
    cv::Mat matrix(toCv(m_header.size), CV_8UC3);
    for (int row = 0; row * m_blockSize.height < matrix.rows; ++row)
        for (int column = 0; column * m_blockSize.width < matrix.cols; ++column)
            readBlock(column, row).copyTo(matrix(toCv(blockRegion(column, row))));
    return matrix;
}

void TiffFile::fail() const {
    throw undecodable(m_path, m_lastError.empty() ? "it is damaged" : m_lastError);
}

}  // namespace framemill::media
