#include "engine/jobs/store/renamed_folders.h"

#include <algorithm>
#include <optional>
#include <ranges>
#include <vector>

namespace framemill::jobs {
namespace {

// Here a folder's name ends with a slash, and that of the top folder is empty.

std::string folderAbove(std::string_view path) {
    path.remove_suffix(1);
    return std::string(path.substr(0, path.rfind('/') + 1));
}

auto entriesIn(const PresentNames& names, const std::string& folder) {
    return std::ranges::subrange(names.lower_bound(folder), names.end()) |
           std::views::take_while([folder](const auto& entry) { return entry.first.starts_with(folder); });
}

/// What `folder` is called now, if a file that was `former` in it has kept its depth below it.
std::optional<std::string> folderAfter(const std::string& folder, std::string_view former, std::string name) {
    for (auto levels = std::ranges::count(former.substr(folder.size()), '/'); levels >= 0; --levels) {
        if (name.empty()) return std::nullopt;
        name = folderAbove(name);
    }
    return name;
}

class FolderFollower {
public:
    FolderFollower(const PresentNames& inputs, const RenamingSigns& signs)
        : m_inputs(inputs), m_signs(signs) {
        for (const auto& [former, name] : inputs)
            if (!name.empty()) {
                m_presentNames.emplace_hint(m_presentNames.end(), former, name);
                m_formerNames.emplace(name, former);
            }
    }

    /// The nearest folder that has any files left tells. The top folder tells nothing of a camera's folder.
    std::optional<std::string> nameOf(const std::string& gone) {
        std::string folder = folderAbove(gone);
        while (entriesIn(m_presentNames, folder).empty()) {
            if (!folder.empty()) folder = folderAbove(folder);
            if (folder.empty()) return std::nullopt;
        }
        const auto [known, isNew] = m_folders.try_emplace(folder);
        Destination& destination = known->second;
        if (isNew) destination.folder = destinationOf(folder);
        if (!destination.folder) return std::nullopt;
        if (isNew) destination.hasMovedWhole = hasMovedWhole(folder, *destination.folder);
        const std::string name = *destination.folder + gone.substr(folder.size());
        return destination.hasMovedWhole || m_signs.hasKeptFolder(gone, name) ? std::optional(name)
                                                                              : std::nullopt;
    }

private:
    /// Where the files that are left of a folder have gone.
    struct Destination {
        std::optional<std::string> folder;
        bool hasMovedWhole = false;
    };

    /// No file may have stayed, and most must have gone to one folder that has no others. So a collection of
    /// the best photos of several cameras is not taken for one of them.
    std::optional<std::string> destinationOf(const std::string& folder) const {
        std::map<std::string, int64_t> votes;
        int64_t files = 0;
        for (const auto& [former, name] : entriesIn(m_presentNames, folder)) {
            ++files;
            if (const std::optional<std::string> after = folderAfter(folder, former, name)) ++votes[*after];
        }
        const auto most =
            std::ranges::find_if(votes, [&](const auto& vote) { return 2 * vote.second > files; });
        if (most == votes.end() || votes.contains(folder)) return std::nullopt;
        const auto isOwn = [&](const auto& entry) { return entry.second.starts_with(folder); };
        return std::ranges::all_of(entriesIn(m_formerNames, most->first), isOwn) ? std::optional(most->first)
                                                                                 : std::nullopt;
    }

    /// Unless it is the same folder on disk, most of all its own files must have gone there, as in a copy.
    bool hasMovedWhole(const std::string& folder, const std::string& after) const {
        const bool isGone = !m_signs.exists(folder);
        int64_t own = 0, moved = 0;
        for (const auto& [former, name] : entriesIn(m_inputs, folder)) {
            const bool isOwn = folderAbove(former) == folder;
            own += isOwn ? 1 : 0;
            if (name.empty() || folderAfter(folder, former, name) != after) continue;
            if ((isOwn || isGone) && m_signs.hasKeptFolder(former, name)) return true;
            moved += isOwn ? 1 : 0;
        }
        return 2 * moved > own;
    }

    const PresentNames& m_inputs;
    const RenamingSigns& m_signs;
    /// Of the files that are left, and the reverse.
    PresentNames m_presentNames;
    PresentNames m_formerNames;
    std::map<std::string, Destination> m_folders;
};

}  // namespace

PresentNames namesInRenamedFolders(const PresentNames& inputs, const RenamingSigns& signs) {
    FolderFollower follower(inputs, signs);
    PresentNames followed;
    for (const auto& [former, name] : inputs)
        if (const std::optional<std::string> after = name.empty() ? follower.nameOf(former) : std::nullopt)
            followed.emplace_hint(followed.end(), former, *after);
    return followed;
}

void dropTakenNames(PresentNames& followed, const PresentNames& inputs) {
    std::vector<std::string> taken;
    PresentNames claimants;
    for (const auto& [former, name] : inputs)
        if (const auto wish = followed.find(former); wish == followed.end()) {
            taken.push_back(name.empty() ? former : name);
        } else if (!claimants.emplace(wish->second, former).second) {
            followed.erase(wish);
            taken.push_back(former);
        }
    // One that is dropped keeps its old name, which another may have wanted.
    while (!taken.empty()) {
        const auto claimant = claimants.extract(taken.back());
        taken.pop_back();
        if (!claimant) continue;
        followed.erase(claimant.mapped());
        taken.push_back(claimant.mapped());
    }
}

}  // namespace framemill::jobs
