#pragma once

// A *round* is what was left of a job at one moment, cut into shards. It has a folder of its own:
//
//     OUT/.framemill/shards/ROUND/manifest.json    the round is open while this exists
//                                 finished.json    the manifest, and all that `shard merge` leaves
//                                 models/          where the tasks may run on other machines
//                                 chosen/          see chosen_models.h
//                                 SHARD/inputs
//                                 SHARD/ATTEMPT/   see attempt.h

#include <filesystem>
#include <optional>
#include <string>

#include "engine/jobs/job_settings.h"

namespace framemill::jobs {

constexpr int mostShards = 100'000;

struct Manifest {
    /// The round's folder. It is not written down, but is wherever the file is found.
    std::filesystem::path folder;
    /// The version of the Framemill that wrote the file; empty unless it was read from there.
    std::string release;
    /// JobRecord::token() and JobIdentity::hash.
    std::string jobToken;
    std::string identity;
    std::filesystem::path inputRoot;
    std::filesystem::path dataFolder;
    int shards = 0;
    int tasksOnMachine = 1;
    /// As the tasks need them. The output is the one that holds `folder`.
    JobSettings settings;
    /// The definition and the parameters are in secretsFile(), and not in the manifest. Once that has been
    /// read back, only settingsForTask() has them.
    bool hasSecrets = false;

    std::filesystem::path file() const { return folder / "manifest.json"; }
    /// In the data folder.
    std::filesystem::path secretsFile() const;
    std::filesystem::path finishedFile() const { return folder / "finished.json"; }
    std::filesystem::path shardFolder(int shard) const { return folder / std::to_string(shard); }
    std::filesystem::path inputsOf(int shard) const { return shardFolder(shard) / "inputs"; }
};

/// The folder that holds the rounds of a job's output.
std::filesystem::path roundsIn(const std::filesystem::path& output);

/// It is marked with this release. Throws StorageError, or Refusal if it could not be read back.
void writeManifest(const Manifest& manifest);
/// Throws Refusal.
Manifest readManifest(const std::filesystem::path& file);
/// Also that of a finished round. Throws Refusal.
Manifest readManifestEvenIfFinished(const std::filesystem::path& file);
/// With the secrets, from the data folder or else from $FRAMEMILL_SECRETS. Throws Refusal.
JobSettings settingsForTask(const Manifest& manifest);
/// Throws Refusal, since another release might give other rows.
void requireThisRelease(const Manifest& manifest);
/// Nothing if no round is open, or its manifest is unusable.
std::optional<Manifest> openManifestIn(const std::filesystem::path& output);

}  // namespace framemill::jobs
