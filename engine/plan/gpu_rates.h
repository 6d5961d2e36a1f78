#pragma once

namespace framemill::models {
class Gpu;
}

namespace framemill::plan {

/// What a GPU does in a second. Until measured, they are guesses at a modest GeForce.
struct GpuRates {
    /// Pictures through the yardstick network.
    double yardsticks = 1'500;
    /// In pixels: of JPEGs, of one H.264 stream, and of several at once.
    double jpegPixels = 1e9;
    double streamPixels = 1e9;
    double videoPixels = 1e9;
    bool isMeasured = false;
};

/// Those in the user's cache folder, if they are of this card and its code paths. Otherwise the guesses.
GpuRates keptRatesOf(const models::Gpu& gpu);
/// If none are kept, measures them, in a few seconds, and keeps them. The guesses if the card has no room
/// now.
GpuRates ratesOf(models::Gpu& gpu);

}  // namespace framemill::plan
