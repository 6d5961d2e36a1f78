#include "engine/results/evaluation/scoring.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <string_view>

#include "engine/vision/box_index.h"

namespace framemill::results::evaluation {
namespace {

/// IoU 0.5, 0.55 and so on to 0.95.
constexpr int iouLevels = 10;

enum class Verdict : uint8_t { Wrong, Right, InCrowd };

struct Judged {
    double confidence = 0;
    std::array<Verdict, iouLevels> verdicts{};
};

/// Of one class, over all pictures.
struct Tally {
    int64_t labelled = 0;
    std::vector<Judged> findings;
};

/// Of one class, in one picture.
struct ClassBoxes {
    std::vector<Box> objects;
    std::vector<Box> crowds;
    std::vector<const Finding*> findings;
};

/// Rounded as NumPy's linspace does, since an IoU or a recall often lies exactly on a step.
double evenStep(double first, double last, int steps, int index) {
    return index == steps - 1 ? last : index * ((last - first) / (steps - 1)) + first;
}

std::optional<double> ratio(int64_t part, int64_t whole) {
    return whole > 0 ? std::optional(double(part) / double(whole)) : std::nullopt;
}

double shareInside(const Box& box, const Box& region) {
    const Box shared{std::max(box.x1, region.x1), std::max(box.y1, region.y1), std::min(box.x2, region.x2),
                     std::min(box.y2, region.y2)};
    return shared.width() > 0 && shared.height() > 0 ? shared.area() / box.area() : 0;
}

/// Gives each finding, the most confident first, the free label that it overlaps most.
class Matcher {
public:
    explicit Matcher(const ClassBoxes& boxes)
        : m_boxes(boxes), m_objects(boxes.objects), m_crowds(boxes.crowds), m_isTaken(boxes.objects.size()) {}

    Judged judge(const Finding& finding) {
        std::vector<std::pair<int, double>> overlaps;
        for (const int index : m_objects.overlapping(finding.box))
            overlaps.emplace_back(index, intersectionOverUnion(finding.box, m_boxes.objects[index]));
        double inCrowd = 0;
        for (const int index : m_crowds.overlapping(finding.box))
            inCrowd = std::max(inCrowd, shareInside(finding.box, m_boxes.crowds[index]));

        Judged judged{finding.confidence};
        for (int level = 0; level < iouLevels; ++level) {
            const double least = evenStep(0.5, 0.95, iouLevels, level);
            if (take(overlaps, level, least))
                judged.verdicts[level] = Verdict::Right;
            else if (inCrowd >= least)
                judged.verdicts[level] = Verdict::InCrowd;
        }
        return judged;
    }

private:
    bool take(std::span<const std::pair<int, double>> overlaps, int level, double least) {
        int best = -1;
        for (const auto& [index, overlap] : overlaps) {
            // Of two equal overlaps, pycocotools takes the later.
            if (m_isTaken[index][level] || overlap < least) continue;
            best = index;
            least = overlap;
        }
        if (best >= 0) m_isTaken[best][level] = true;
        return best >= 0;
    }

