#pragma once

#include <filesystem>
#include <memory>

#include <tiffio.h>

namespace framemill::media {

/// In silence, and with little memory. Null if libtiff cannot open it.
inline std::unique_ptr<TIFF, decltype(&TIFFClose)> openTiffForTags(const std::filesystem::path& path) {
    constexpr tmsize_t mostBytes = 16 << 20;
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    if (!options) throw std::bad_alloc();
    const auto silence = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), silence, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), silence, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), mostBytes);
    // Neither mapped, nor with the places of all its tiles.
    return {TIFFOpenExt(path.c_str(), "rmO", options.get()), TIFFClose};
}

}  // namespace framemill::media
