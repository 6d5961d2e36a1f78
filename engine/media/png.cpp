#include "engine/media/png.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <opencv2/imgproc.hpp>

namespace framemill::media {
namespace {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";
constexpr char greyPng = 0, rgbPng = 2, rgbaPng = 6;
/// What a row's bytes are the difference from.
enum class RowFilter : uint8_t { None, Left, Above, Average, Paeth };

/// ISA-L only reads its input, but does not say so.
uint8_t* bytesOf(std::string_view text) {
    return reinterpret_cast<uint8_t*>(const_cast<char*>(text.data()));
}

uint32_t checksumOf(std::string_view bytes) {
    return crc32_gzip_refl(0, bytesOf(bytes), bytes.size());
}

uint32_t wordAt(std::string_view bytes, size_t offset) {
    uint32_t word = 0;
    for (const char byte : bytes.substr(offset, 4)) word = word << 8 | uint8_t(byte);
    return word;
}

void appendWord(std::string& bytes, uint32_t word) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes += char(word >> shift);
}

void appendPngChunk(std::string& file, std::string_view name, std::string_view contents) {
    appendWord(file, uint32_t(contents.size()));
    const size_t start = file.size();
    file.append(name).append(contents);
    appendWord(file, checksumOf(std::string_view(file).substr(start)));
}

struct PngParts {
    std::string_view header;
    /// Of all IDAT chunks.
    std::string data;
};

std::optional<PngParts> soundPartsOf(std::string_view bytes) {
    constexpr size_t framing = 12;
    PngParts parts;
    parts.data.reserve(bytes.size());
    for (bytes.remove_prefix(std::min(pngSignature.size(), bytes.size())); bytes.size() >= framing;) {
        const size_t length = wordAt(bytes, 0);
        if (length > bytes.size() - framing) break;
        const std::string_view name = bytes.substr(4, 4), contents = bytes.substr(8, length);
        if (checksumOf(bytes.substr(4, 4 + length)) != wordAt(bytes, 8 + length)) break;
        if (name == "acTL" || (name == "IHDR") != parts.header.empty()) break;
        if (name == "IEND") return parts;
        if (name == "IHDR") parts.header = contents;
        if (name == "IDAT") parts.data += contents;
        bytes.remove_prefix(framing + length);
    }
    return {};
}

/// False unless the stream is sound and fills `target` exactly.
bool inflateInto(cv::Mat& target, std::string_view stream) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return inflater && libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), target.data,
                                                  target.total(), nullptr) == LIBDEFLATE_SUCCESS;
}

/// The neighbour that is nearest to left + above - corner.
int paethGuess(int left, int above, int corner) {
    const int fromLeft = std::abs(above - corner), fromAbove = std::abs(left - corner);
    const int fromCorner = std::abs(left + above - 2 * corner);
    const int other = fromAbove <= fromCorner ? above : corner;
    return fromLeft <= std::min(fromAbove, fromCorner) ? left : other;
}

/// Each channel's neighbours stay in registers, since every byte waits for the one a pixel before it.
template <int Channels>
void addGuesses(std::span<uint8_t> row, const uint8_t* above, const auto& guess) {
    std::array<int, Channels> left{}, corner{};
    for (size_t x = 0; x < row.size(); x += Channels) {
#pragma GCC unroll 4
        for (int channel = 0; channel < Channels; ++channel) {
            const int over = above[x + channel];
            left[channel] = uint8_t(row[x + channel] + guess(left[channel], over, corner[channel]));
            row[x + channel] = uint8_t(left[channel]);
            corner[channel] = over;
        }
    }
}

template <int Channels>
bool undoFilter(RowFilter filter, std::span<uint8_t> row, const uint8_t* above) {
    const auto add = [&](const auto& guess) { addGuesses<Channels>(row, above, guess); };
    switch (filter) {
    case RowFilter::None: return true;
    case RowFilter::Left: add([](int left, int, int) { return left; }); return true;
    case RowFilter::Above: add([](int, int over, int) { return over; }); return true;
    case RowFilter::Average: add([](int left, int over, int) { return (left + over) / 2; }); return true;
    case RowFilter::Paeth:
        add([](int left, int over, int corner) { return paethGuess(left, over, corner); });
        return true;
    }
    return false;
}

/// The pixels take the place of the lines that they come from, each of which begins with its filter.
template <int Channels>
cv::Mat decodePngLines(std::string_view stream, int width, int height) {
    cv::Mat lines(height, 1 + width * Channels, CV_8U);
    if (!inflateInto(lines, stream)) return {};
    cv::Mat bgr = lines.colRange(1, 1 + 3 * width).reshape(3);
    cv::Mat above = cv::Mat::zeros(1, width, CV_8UC(Channels));
    for (int y = 0; y < height; ++y) {
        const std::span row(lines.ptr(y) + 1, size_t(width) * Channels);
        if (!undoFilter<Channels>(RowFilter(*lines.ptr(y)), row, above.data)) return {};
        std::ranges::copy(row, above.data);
        cv::cvtColor(above, bgr.row(y), Channels == 3 ? cv::COLOR_RGB2BGR : cv::COLOR_RGBA2BGR);
    }
    return bgr;
}

