#pragma once

// Turning a PyTorch checkpoint into ONNX with its publisher's exporter, in a process and an environment of
// its own.

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>

namespace framemill::models {

struct Conversion {
    /// An interpreter that has the exporter. If empty, the `python3` in PATH makes an environment for it
    /// once, and pip fills that, which takes minutes and several gigabytes.
    std::filesystem::path python;
    /// Hears a sentence as each stage begins, on the calling thread.
    std::function<void(const std::string&)> progress;
};

/// What the user must agree to before a conversion, in a few sentences. Throws like exporterOf().
std::string conversionWarning(const std::filesystem::path& checkpoint, const Conversion& conversion);

/// Empties `folder`, exports into it, and gives the network. Environments are kept in `environments`. One
/// call at a time for each of the two. Throws Refusal, Error (ConversionFailed, NoProcess),
/// StorageError and Stopped.
std::filesystem::path convertCheckpoint(const std::filesystem::path& checkpoint,
                                        const std::filesystem::path& folder,
                                        const std::filesystem::path& environments,
                                        const Conversion& conversion, const std::stop_token& stop);

/// The same for the published weights of an architecture, in a folder of its name. It runs no code of theirs,
/// needs no PyTorch, and gives the manifest of a set of networks.
std::filesystem::path convertWeights(const std::filesystem::path& weights,
                                     const std::filesystem::path& folder,
                                     const std::filesystem::path& environments, const Conversion& conversion,
                                     const std::stop_token& stop);

}  // namespace framemill::models
