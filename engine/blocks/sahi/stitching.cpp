#include "engine/blocks/sahi/stitching.h"

#include <algorithm>

#include "engine/blocks/sahi/seams.h"
#include "engine/vision/box_index.h"
#include "engine/vision/overlap_filter.h"

namespace framemill::blocks {
namespace {

/// The IoU from which the slices and the overview mean the same object.
constexpr double sameObject = 0.5;
/// The share of a piece that must lie within an object to be a part of it.
constexpr double mostlyInside = 0.75;
/// Of the overview's longer side. Where the slices found nothing, a smaller speck is no evidence.
constexpr double leastAddedSide = 0.05;

std::vector<Piece> piecesOf(std::vector<SliceFindings>& findings, bool ofOverview, Size picture) {
    std::vector<Piece> pieces;
    for (int number = 0; number < std::ssize(findings); ++number)
        if (SliceFindings& found = findings[number]; found.isOverview == ofOverview)
            for (Detection& row : withoutDoubles(std::move(found.rows)))
                pieces.emplace_back(std::move(row), found.slice, number, picture);
    return pieces;
}

/// An object as the slices or the overview show it.
struct Candidate {
    explicit Candidate(Assembly pieces)
        : assembly(std::move(pieces)),
          row(assembly.detection()),
          isSeenWhole(assembly.wholePiece() != nullptr),
          hasLooseEnd(assembly.hasLooseEnd()) {}

    Assembly assembly;
    Detection row;
    bool isSeenWhole;
    bool hasLooseEnd;
    bool isDropped = false;
};

class Candidates : public std::vector<Candidate> {
public:
    explicit Candidates(std::vector<Assembly> objects) : m_index({}) {
        std::vector<Box> boxes;
        reserve(objects.size());
        boxes.reserve(objects.size());
        for (Assembly& object : objects) boxes.push_back(emplace_back(std::move(object)).row.box);
        m_index = BoxIndex(std::move(boxes));
    }

