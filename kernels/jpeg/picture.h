#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "kernels/orientation.h"
#include "kernels/yuv_frame.h"

namespace framemill::jpeg {

constexpr int blockSide = 8, blockArea = blockSide * blockSide;
/// In bytes. It bounds the page-locked memory, and the time that codes which never fall into step can take.
constexpr size_t longestScan = 64 << 20;

/// A Huffman table as a file stores it.
struct CodeList {
    /// How many codes there are of each length from 1 to 16.
    std::array<uint8_t, 16> counts{};
    std::array<uint8_t, 256> symbols{};

    bool operator==(const CodeList&) const = default;
};

struct CodeLists {
    CodeList dc;
    CodeList ac;

    bool operator==(const CodeLists&) const = default;
};

/// How many blocks of one component a unit (an MCU) holds.
struct Sampling {
    int across = 0;
    int down = 0;

    constexpr int blocks() const { return across * down; }
    bool operator==(const Sampling&) const = default;
};

/// What a block's coefficients are multiplied by, row after row.
using Quantisers = std::array<uint16_t, blockArea>;

/// A sequential 8-bit JPEG in one scan, grey or YCbCr, with a header that libjpeg has found valid.
struct Picture {
    /// Borrowed, and not trusted: from the first byte after the header to the end of the file.
    std::string_view scan;
    /// As stored, before `orientation`.
    int width = 0;
    int height = 0;
    Orientation orientation;

    Sampling luma;
    /// Of Cb and of Cr: all, half or a quarter of luma's in each direction. None in a grey picture.
    Sampling chroma;
    /// Units from one restart marker to the next, or 0.
    int restartInterval = 0;
    CodeLists lumaCodes;
    CodeLists chromaCodes;
    std::array<Quantisers, 3> quantisers{};

    /// A photo gets the pixels that libjpeg-turbo gives. With these colours it is a frame of Motion JPEG,
    /// and gets those that FFmpeg gives.
    std::optional<YuvMatrix> videoColours;
};

}  // namespace framemill::jpeg
