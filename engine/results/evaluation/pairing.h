#pragma once

// Tells which labels belong to which of a job's pictures. docs/reference/evaluating.md has the rules.

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

namespace framemill::results::evaluation {

struct PictureName {
    /// The folder that the user named, if it is known.
    std::filesystem::path root;
    /// From there.
    std::filesystem::path path;
    /// If not, a dot in the name is part of it.
    bool hasExtension = true;
};

struct Pairing {
    /// For each labelled name, the index of the job's.
    std::vector<std::optional<size_t>> partners;
    /// For each name of either side, whether it has no partner because it fits several, or shares one.
    std::vector<bool> ambiguousLabels;
    std::vector<bool> ambiguousInputs;
};

/// Pairs one with one, and never guesses.
Pairing pairByName(std::span<const PictureName> labelled, std::span<const PictureName> inputs);

/// Whether it is like `name_jpg.rf.HASH.jpg`, as Roboflow calls its copy of `name.jpg`.
bool isRoboflowCopy(const PictureName& name);

}  // namespace framemill::results::evaluation
