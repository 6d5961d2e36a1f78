#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "engine/media/image_header.h"

struct tiff;
struct _TIFFRGBAImage;  // NOLINT(readability-identifier-naming): libtiff's name

namespace cv {
class Mat;
}

namespace framemill::media {

/// The first picture of a TIFF, as a grid of blocks that decode one at a time: tiles, or bands of rows.
/// Coordinates are as stored. For one thread at a time; everything throws InputError.
class TiffFile {
public:
    explicit TiffFile(std::filesystem::path path);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile();

    const ImageHeader& header() const { return m_header; }
    /// Blocks at the right and bottom edges may be smaller.
    Size blockSize() const { return m_blockSize; }
    Rect blockRegion(int column, int row) const;

    /// 8-bit BGR, as cv::imread gives.
    cv::Mat readBlock(int column, int row);
    cv::Mat readAll();

private:
    void chooseBlockSize();
    void fitRawBuffer();
    bool readRowByRow(const Rect& region, cv::Mat& rgba);
    [[noreturn]] void fail() const;

    struct Close {
        void operator()(tiff* file) const;
        void operator()(_TIFFRGBAImage* converter) const;
    };
    std::filesystem::path m_path;
    std::string m_lastError;
    std::string m_rawTile;
    std::unique_ptr<tiff, Close> m_file;
    std::unique_ptr<_TIFFRGBAImage, Close> m_converter;
    ImageHeader m_header;
    Size m_blockSize;
    /// Above 0 if strips are too long to decode whole, so that they are decoded row by row.
    int m_longStripRows = 0;
    int m_nextRow = 0;
};

}  // namespace framemill::media
