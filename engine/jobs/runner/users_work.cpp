#include "engine/jobs/runner/users_work.h"

#include <map>
#include <set>
#include <tuple>

#include "engine/base/ids.h"
#include "engine/results/corrections/corrections.h"
#include "engine/results/objects/moved_scopes.h"
#include "engine/results/objects/setup.h"

namespace framemill::jobs {
namespace {

using results::objects::FormerNames;

/// Files without rows have no fingerprint, but a renamed folder keeps their names, sizes and times.
void addRowlessFiles(const Ledger& ledger, const JobInputs& inputs, const InputComparison& comparison,
                     FormerNames& names) {
    const auto keyOf = [](const std::string& path, int64_t size, int64_t modified) {
        return std::tuple(size, modified, path.substr(path.rfind('/') + 1));
    };
    std::map<std::tuple<int64_t, int64_t, std::string>, std::vector<std::string>> fresh;
    for (const size_t place : comparison.fresh) {
        const media::InputFile& file = inputs.listing.files[place];
        fresh[keyOf(file.relativePath, file.size, file.modified)].push_back(file.relativePath);
    }
    ledger.forEachKnown([&](const KnownInput& known) {
        const auto same =
            known.hasRows ? fresh.end() : fresh.find(keyOf(known.path, known.size, known.modified));
        if (same != fresh.end() && same->second.size() == 1) names[same->second.front()] = known.path;
    });
}

FormerNames formerNamesOf(const Ledger& ledger, const JobInputs& inputs, const InputComparison& comparison) {
    std::set<std::string_view> vacated;
    for (const InputComparison::Move& move : comparison.moves) vacated.insert(move.from);
    FormerNames names;
    for (const media::InputFile& file : inputs.listing.files)
        names.emplace_hint(names.end(), file.relativePath, "");
    ledger.forEachKnown([&](const KnownInput& known) {
        if (!known.hasRows || vacated.contains(known.path)) return;
        if (const auto [entry, isGone] = names.try_emplace(known.path); !isGone) entry->second = known.path;
    });
    for (const InputComparison::Move& move : comparison.moves) names[move.to] = move.from;
    addRowlessFiles(ledger, inputs, comparison, names);
    return names;
}

/// It changes once the ledger has taken in a renaming.
Seed digestOfNames(const Ledger& ledger) {
    Seed digest;
    ledger.forEachKnown([&](const KnownInput& known) {
        digest = digest.with(known.path).with(known.modified).with(known.fingerprint.contents);
    });
    return digest;
}

}  // namespace

bool hasUsersWork(const results::OutputFolder& output) {
    return pathExists(results::correctionsFile(output.path())) ||
           pathExists(results::objects::setupFile(output.path()));
}

void moveUsersWork(const Ledger& ledger, const results::OutputFolder& output, const JobInputs& inputs,
                   const InputComparison& comparison) {
    results::MovedInputs moves;
    for (const InputComparison::Move& move : comparison.moves)
        moves[{move.from, move.contents}] = {move.to, move.retaggedContents.value_or(move.contents)};
    if (!moves.empty()) results::moveCorrections(output.path(), moves);
    const bool mayHaveMoved =
        !moves.empty() || !comparison.fresh.empty() || pathExists(output.setupsBeforeMoving());
    if (mayHaveMoved && pathExists(results::objects::setupFile(output.path())))
        results::objects::followMovedScopes(output, formerNamesOf(ledger, inputs, comparison),
                                            digestOfNames(ledger));
}

void keepUsersWork(const JobRecord& job, const JobInputs& inputs, const results::OutputFolder& output) {
    if (hasUsersWork(output)) moveUsersWork(Ledger(job), output, inputs, compareInputs(Ledger(job), inputs));
}

}  // namespace framemill::jobs
