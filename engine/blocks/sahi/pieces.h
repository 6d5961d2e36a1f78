#pragma once

// What slices show of an object, and the objects that such pieces make up. All in the picture's coordinates.

#include <array>
#include <vector>

#include "engine/vision/detections.h"

namespace framemill::blocks {

/// A detection, and the slice that it was made in.
struct Piece {
    /// `number` tells the slices apart.
    Piece(Detection found, const Rect& slice, int number, Size picture);

    /// How far from a seam a detector may end the box of an object that the seam cuts.
    double tolerance() const;
    bool isWhole() const { return isCut == std::array<bool, 4>{}; }
    /// Where the object may lie: the box, without end at the sides that are cut.
    Box reach() const;

    Detection row;
    Box view;
    int viewNumber;
    /// Left, top, right and bottom. The picture's own edge cuts nothing.
    std::array<bool, 4> isCut{};
};

/// The pieces of one object, which must outlive it.
class Assembly {
public:
    explicit Assembly(const Piece& piece) : m_pieces{&piece}, m_box(piece.row.box) {}

    void add(const Assembly& other);

    const std::vector<const Piece*>& pieces() const { return m_pieces; }
    const Box& box() const { return m_box; }
    /// The most confident piece that shows all of the object; null if no slice does.
    const Piece* wholePiece() const;
    /// Whether a seam cuts it somewhere, and nothing was found beyond.
    bool hasLooseEnd() const;
    /// The piece that has the greatest say in its class.
    const Piece& leadingPiece() const;

    /// The whole piece, or else all pieces as one.
    Detection detection() const;

private:
    std::vector<const Piece*> m_pieces;
    Box m_box;
};

/// Widens `row`'s box, mask and oriented box by those of `parts`, and takes their surer keypoints.
void extendBy(Detection& row, const std::vector<const Piece*>& parts);

}  // namespace framemill::blocks
