// The format "yolo": a dataset as Ultralytics reads it.

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/base/json_writer.h"
#include "engine/base/text.h"
#include "engine/blocks/transform/shapes.h"
#include "engine/results/input_reader.h"

namespace framemill::results {
namespace {

/// Others are converted, since trainers do not all read them.
constexpr std::array<std::string_view, 7> commonExtensions{".jpg", ".jpeg", ".png", ".bmp",
                                                           ".tif", ".tiff", ".webp"};

void appendPoint(std::string& line, PointF point, Size size) {
    line += fmt::format(" {:.6f} {:.6f}", std::clamp(point.x / size.width, 0.0, 1.0),
                        std::clamp(point.y / size.height, 0.0, 1.0));
}

void appendKeypoints(std::string& line, const Prediction& found, size_t count, Size size) {
    for (size_t id = 0; id < count; ++id) {
        const Keypoint* point = seenKeypoint(found, int(id));
        appendPoint(line, point ? point->position : PointF{}, size);
        line += point ? " 2" : " 0";
    }
}

/// An object has one line, so its outline goes out to each other piece and back the same way.
std::vector<PointF> oneOutlineOf(const Prediction& found) {
    Polygon path;
    for (const Rings& piece : found.pieces()) {
        const Polygon outline = bridged(piece);
        const bool isFirst = path.empty();
        if (!isFirst) path.push_back(found.polygon.front());
        path.insert(path.end(), outline.begin(), outline.end());
        if (!isFirst) path.push_back(outline.front());
    }
    return path.empty() ? blocks::cornersOf(found.box.value_or(Box())) : blocks::toPointsF(path);
}

/// All lines of a dataset must have one form, so in one of outlines a bare box is given by its corners.
std::string shapeOf(const Prediction& found, const OutputSurvey& output, Size size) {
    const Box box = clippedBox(found, size);
    std::string line;
    if (!output.keypointNames.empty() || !output.hasPolygons) {
        appendPoint(line, box.center(), size);
        appendPoint(line, {box.width(), box.height()}, size);
        appendKeypoints(line, found, output.keypointNames.size(), size);
    } else {
        for (const PointF corner : oneOutlineOf(found)) appendPoint(line, corner, size);
    }
    return line;
}

/// Without `path`, the folders are relative to this file, so the dataset can be moved.
std::string describeDataset(const std::map<std::string, int64_t>& classIds, const OutputSurvey& output) {
    std::vector<std::optional<std::string>> names(1);
    for (const auto& [name, id] : classIds) {
        names.resize(std::max<size_t>(names.size(), id + 1));
        names[id] = name;
    }
    std::string text =
        "# Model-labelled, by Framemill. Set some images apart as `val` before you train.\n"
        "train: images\nval: images\n";
    if (!output.keypointNames.empty())
        text += fmt::format("kpt_shape: [{}, 3]\n", output.keypointNames.size());
    text += "names:\n";
    for (size_t id = 0; id < names.size(); ++id) {
        text += fmt::format("  {}: ", id);
        JsonWriter(text).string(names[id].value_or(fmt::format("unused_{}", id)));
        text += '\n';
    }
    return text;
}

/// Ultralytics finds a label by replacing the last folder named `images` in a picture's path.
std::string datasetStemOf(const ResultRow& row) {
    std::string stem = "/" + stemOf(row);
    for (size_t at = 0; (at = stem.find("/images/", at)) != std::string::npos;)
        stem.replace(at, 8, "/images_/");
    return stem.substr(1);
}

}  // namespace

void writeYolo(ExportRun& run) {
    const std::map<std::string, int64_t> classIds = distinctClassIds(run.output());
    Draft& draft = run.draft();
    InputReader inputs(run);
    run.forEachRow([&](ResultRow& row, std::string_view) {
        if (run.leavesOutAsDoubtful(row)) return;
        const std::string stem = draft.claim(datasetStemOf(row));
        const std::string extension = std::filesystem::path(row.input).extension();
        const Size size = inputs.sizeOf(row);
        run.fit(row, size);
        if (!row.frame && std::ranges::count(commonExtensions, toLowerAscii(extension)) > 0)
            run.addFile("images/" + stem + extension, row.input);
        else
            draft.write("images/" + stem + ".jpg", toJpeg(inputs.pictureOf(row)));

        std::string lines;
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions) {
                if (clippedBox(found, size).area() <= 0) {
                    run.note("Boxes that cover no pixel of their picture were left out.");
                    run.countLostPredictions();
                    continue;
                }
                lines +=
                    fmt::format("{}{}\n", classIds.at(found.className), shapeOf(found, run.output(), size));
            }
        draft.write("labels/" + stem + ".txt", lines);
        run.countWritten();
    });
    draft.write("data.yaml", describeDataset(classIds, run.output()));
}

}  // namespace framemill::results
