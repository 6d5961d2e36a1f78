#include "engine/results/objects/moved_scopes.h"

#include <algorithm>
#include <set>

#include "engine/results/camera_times.h"
#include "engine/results/objects/setup.h"

namespace framemill::results::objects {
namespace {

/// Whether `test` holds for the value of any name that lies in `scope`.
bool anyNameIn(const FormerNames& names, const std::string& scope, const auto& test) {
    for (auto entry = names.lower_bound(scope); entry != names.end() && entry->first.starts_with(scope);
         ++entry)
        if (liesIn(entry->first, scope) && test(entry->first, entry->second)) return true;
    return false;
}

class ScopeMover {
public:
    explicit ScopeMover(const FormerNames& names) : m_formerNames(names) {
        for (const auto& [name, former] : names)
            if (!former.empty()) m_presentNames.emplace(former, name);
    }

    /// Where a setting for `typed` belongs now. `typed` itself stays while it has new files or old rows.
    std::vector<std::string> scopesAfter(const std::string& typed) const {
        const std::string scope = clockScopeNamed(typed);
        const std::set<std::string> targets = targetsOf(scope);
        if (targets.empty()) return {typed};
        std::vector<std::string> scopes(targets.begin(), targets.end());
        if (anyNameIn(m_formerNames, scope, [](const auto&, const auto& former) { return former.empty(); }))
            scopes.push_back(typed);
        return scopes;
    }

private:
    /// None while any of its files has stayed. A file that joins another camera's takes that one's settings.
    std::set<std::string> targetsOf(const std::string& scope) const {
        std::set<std::string> targets;
        const auto hasStayed = [&](const std::string& former, const std::string& name) {
            std::filesystem::path target = name;
            for (auto depth = std::ranges::count(former.substr(scope.size()), '/'); depth > 0; --depth)
                target = target.parent_path();
            targets.insert(target.string());
            return liesIn(name, scope);
        };
        if (anyNameIn(m_presentNames, scope, hasStayed)) return {};
        std::erase_if(targets, [&](const std::string& target) {
            return anyNameIn(m_formerNames, target, [&](const auto&, const std::string& former) {
                return !former.empty() && !liesIn(former, scope);
            });
        });
        return targets;
    }

    const FormerNames& m_formerNames;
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

}  // namespace

void followMovedScopes(const std::filesystem::path& outputFolder, const FormerNames& names) {
    const Setup before = readSetup(outputFolder);
    const ScopeMover mover(names);
    Setup setup = before;
    const auto nameAndScope = [](const auto& drawn) { return std::pair(drawn.name, drawn.shape.folder); };
    if (setup.lines) moveShapes(*setup.lines, mover, nameAndScope);
    if (setup.zones) moveShapes(*setup.zones, mover, nameAndScope);
    moveShapes(setup.calibrations, mover, [](const Calibration& road) { return road.shape.folder; });
    setup.clocks.clear();
    for (const auto& [typed, setting] : before.clocks)
        for (const std::string& scope : mover.scopesAfter(typed))
            if (scope != typed || !setup.clocks.contains(scope)) setup.clocks[scope] = setting;
    if (setupText(setup) != setupText(before)) writeSetup(outputFolder, setup);
}

}  // namespace framemill::results::objects
