#pragma once

// What of a job must not reach its output folder.

#include <string>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/workflow/value.h"

namespace framemill::jobs {

/// What stands for a secret in a definition or in parameters.
constexpr const char* hiddenText = "********";

struct Secrets {
    /// The bare definition and the parameters, with hiddenText for all that follows.
    Value definition;
    Value parameters;
    /// The values of inputs of kind `secret`, and the texts under names such as `api_key`.
    std::vector<std::string> keys;
    /// Those, and all texts that may hold a key: whatever a step could send over the network, an address with
    /// a password or a query, and Python code.
    std::vector<std::string> texts;
};

/// Whether an entry of a definition's inputs has the kind `secret`.
bool isOfKindSecret(const Value& input);

/// Throws Error if the definition or the parameters cannot be read.
Secrets findSecrets(const JobSettings& settings);

/// `text` with each of `secrets` masked as Roboflow does. Those under 8 bytes stay: they would be found in
/// other texts by chance, and so be given away.
std::string withSecretsMasked(std::string text, const std::vector<std::string>& secrets);
/// A secret's first and last two characters around stars, or the stars alone for a short one.
std::string maskOf(const std::string& secret);

}  // namespace framemill::jobs
