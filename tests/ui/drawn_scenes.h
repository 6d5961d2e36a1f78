#pragma once

// Inputs whose truth is known. The model shapes/1 finds their squares, as the classes red, green and blue.

#include <QColor>
#include <QPointF>
#include <filesystem>
#include <vector>

namespace framemill::ui {

constexpr int sceneWidth = 512, sceneHeight = 384;

struct Square {
    QPointF middle;
    QColor color;
};

void drawPhoto(const std::filesystem::path& file, const std::vector<Square>& squares);

/// Straight down from `east` metres east of 45° N, 7° E, with north up and ten pixels to the metre. The
/// squares' middles are metres east and north of that point.
void drawDronePhoto(const std::filesystem::path& file, double east, std::vector<Square> squares);

/// From above, with four pixels to the metre. Three red squares drive down at x = 170 and 54 km/h, and two
/// blue ones up at x = 340 and 36 km/h.
void drawRoadVideo(const std::filesystem::path& file);

}  // namespace framemill::ui
