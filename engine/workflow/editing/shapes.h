#pragma once

// The lines, zones, paths and crops of a Workflow, as a person draws them on an input.

#include <string>
#include <vector>

#include "engine/workflow/editing/seen_picture.h"

namespace framemill::inline workflow {

struct Shape {
    enum class Kind { Line, Zone, Path, Crop };

    Kind kind = Kind::Line;
    /// Of its parameter, or else of its step.
    std::string name;
    /// In pixels of the input; none if it is yet to be drawn. A crop has two opposite corners. The "in" side
    /// of a line is on the left as one looks from its first point to its second.
    std::vector<PointF> points;

    std::string step;
    /// The other steps that paint it.
    std::vector<std::string> painters;
    /// The parameters that hold it.
    std::vector<std::string> parameters;
    /// Its place among the step's zones, or -1 if the step has just one.
    int part = -1;
    /// It is kept in the coordinates of this picture, and should lie inside it. If the way from there to
    /// the input has an obstacle, it cannot be drawn, and has no points.
    SeenPicture on;
    /// The size to which its step fits a shape that was drawn on another; empty if it is unknown.
    Size frame;
    /// It is stored with that size, and so holds for others.
    bool isStretchable = false;

    /// Of the field that holds its points; a crop has four fields instead.
    FieldRole role() const;
    size_t fewestPoints() const { return kind == Kind::Zone ? 3 : 2; }
    bool hasFixedPoints() const { return kind == Kind::Line || kind == Kind::Crop; }
    /// False until its picture has been found.
    bool hasRoom() const { return on.room.area() > 0; }
    bool liesOutside() const;
    /// For a line or a zone. False where its picture's size is unknown.
    bool liesWhollyOutside() const;
    /// What its field holds for points in the pixels of `on`.
    Value valueFor(const Value& ownPoints) const;
};

/// Whether it has a line or a zone that it does more with than paint.
bool countsAtShape(const Outline::Step& step);

/// Without those whose values only the running job knows.
std::vector<Shape> shapesOf(const Outline& outline, const SeenPictures& pictures);

/// Puts the shape's points into the job, and into the steps that paint the same shape. `shape` must come
/// from this outline.
void setShape(Outline& outline, const Shape& shape);

/// Whether addAnotherShape() takes it: a line that is counted at, or a zone that is timed.
bool canBeRepeated(const Outline& outline, const Shape& shape);
/// Gives the job's Workflow one more like `like`, with the same steps after it, and with outputs whose names
/// begin with `name`. It lies in the middle of the picture. Throws Refusal if the name is taken.
void addAnotherShape(Outline& outline, const Shape& like, const std::string& name);
/// Undoes that.
void removeShape(Outline& outline, const Shape& added);

}  // namespace framemill::inline workflow
