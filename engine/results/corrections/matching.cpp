// Which correction speaks of which box.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/results/corrections/corrections.h"

namespace framemill::results {
namespace {

constexpr int64_t framesInStretch = 64;
/// For so many frames after an object has left, a counter may give it as it was last seen.
constexpr int64_t framesOfEcho = 256;
constexpr double leastOverlap = 0.5;

int64_t lastFrameOf(const Correction& correction) {
    return correction.path.back().frame +
           (correction.subject == Correction::Subject::Track ? framesOfEcho : 0);
}

/// 0 if the candidate cannot be what the correction speaks of.
double likeness(const Correction& correction, int64_t frame, bool isOwnOutput,
                const InputCorrections::Candidate& candidate) {
    constexpr double sameBox = 0.995, worthOfClass = 0.1;
    const bool isSameClass = candidate.className == correction.foundClass;
    const Box box = correction.boxAt(frame);
    const bool isEcho = frame > correction.path.back().frame;
    if (box == Box() && candidate.box == Box()) return isSameClass && isOwnOutput && !isEcho ? 1 : 0;
    const double overlap = intersectionOverUnion(box, candidate.box);
    if (isEcho) return overlap >= sameBox && !isOwnOutput ? overlap : 0;
    const bool mayDifferInClass = isOwnOutput || correction.subject == Correction::Subject::Track;
    if (correction.isSeparate || overlap < leastOverlap || !(isSameClass || mayDifferInClass)) return 0;
    return overlap + (isSameClass ? worthOfClass : 0);
}

}  // namespace

Box Correction::boxAt(int64_t frame) const {
    const auto next = std::ranges::lower_bound(path, frame, {}, &Keyframe::frame);
    if (next == path.end()) return path.back().box;
    if (next == path.begin()) return next->box;
    const Keyframe& last = *std::prev(next);
    const double share = double(frame - last.frame) / double(next->frame - last.frame);
    return {std::lerp(last.box.x1, next->box.x1, share), std::lerp(last.box.y1, next->box.y1, share),
            std::lerp(last.box.x2, next->box.x2, share), std::lerp(last.box.y2, next->box.y2, share)};
}

void InputCorrections::add(const Correction& correction) {
    for (int64_t stretch = correction.path.front().frame / framesInStretch;
         stretch <= lastFrameOf(correction) / framesInStretch; ++stretch)
        m_stretches[stretch].push_back(&correction);
}

const Correction* InputCorrections::anyNear(int64_t frame) const {
    const auto stretch = m_stretches.find(frame / framesInStretch);
    return stretch == m_stretches.end() ? nullptr : stretch->second.front();
}

InputCorrections::Ruling InputCorrections::rule(int64_t frame, std::string_view output,
                                                std::span<const Candidate> candidates) const {
    Ruling ruling{.matches = std::vector<const Correction*>(candidates.size())};
    const auto stretch = m_stretches.find(frame / framesInStretch);
    if (stretch == m_stretches.end()) return ruling;

    std::vector<const Correction*> unmatched;
    // What is said of one box goes before what is said of its track, and then the likest pairs go first.
    std::vector<std::tuple<bool, double, size_t, size_t>> pairs;
    for (const Correction* correction : stretch->second) {
        if (frame < correction->path.front().frame || frame > lastFrameOf(*correction)) continue;
        const bool isOwnOutput = correction->output == output;
        if (correction->subject == Correction::Subject::Picture) {
            if (isOwnOutput) ruling.check = correction;
            continue;
        }
        for (size_t index = 0; index < candidates.size(); ++index)
            if (const double score = likeness(*correction, frame, isOwnOutput, candidates[index]); score > 0)
                pairs.emplace_back(correction->subject == Correction::Subject::Track, -score, index,
                                   unmatched.size());
        unmatched.push_back(correction);
    }
    std::ranges::sort(pairs);
    for (const auto& [isTrack, score, candidate, correction] : pairs) {
        const Correction*& match = ruling.matches[candidate];
        const bool isOverruled = isTrack && match && match->subject == Correction::Subject::Box;
        if (!match) match = unmatched[correction];
        if (isOverruled || match == unmatched[correction]) unmatched[correction] = nullptr;
    }
    for (const Correction* correction : unmatched)
        if (correction && correction->subject == Correction::Subject::Box &&
            correction->verdict == Verdict::Right && correction->output == output)
            ruling.missing.push_back(correction);
    return ruling;
}

}  // namespace framemill::results
