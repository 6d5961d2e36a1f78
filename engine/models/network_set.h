#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/models/networks/network_spec.h"

namespace framemill::models {

/// A model that is a folder of several networks, such as an encoder and a decoder. A manifest in the folder
/// names them, and stands for the model wherever another has its ONNX file. docs/reference/models.md has its
/// form.
struct NetworkSet {
    struct Member {
        std::filesystem::path file;
        ModelSignature signature;
    };

    /// The model's name in messages.
    std::string id;
    std::filesystem::path manifest;
    /// Which head runs it (heads/architectures.h); empty if it names none.
    std::string architecture;
    std::map<std::string, Member> networks;
    /// All that belongs to it beside the manifest, relative to the folder: networks, their external weights,
    /// and such files as a tokenizer's.
    std::vector<std::filesystem::path> files;

    /// The manifest, and then `files`.
    std::vector<std::filesystem::path> sourceFiles() const;
    /// Ready for a back end. `inputs` need only say what the file does not; no `outputs` stand for all.
    /// Throws UnsupportedModel.
    NetworkSpec specOf(const std::string& network, std::vector<InputSpec> inputs = {},
                       std::vector<std::string> outputs = {}) const;
};

/// Reads the manifest and the networks' signatures, without loading weights. Throws UnsupportedModel.
NetworkSet readNetworkSet(const std::filesystem::path& manifest, const std::string& id);

}  // namespace framemill::models
