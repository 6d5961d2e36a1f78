#pragma once

namespace framemill::media {

/// From now on FFmpeg's decoders report an error for each frame in which NVDEC has met damage. Left to itself
/// FFmpeg never asks, and hands on whatever NVDEC has covered the damage with. False if this FFmpeg
/// cannot be made to. Thread-safe.
bool heedNvdecStatus();

}  // namespace framemill::media
