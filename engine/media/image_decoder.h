#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/base/errors.h"
#include "engine/media/bands.h"
#include "engine/media/input_warning.h"
#include "engine/media/stretch.h"

namespace framemill::inline vision {
class Pixels;
}

namespace framemill::media {

class MediaHardware;

/// Either `pixels` or `error` is set.
struct DecodedImage {
    /// Upright, 8-bit BGR.
    std::shared_ptr<const Pixels> pixels;
    /// Its cause is Unreadable, EmptyFile, NotAnImage, Undecodable or TooLarge.
    std::optional<InputError> error;
    std::vector<InputWarning> warnings;
    /// How the file's values came into 8 bits, unless they were taken as they are.
    std::optional<Stretch> stretch;
    /// For Fingerprint::checksum. 0 for a TIFF, whose fingerprint covers all of it anyway.
    int64_t checksum = 0;
};

/// Turns image files into pixels. A file gives the same bits alone and in any batch. Thread-safe.
class ImageDecoder {
public:
    /// With a GPU, which must outlive the decoder, pixels arrive in its memory (huge pictures excepted).
    explicit ImageDecoder(MediaHardware* gpu = nullptr, Bands bands = {})
        : m_gpu(gpu), m_bands(std::move(bands)) {}

    /// Decoding is fastest with this many threads, each passing this many files to every call. Fewer work
    /// too.
    int preferredThreads() const;
    int preferredBatchSize() const;

    /// One result for each file, in order. A bad file never throws; OutOfMemory and GpuError are thrown.
    std::vector<DecodedImage> decode(std::span<const std::filesystem::path> files) const;

private:
    MediaHardware* m_gpu;
    Bands m_bands;
};

/// One file, into host memory, without its warnings. Throws InputError.
std::shared_ptr<const Pixels> readImage(const std::filesystem::path& file, const Bands& bands = {});

}  // namespace framemill::media
