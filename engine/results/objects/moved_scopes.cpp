#include "engine/results/objects/moved_scopes.h"

#include <algorithm>
#include <set>

#include <fmt/chrono.h>

#include "engine/base/os/file.h"
#include "engine/media/input_listing.h"
#include "engine/results/camera_times.h"
#include "engine/results/objects/setup.h"

namespace framemill::results::objects {
namespace {

/// Of the names that lie in `scope`, each with its other name.
void forEachNameIn(const FormerNames& names, const std::string& scope, const auto& visit) {
    for (auto entry = names.lower_bound(scope); entry != names.end() && entry->first.starts_with(scope);
         ++entry)
        if (liesIn(entry->first, scope)) visit(entry->first, entry->second);
}

class ScopeMover {
public:
    ScopeMover(const FormerNames& names, std::set<std::string> scopes)
        : m_formerNames(names), m_scopes(std::move(scopes)) {
        for (const auto& [name, former] : names)
            if (!former.empty()) m_presentNames.emplace(former, name);
    }

    /// Where a setting for `typed` belongs now. `typed` itself stays unless all has left for
    /// other scopes, since files that have joined another camera's may come back.
    std::vector<std::string> scopesAfter(const std::string& typed) const {
        const std::string scope = clockScopeNamed(typed);
        std::map<std::string, std::string> left;
        bool haveAllLeft = true, isInUse = false;
        forEachNameIn(m_presentNames, scope, [&](const std::string& former, const std::string& name) {
            if (liesIn(name, scope))
                haveAllLeft = false;
            else
                left.emplace(former, name);
        });
        forEachNameIn(m_formerNames, scope,
                      [&](const std::string&, const std::string& former) { isInUse |= former.empty(); });
        const std::set<std::string> targets = targetsOf(scope, left, haveAllLeft);
        std::vector<std::string> scopes(targets.begin(), targets.end());
        if (targets.empty() || !haveAllLeft || isInUse) scopes.push_back(typed);
        return scopes;
    }

private:
    /// The scope's new name if it was renamed as a whole, and else the folders that its files are in now. A
    /// file that has joined another camera's, or come back to its own, takes that one's settings.
    std::set<std::string> targetsOf(const std::string& scope, const std::map<std::string, std::string>& left,
                                    bool haveAllLeft) const {
        std::map<std::string, bool> asked;
        const auto isOwn = [&](const std::string& folder) {
            const auto [entry, isNew] = asked.try_emplace(folder);
            if (isNew) entry->second = isFilledFrom(scope, folder);
            return entry->second;
        };
        std::set<std::string> targets;
        for (const auto& [former, name] : left) {
            const std::string below = former.substr(scope.size());
            const std::string renamed =
                name.ends_with(below) ? name.substr(0, name.size() - below.size()) : "";
            if (haveAllLeft && !renamed.empty() && isOwn(renamed))
                targets.insert(renamed);
            else if (const std::string folder = std::filesystem::path(name).parent_path();
                     isOwn(folder) && (haveAllLeft || !m_scopes.contains(folder)))
                targets.insert(folder);
        }
        return targets;
    }

    /// Whether most of the folder's known files come from `scope`. The top folder, whose settings are every
    /// camera's, must have no others at all.
    bool isFilledFrom(const std::string& scope, const std::string& folder) const {
        int64_t own = 0, others = 0;
        forEachNameIn(m_formerNames, folder, [&](const std::string&, const std::string& former) {
            if (!former.empty() || folder.empty()) ++(liesIn(former, scope) ? own : others);
        });
        return folder.empty() ? others == 0 : own > others;
    }

