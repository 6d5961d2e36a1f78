#pragma once

#include <QPointF>
#include <stop_token>

#include "ui/objects/object_feed.h"
#include "ui/pictures/picture.h"

namespace framemill::ui {

/// The ground that a job's photos and maps show, with north up.
struct MapSheet {
    /// Empty if none of them has a place.
    Picture picture;
    media::GeoPoint topLeft;
    double metresPerPixel = 1;

    QPointF pixelOf(media::GeoPoint position) const;
    media::GeoPoint positionOf(const QPointF& pixel) const;
};

// These are not for the window's thread. They throw Stopped.

/// With the outline of each picture.
MapSheet outlineSheet(const objects::ObjectSet& set, const std::stop_token& stop);
/// Lays the pictures themselves on it, or some dozens of them. One that cannot be read stays an outline.
void layPictures(MapSheet& sheet, const objects::ObjectSet& set, const std::stop_token& stop);

}  // namespace framemill::ui
