#include <algorithm>
#include <span>

#include "kernels/select_objects.h"

namespace framemill {

std::optional<std::vector<Candidate>> selectObjectsOnCpu(const DetectionHead& head, const SelectionRule& rule,
                                                         int image) {
    std::vector<Candidate> candidates;
    for (int index = 0; index < head.candidates(); ++index) {
        const CandidateScore scored = scoreCandidate(head, image, index, rule.threshold);
        if (!scored.isFinite) return std::nullopt;
        if (scored.passes)
            candidates.push_back(decodeCandidate(head, image, index, scored.score, scored.classId));
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
    if (rule.contenders > 0 && std::ssize(candidates) > rule.contenders) candidates.resize(rule.contenders);

    std::vector<Candidate> objects;
    for (const Candidate& candidate : candidates) {
        if (std::ssize(objects) >= rule.limit) break;
        const auto hidesIt = [&](const Candidate& better) {
            return rule.hides(better, candidate, head.angles.columns > 0);
        };
        const std::span<const Candidate> rivals =
            rule.contenders > 0 ? std::span<const Candidate>(candidates.data(), &candidate) : objects;
        if (rule.suppresses && std::ranges::any_of(rivals, hidesIt)) continue;
        if (!isFinite(candidate)) return std::nullopt;
        for (int column = 0; column < head.extras.columns; ++column)
            if (!isFinite(head.extras.at(image, candidate.row, column))) return std::nullopt;
        objects.push_back(candidate);
    }
    return objects;
}

}  // namespace framemill