/// Appends what it is given to a file, as compressed IDAT chunks.
class Deflater {
public:
    /// ISA-L's level 1 would make its own codes, but it hashes the stream's address, so that now and then the
    /// same picture gives other bytes. Level 0 with codes from a sample is as fast.
    Deflater(std::string& file, std::vector<uint8_t> sample) : m_file(file) {
        const auto counts = std::make_unique<isal_huff_histogram>();
        isal_update_histogram(sample.data(), int(sample.size()), counts.get());
        isal_create_hufftables(m_codes.get(), counts.get());
        isal_deflate_init(m_stream.get());
        isal_deflate_set_hufftables(m_stream.get(), m_codes.get(), IGZIP_HUFFTABLE_CUSTOM);
        m_stream->gzip_flag = IGZIP_ZLIB;
    }

    void add(std::span<uint8_t> bytes, bool isLast) {
        m_stream->next_in = bytes.data();
        m_stream->avail_in = uint32_t(bytes.size());
        m_stream->end_of_stream = isLast;
        while (isLast ? m_stream->internal_state.state != ZSTATE_END : m_stream->avail_in > 0) {
            m_stream->next_out = bytesOf(m_chunk);
            m_stream->avail_out = uint32_t(m_chunk.size());
            isal_deflate(m_stream.get());
            if (const size_t length = m_chunk.size() - m_stream->avail_out; length > 0)
                appendPngChunk(m_file, "IDAT", std::string_view(m_chunk).substr(0, length));
        }
    }

private:
    std::string& m_file;
    std::unique_ptr<isal_zstream> m_stream = std::make_unique<isal_zstream>();
    std::unique_ptr<isal_hufftables> m_codes = std::make_unique<isal_hufftables>();
    std::string m_chunk = std::string(1 << 18, '\0');
};

/// Each row as its difference from the one above, which costs little and suits photos.
void filterRow(const cv::Mat& row, const cv::Mat& above, std::span<uint8_t> line) {
    line[0] = uint8_t(RowFilter::Above);
    std::transform(row.data, row.data + line.size() - 1, above.data, line.begin() + 1, std::minus<uint8_t>());
}

/// Filtered rows from all over the picture. The order of their colours does not matter.
std::vector<uint8_t> sampleOf(const cv::Mat& pixels) {
    constexpr int mostRows = 32;
    const size_t lineBytes = 1 + size_t(pixels.cols) * pixels.channels();
    std::vector<uint8_t> sample;
    for (int y = pixels.rows - 1; y >= 0; y -= pixels.rows / mostRows + 1) {
        sample.resize(sample.size() + lineBytes);
        filterRow(pixels.row(y), pixels.row(std::max(y - 1, 0)), std::span(sample).last(lineBytes));
    }
    return sample;
}

}  // namespace

cv::Mat decodePlainPng(std::string_view bytes) {
    const std::optional<PngParts> parts = soundPartsOf(bytes);
    if (!parts || parts->header.size() != 13) return {};
    const std::string_view header = parts->header;
    const char depth = header[8], colours = header[9];
    const bool hasUsualMethods = header.substr(10) == std::string_view("\0\0\0", 3);
    if (depth != 8 || (colours != rgbPng && colours != rgbaPng) || !hasUsualMethods) return {};

    // libpng has this limit too.
    constexpr uint32_t longestSide = 1'000'000;
    const uint32_t width = wordAt(header, 0), height = wordAt(header, 4);
    if (width > longestSide || height > longestSide) return {};
    return (colours == rgbPng ? decodePngLines<3> : decodePngLines<4>)(parts->data, int(width), int(height));
}

std::string encodePng(const cv::Mat& pixels) {
    const bool isGrey = pixels.channels() == 1;
    std::string file(pngSignature), header;
    file.reserve(pixels.total() * pixels.channels() * 3 / 4);
    appendWord(header, pixels.cols);
    appendWord(header, pixels.rows);
    header += {8, isGrey ? greyPng : rgbPng, 0, 0, 0};
    appendPngChunk(file, "IHDR", header);

    // The deflater copies its window once for each piece, so those are bands of rows.
    const size_t lineBytes = 1 + size_t(pixels.cols) * pixels.channels();
    const int bandRows = std::min(int((size_t{1} << 18) / lineBytes) + 1, pixels.rows);
    std::vector<uint8_t> band(bandRows * lineBytes);
    cv::Mat row, above = cv::Mat::zeros(1, pixels.cols, pixels.type());
    Deflater deflater(file, sampleOf(pixels));
    for (int y = 0; y < pixels.rows; ++y) {
        if (isGrey)
            pixels.row(y).copyTo(row);
        else
            cv::cvtColor(pixels.row(y), row, cv::COLOR_BGR2RGB);
        const size_t start = y % bandRows * lineBytes;
        filterRow(row, above, std::span(band).subspan(start, lineBytes));
        cv::swap(row, above);
        const bool isLast = y == pixels.rows - 1;
        if (isLast || start + lineBytes == band.size())
            deflater.add(std::span(band).first(start + lineBytes), isLast);
    }
    appendPngChunk(file, "IEND", "");
    return file;
}

}  // namespace framemill::media