    const ClassBoxes& m_boxes;
    BoxIndex m_objects;
    BoxIndex m_crowds;
    std::vector<std::array<bool, iouLevels>> m_isTaken;
};

void addPicture(const Comparison& picture, std::map<std::string_view, Tally>& tallies) {
    std::map<std::string_view, ClassBoxes> classes;
    for (const Label& label : picture.labels) {
        ClassBoxes& boxes = classes[label.className];
        (label.isCrowd ? boxes.crowds : boxes.objects).push_back(label.box);
    }
    for (const Finding& finding : picture.findings) classes[finding.className].findings.push_back(&finding);
    for (auto& [name, boxes] : classes) {
        Tally& tally = tallies[name];
        tally.labelled += std::ssize(boxes.objects);
        std::ranges::stable_sort(boxes.findings, std::greater(), &Finding::confidence);
        Matcher matcher(boxes);
        for (const Finding* finding : boxes.findings) tally.findings.push_back(matcher.judge(*finding));
    }
}

/// The mean, over 101 recalls, of the best precision at that recall or beyond. Needs labels, and a ranking.
double averagePrecision(const Tally& tally, int level) {
    constexpr int recalls = 101;
    std::vector<double> precisionAtMatch;
    int64_t found = 0;
    for (const Judged& finding : tally.findings) {
        found += finding.verdicts[level] != Verdict::InCrowd;
        if (finding.verdicts[level] == Verdict::Right)
            precisionAtMatch.push_back(double(precisionAtMatch.size() + 1) / double(found));
    }
    double sum = 0, best = 0;
    size_t matches = precisionAtMatch.size();
    for (int step = recalls - 1; step >= 0; --step) {
        while (matches > 0 && double(matches) / double(tally.labelled) >= evenStep(0, 1, recalls, step))
            best = std::max(best, precisionAtMatch[--matches]);
        sum += best;
    }
    return sum / recalls;
}

/// A number that is easy to type, and parts two confidences. They are single precision, as in ResultFilter.
double shortThreshold(float kept, float dropped) {
    for (int64_t scale = 100; scale <= 1'000'000'000; scale *= 10) {
        const double nearest = std::round(double(kept) * double(scale));
        const double below = (float(nearest / double(scale)) <= kept ? nearest : nearest - 1) / double(scale);
        if (float(below) > dropped) return below;
    }
    return kept;
}

/// Ranks the findings, and gives all but the mAPs.
Scores countRanked(Tally& tally) {
    std::vector<Judged>& ranked = tally.findings;
    std::ranges::stable_sort(ranked, std::greater(), &Judged::confidence);
    Scores scores{.counts = {.labelled = tally.labelled}};
    Counts& counts = scores.counts;
    const auto distance = [](const Counts& some) { return std::abs(some.found - some.labelled); };
    for (size_t i = 0; i < ranked.size(); ++i) {
        counts.found += ranked[i].verdicts[0] != Verdict::InCrowd;
        counts.matched += ranked[i].verdicts[0] == Verdict::Right;
        const auto kept = float(ranked[i].confidence);
        const float next = i + 1 < ranked.size() ? float(ranked[i + 1].confidence) : -1;
        if (next == kept || counts.labelled == 0) continue;
        if (!scores.bestThreshold || distance(counts) <= distance(scores.bestThreshold->counts))
            scores.bestThreshold = Threshold{shortThreshold(kept, next), counts};
    }
    return scores;
}

Scores scoreClass(Tally& tally) {
    Scores scores = countRanked(tally);
    if (tally.labelled == 0) return scores;
    double sum = 0;
    for (int level = 0; level < iouLevels; ++level) sum += averagePrecision(tally, level);
    scores.map50 = averagePrecision(tally, 0);
    scores.map = sum / iouLevels;
    return scores;
}

std::optional<double> meanOf(const std::map<std::string, Scores>& classes,
                             std::optional<double> Scores::* figure) {
    double sum = 0;
    int count = 0;
    for (const auto& [name, scores] : classes) {
        sum += (scores.*figure).value_or(0);
        count += (scores.*figure).has_value();
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

}  // namespace

std::optional<double> Counts::precision() const {
    return ratio(matched, found);
}

std::optional<double> Counts::recall() const {
    return ratio(matched, labelled);
}

std::optional<double> Counts::countError() const {
    return ratio(found - labelled, labelled);
}

Scorecard score(std::span<const Comparison> pictures) {
    std::map<std::string_view, Tally> tallies;
    for (const Comparison& picture : pictures) addPicture(picture, tallies);

    Scorecard card;
    Tally pooled;
    for (auto& [name, tally] : tallies) {
        card.classes.emplace(name, scoreClass(tally));
        pooled.labelled += tally.labelled;
        pooled.findings.insert(pooled.findings.end(), tally.findings.begin(), tally.findings.end());
    }
    card.all = countRanked(pooled);
    card.all.map50 = meanOf(card.classes, &Scores::map50);
    card.all.map = meanOf(card.classes, &Scores::map);
    card.foundInCrowds = std::ssize(pooled.findings) - card.all.counts.found;
    return card;
}

}  // namespace framemill::results::evaluation