    /// Those that are left, by the boxes that they had at first.
    std::vector<Candidate*> touching(const Box& box) {
        std::vector<Candidate*> found;
        for (const int index : m_index.overlapping(box))
            if (Candidate& candidate = (*this)[index]; !candidate.isDropped) found.push_back(&candidate);
        return found;
    }

private:
    BoxIndex m_index;
};

/// Whether the overview's object is one that a slice saw whole, or several neighbours blurred into one.
bool repeatsTheSlices(const Candidate& coarse, Candidates& fine) {
    const Box& box = coarse.row.box;
    std::optional<Box> aroundItsClass;
    double covered = 0;
    for (const Candidate* found : fine.touching(box)) {
        const bool isOneClass = found->row.classId == coarse.row.classId;
        if (intersectionOverUnion(box, found->row.box) >= sameObject) {
            if (found->isSeenWhole) return true;
            continue;
        }
        if (found->hasLooseEnd) continue;
        if (found->isSeenWhole && isOneClass && box.shareWithin(found->row.box) >= mostlyInside) return true;
        if (found->row.box.shareWithin(box) < sameObject) continue;
        covered += found->row.box.intersected(box).area();
        if (isOneClass) aroundItsClass = aroundItsClass.value_or(found->row.box).united(found->row.box);
    }
    return covered >= box.area() / 2 || (aroundItsClass && box.shareWithin(*aroundItsClass) >= 1.0 / 3);
}

/// How well an object of the overview explains what seams have cut; 0 if not at all.
double fitOf(const Candidate& coarse, const Candidate& cut) {
    const Box &box = coarse.row.box, &part = cut.row.box;
    const double overlap = intersectionOverUnion(box, part);
    if (!cut.hasLooseEnd) return overlap >= sameObject ? overlap : 0;
    if (overlap < sameObject && part.shareWithin(box) < mostlyInside) return 0;
    Box seen = cut.assembly.pieces().front()->view;
    for (const Piece* piece : cut.assembly.pieces()) seen = seen.united(piece->view);
    return intersectionOverUnion(box.intersected(seen), part) +
           (coarse.row.classId == cut.row.classId ? 0.2 : 0);
}

/// For each object of the overview, the cut objects that it explains best.
std::vector<std::vector<Candidate*>> claimCutObjects(Candidates& coarse, Candidates& fine) {
    std::vector<std::vector<Candidate*>> claims(coarse.size());
    for (Candidate& cut : fine) {
        if (cut.isSeenWhole) continue;
        const std::vector<Candidate*> near = coarse.touching(cut.row.box);
        const auto fit = [&](const Candidate* each) { return fitOf(*each, cut); };
        if (const auto best = std::ranges::max_element(near, {}, fit); best != near.end() && fit(*best) > 0)
            claims[*best - coarse.data()].push_back(&cut);
    }
    return claims;
}

/// The first of `parts` becomes the object. The overview saw all of it, and so knows its class best; the
/// slices know its outline best, if they have all of that.
void settle(const Candidate& coarse, const std::vector<Candidate*>& parts) {
    Assembly all = parts.front()->assembly;
    for (size_t i = 1; i < parts.size(); ++i) {
        all.add(parts[i]->assembly);
        parts[i]->isDropped = true;
    }
    Detection row = coarse.row;
    if (!all.hasLooseEnd() && intersectionOverUnion(all.box(), row.box) >= mostlyInside) {
        row = all.detection();
        if (row.classId != coarse.row.classId || row.confidence < coarse.row.confidence)
            row.confidence = coarse.row.confidence;
        row.classId = coarse.row.classId;
        row.className = coarse.row.className;
    } else {
        std::vector<const Piece*> itsOwn;
        for (const Piece* piece : all.pieces())
            if (piece->row.classId == row.classId && piece->row.box.shareWithin(row.box) >= mostlyInside)
                itsOwn.push_back(piece);
        extendBy(row, itsOwn);
    }
    parts.front()->row = std::move(row);
    parts.front()->hasLooseEnd = false;
    parts.front()->isSeenWhole = true;
}

bool isLargeEnoughToAdd(const Candidate& coarse) {
    const Box &box = coarse.row.box, &view = coarse.assembly.pieces().front()->view;
    return std::max(box.width(), box.height()) >= leastAddedSide * std::max(view.width(), view.height());
}

void consultOverview(Candidates& coarse, Candidates& fine) {
    for (Candidate& object : coarse) object.isDropped = repeatsTheSlices(object, fine);
    const std::vector<std::vector<Candidate*>> claims = claimCutObjects(coarse, fine);
    for (size_t i = 0; i < coarse.size(); ++i) {
        if (!claims[i].empty()) settle(coarse[i], claims[i]);
        if (!claims[i].empty() || !isLargeEnoughToAdd(coarse[i])) coarse[i].isDropped = true;
    }
}

/// A piece that goes on into nothing, inside a larger object, is a second look at a part of that.
void dropStrayPieces(Candidates& objects) {
    for (Candidate& stray : objects) {
        if (stray.isDropped || !stray.hasLooseEnd) continue;
        const Box& box = stray.row.box;
        stray.isDropped = std::ranges::any_of(objects.touching(box), [&](const Candidate* other) {
            return other->row.box.area() > box.area() && box.shareWithin(other->row.box) >= mostlyInside;
        });
    }
}

}  // namespace

Detections stitchSlices(std::vector<SliceFindings> findings, Size picture, double leastAgreement) {
    const std::vector<Piece> finePieces = piecesOf(findings, false, picture);
    const std::vector<Piece> coarsePieces = piecesOf(findings, true, picture);
    Candidates fine(joinAcrossSeams(finePieces, leastAgreement));
    Candidates coarse(joinAcrossSeams(coarsePieces, leastAgreement));
    consultOverview(coarse, fine);
    dropStrayPieces(fine);

    Detections objects;
    for (Candidates* candidates : {&fine, &coarse})
        for (Candidate& object : *candidates)
            if (!object.isDropped) objects.push_back(std::move(object.row));
    return withoutDoubles(std::move(objects));
}

}  // namespace framemill::blocks
