#include "engine/blocks/sahi/seams.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "engine/vision/box_index.h"
#include "engine/vision/mask_overlap.h"

namespace framemill::blocks {
namespace {

/// Detectors misname pieces, but a rider also overlaps a bicycle.
constexpr double leastAgreementAcrossClasses = 0.55;
/// A cut piece that lies within another agrees less than one that matches it.
constexpr double worthOfContainment = 0.6;
/// In pixels. It keeps the rounding of a sliver from deciding.
constexpr double slack = 1.5;

/// Two pieces along one axis of the band that their slices share.
struct Stretches {
    Stretches(std::pair<double, double> first, std::pair<double, double> second, double from, double to) {
        const auto inBand = [&](double position) { return std::clamp(position, from, to); };
        shared = inBand(std::min(first.second, second.second)) - inBand(std::max(first.first, second.first));
        whole = inBand(std::max(first.second, second.second)) - inBand(std::min(first.first, second.first));
    }

    double agreement() const { return std::max(shared + slack, 0.0) / (whole + slack); }

    double shared;
    double whole;
};

/// About the IoU of the boxes within the band, which is a mere line between slices that do not overlap.
double agreementOfBoxes(const Box& first, const Box& second, const Box& band) {
    const Stretches across({first.x1, first.x2}, {second.x1, second.x2}, band.x1, band.x2);
    const Stretches down({first.y1, first.y2}, {second.y1, second.y2}, band.y1, band.y2);
    const bool meetAtACorner = across.shared <= 0 && down.shared <= 0;
    return meetAtACorner ? 0 : across.agreement() * down.agreement();
}

/// A slice shows less of a round or slanting object than the other's box has in the band, so IoU is low
/// there.
double containmentOf(const Piece& part, const Piece& other) {
    const bool overlap = part.row.box.intersected(other.row.box).area() > 0;
    return part.isWhole() || !overlap ? 0 : part.row.box.shareWithin(other.reach());
}

/// Nothing if the band holds no pixel of either.
std::optional<double> agreementOfMasks(const Mask& first, const Mask& second, const Box& band) {
    const Rect region{int(band.x1), int(band.y1), int(band.width()), int(band.height())};
    const int64_t shared = sharedArea(first, second, region);
    const int64_t whole = areaWithin(first, region) + areaWithin(second, region) - shared;
    return whole == 0 ? std::nullopt : std::optional(double(shared) / double(whole));
}

double agreementOf(const Piece& first, const Piece& second, double least) {
    const Box band{std::max(first.view.x1, second.view.x1), std::max(first.view.y1, second.view.y1),
                   std::min(first.view.x2, second.view.x2), std::min(first.view.y2, second.view.y2)};
    if (band.width() < 0 || band.height() < 0) return 0;
    const double contained = std::max(containmentOf(first, second), containmentOf(second, first));
    const double boxes =
        std::max(agreementOfBoxes(first.row.box, second.row.box, band), worthOfContainment * contained);
    const bool masksMayDecide = first.row.mask && second.row.mask && boxes > 0 && (boxes + 1) / 2 >= least;
    if (!masksMayDecide) return boxes;
    return (boxes + agreementOfMasks(*first.row.mask, *second.row.mask, band).value_or(boxes)) / 2;
}

struct Match {
    int first;
    int second;
    double worth;
};

/// Best first.
std::vector<Match> findMatches(const std::vector<Piece>& pieces, double leastAgreement) {
    std::vector<Box> boxes;
    boxes.reserve(pieces.size());
    for (const Piece& piece : pieces)
        boxes.push_back(piece.row.box.grown(piece.isWhole() ? 0 : piece.tolerance()));
    const BoxIndex index(boxes);
    std::vector<Match> matches;
    for (int first = 0; first < std::ssize(pieces); ++first)
        for (const int second : index.overlapping(boxes[first])) {
            if (second <= first || pieces[first].viewNumber == pieces[second].viewNumber) continue;
            const bool isOneClass = pieces[first].row.classId == pieces[second].row.classId;
            const double least = std::max(leastAgreement, isOneClass ? 0 : leastAgreementAcrossClasses);
            const double agreement = agreementOf(pieces[first], pieces[second], least);
            if (agreement > 0 && agreement >= least)
                matches.push_back({first, second, agreement - (isOneClass ? 0 : 0.2)});
        }
    std::ranges::stable_sort(matches, std::greater(), &Match::worth);
    return matches;
}

/// Disjoint sets of pieces, none with two from one slice.
class Groups {
public:
    explicit Groups(const std::vector<Piece>& pieces) : m_parents(pieces.size()) {
        std::iota(m_parents.begin(), m_parents.end(), 0);
        m_views.reserve(pieces.size());
        for (const Piece& piece : pieces) m_views.push_back({piece.viewNumber});
    }

    int groupOf(int piece) const {
        while (m_parents[piece] != piece) piece = m_parents[piece];
        return piece;
    }

    void joinUnlessToldApart(int first, int second) {
        int larger = groupOf(first), smaller = groupOf(second);
        if (m_views[larger].size() < m_views[smaller].size()) std::swap(larger, smaller);
        if (std::ranges::any_of(m_views[smaller], [&](int view) { return m_views[larger].contains(view); }))
            return;
        m_views[larger].merge(m_views[smaller]);
        m_parents[smaller] = larger;
    }

private:
    std::vector<int> m_parents;
    std::vector<std::set<int>> m_views;
};

}  // namespace

std::vector<Assembly> joinAcrossSeams(const std::vector<Piece>& pieces, double leastAgreement) {
    Groups groups(pieces);
    for (const Match& match : findMatches(pieces, leastAgreement))
        groups.joinUnlessToldApart(match.first, match.second);

    std::vector<Assembly> objects;
    std::vector<std::optional<size_t>> objectOfGroup(pieces.size());
    for (int piece = 0; piece < std::ssize(pieces); ++piece) {
        std::optional<size_t>& object = objectOfGroup[groups.groupOf(piece)];
        if (object) {
            objects[*object].add(Assembly(pieces[piece]));
        } else {
            object = objects.size();
            objects.emplace_back(pieces[piece]);
        }
    }
    return objects;
}

}  // namespace framemill::blocks