    const FormerNames& m_formerNames;
    /// Those that have settings.
    std::set<std::string> m_scopes;
    /// The reverse, for those that have a former one.
    FormerNames m_presentNames;
};

/// Where two come to be the same by `keyOf`, the one that has moved holds.
template <class Drawn>
void moveShapes(std::vector<Drawn>& list, const ScopeMover& mover, const auto& keyOf) {
    std::vector<Drawn> after;
    for (const Drawn& drawn : list)
        for (const std::string& scope : mover.scopesAfter(drawn.shape.folder)) {
            Drawn placed = drawn;
            placed.shape.folder = scope;
            const auto same = std::ranges::find(after, keyOf(placed), keyOf);
            if (same == after.end())
                after.push_back(std::move(placed));
            else if (scope != drawn.shape.folder)
                *same = std::move(placed);
        }
    list = std::move(after);
}

std::set<std::string> scopesOf(const Setup& setup) {
    std::set<std::string> scopes;
    const auto add = [&](const auto& list) {
        for (const auto& drawn : list) scopes.insert(clockScopeNamed(drawn.shape.folder));
    };
    if (setup.lines) add(*setup.lines);
    if (setup.zones) add(*setup.zones);
    add(setup.calibrations);
    for (const auto& [typed, setting] : setup.clocks) scopes.insert(clockScopeNamed(typed));
    return scopes;
}

/// A video's name may tell its time. Nothing if the new name takes the place of the video's own clock.
std::optional<std::string> clockAfterRenaming(const std::string& setting, const std::string& former,
                                              const std::string& name) {
    if (media::mediaKindOf(name) != media::MediaKind::Video) return setting;
    const std::optional<media::CaptureTime> before = media::timeInVideoName(former),
                                            after = media::timeInVideoName(name);
    if (after) return before && before->seconds == after->seconds ? std::optional(setting) : std::nullopt;
    if (!before) return setting;
    CameraTimes times({{former, setting}}, {});
    times.placeVideos({{.input = clockScopeNamed(former), .time = before}});
    const std::chrono::seconds start(times.videos().begin()->second.start / CameraTimes::second);
    return fmt::format("{:%F %T}", std::chrono::sys_seconds(start));
}

Setup withMovedScopes(const Setup& before, const FormerNames& names) {
    const ScopeMover mover(names, scopesOf(before));
    Setup setup = before;
    const auto nameAndScope = [](const auto& drawn) { return std::pair(drawn.name, drawn.shape.folder); };
    if (setup.lines) moveShapes(*setup.lines, mover, nameAndScope);
    if (setup.zones) moveShapes(*setup.zones, mover, nameAndScope);
    moveShapes(setup.calibrations, mover, [](const Calibration& road) { return road.shape.folder; });
    setup.clocks.clear();
    for (const auto& [typed, setting] : before.clocks)
        for (const std::string& scope : mover.scopesAfter(typed))
            if (const std::optional<std::string> clock = clockAfterRenaming(setting, typed, scope);
                clock && (scope != typed || !setup.clocks.contains(scope)))
                setup.clocks[scope] = *clock;
    return setup;
}

}  // namespace

void followMovedScopes(const OutputFolder& output, const FormerNames& names, Seed records) {
    const auto isRenamed = [](const auto& entry) {
        return !entry.second.empty() && entry.second != entry.first;
    };
    if (std::ranges::none_of(names, isRenamed) && !pathExists(output.setupsBeforeMoving())) return;
    const auto folderOfSetupBefore = [&](const Setup& moved) {
        return output.setupsBeforeMoving() / records.with(setupText(moved)).uuid();
    };
    const Setup present = readSetup(output.path());
    // A run may have been cut off after this, and before its records had the new names.
    const bool hasMoved = pathExists(setupFile(folderOfSetupBefore(present)));
    const Setup before = hasMoved ? readSetup(folderOfSetupBefore(present)) : present;
    const Setup after = withMovedScopes(before, names);
    if (setupText(after) == setupText(present)) return;
    createFolders(folderOfSetupBefore(after));
    writeSetup(folderOfSetupBefore(after), before);
    writeSetup(output.path(), after);
}

}  // namespace framemill::results::objects
