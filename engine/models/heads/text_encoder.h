#pragma once

#include <mutex>

#include "engine/models/heads/architectures.h"
#include "engine/models/networks/network.h"

namespace framemill::models {

/// CLIP's network "text" of a set, with the vectors that it has given. Thread-safe.
class TextEncoder {
public:
    /// Throws UnsupportedModel.
    static NetworkSpec specIn(const NetworkSet& set);

    TextEncoder(const NetworkSet& set, const SetLoader& loader);

    /// Throws StepError for a text that is too long.
    Vectors embed(const Texts& texts, const std::stop_token& stop) const;

private:
    void learn(const Texts& texts, const std::vector<std::string>& unknown,
               const std::stop_token& stop) const;

    std::filesystem::path m_tokenizer;
    std::unique_ptr<Network> m_network;
    /// Held while encoding too, since the other workers wait for the same texts.
    mutable std::mutex m_mutex;
    mutable std::map<std::string, std::vector<float>> m_known;
};

}  // namespace framemill::models
