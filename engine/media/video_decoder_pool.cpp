#include "engine/media/video_decoder_pool.h"

#include <algorithm>

#include "engine/media/video_decoder.h"

namespace framemill::media {

VideoDecoderPool::VideoDecoderPool() = default;
VideoDecoderPool::~VideoDecoderPool() = default;

void VideoDecoderPool::clear() {
    const std::scoped_lock lock(m_mutex);
    m_idle.clear();
}

std::unique_ptr<VideoDecoder> VideoDecoderPool::take(const std::filesystem::path& path,
                                                     const AVStream& stream) {
    std::unique_lock lock(m_mutex);
    if (m_idle.empty()) return nullptr;
    const auto suitable = std::ranges::find_if(m_idle, [&](const auto& idle) { return idle->suits(stream); });
    const bool isFound = suitable != m_idle.end();
    // Otherwise the oldest makes room for the one that the caller will make.
    const auto taken = isFound ? suitable : m_idle.begin();
    std::unique_ptr<VideoDecoder> decoder = std::move(*taken);
    m_idle.erase(taken);
    lock.unlock();
    if (!isFound) return nullptr;
    decoder->restart(path, stream);
    return decoder;
}

void VideoDecoderPool::giveBack(std::unique_ptr<VideoDecoder> decoder) {
    if (!decoder->isReusable()) return;
    const std::scoped_lock lock(m_mutex);
    m_idle.push_back(std::move(decoder));
}

}  // namespace framemill::media
