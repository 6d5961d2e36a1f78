#pragma once

#include <cstdint>
#include <vector>

#include "engine/blocks/transform/qr_symbol.h"

namespace framemill::blocks {

struct QrCodewords {
    /// From 1 to 40.
    int version = 1;
    /// The data and its check bytes, in the order in which they are placed.
    std::vector<uint8_t> bytes;
};

/// Throws StepError if the text fits no version.
QrCodewords qrCodewords(std::string_view text, QrCorrection correction);

/// Along one side of the symbol; 0 for version 1.
constexpr int qrAlignmentCount(int version) {
    return version == 1 ? 0 : version / 7 + 2;
}

}  // namespace framemill::blocks
