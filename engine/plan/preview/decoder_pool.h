#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "engine/base/os/process.h"

namespace framemill::plan {

constexpr const char* decoderArgument = "--internal-decoder";

/// A few decoder processes, each started when it is first needed. Thread-safe.
class DecoderPool {
public:
    /// The process that was last asked about `file` answers, since it may still hold its picture. Throws
    /// InputError (Crashed) if the question ends a new process too, and Stopped.
    Channel::Message ask(const std::filesystem::path& file, const Channel::Message& question,
                         const std::stop_token& stop);

private:
    struct Decoder {
        /// Belongs to the thread that made it busy.
        std::optional<ChildProcess> process;
        std::filesystem::path file;
        bool isBusy = false;
        int64_t lastUse = 0;
    };

    Decoder& take(const std::filesystem::path& file, const std::stop_token& stop);
    void giveBack(Decoder& decoder);
    Decoder* freeDecoderFor(const std::filesystem::path& file);

    std::mutex m_mutex;
    std::condition_variable_any m_freed;
    /// For the thumbnails' three and the viewer.
    std::array<Decoder, 4> m_decoders;
    int64_t m_uses = 0;
};

}  // namespace framemill::plan
