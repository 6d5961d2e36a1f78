// The format "coco".

#include <algorithm>
#include <cmath>

#include "engine/base/units.h"
#include "engine/results/export/json_list.h"
#include "engine/results/input_reader.h"

namespace framemill::results {
namespace {

void writeImage(JsonWriter& json, int64_t id, const ResultRow& row, Size size) {
    json.beginObject()
        .key("id")
        .integer(id)
        .key("file_name")
        .string(row.frame ? stemOf(row) + ".jpg" : row.input);
    json.key("width").integer(size.width).key("height").integer(size.height);
    if (row.frame) json.key("video").string(row.input).key("frame_number").integer(*row.frame);
    json.endObject();
}

void writePiece(JsonWriter& json, const Polygon& piece) {
    json.beginArray();
    for (const Point point : piece) json.integer(point.x).integer(point.y);
    json.endArray();
}

void writeShape(JsonWriter& json, const Prediction& found, Size size) {
    const Box box = clippedBox(found, size);
    json.key("bbox").beginArray();
    for (const double value : {box.x1, box.y1, box.width(), box.height()}) json.number(rounded(value, 2));
    const bool hasOutline = found.polygon.size() >= 3;
    const double area = hasOutline ? found.area() : box.area();
    json.endArray().key("area").number(rounded(area, 2));
    json.key("segmentation").beginArray();
    for (const Rings& piece : found.pieces()) writePiece(json, bridged(piece));
    json.endArray();
}

void writeKeypoints(JsonWriter& json, const Prediction& found, int count) {
    constexpr int absent = 0, visible = 2;
    int seen = 0;
    json.key("keypoints").beginArray();
    for (int id = 0; id < count; ++id) {
        const Keypoint* point = seenKeypoint(found, id);
        seen += point ? 1 : 0;
        if (!point)
            json.integer(0).integer(0).integer(absent);
        else
            json.number(rounded(point->position.x, 2)).number(rounded(point->position.y, 2)).integer(visible);
    }
    json.endArray().key("num_keypoints").integer(seen);
}

void writeCategories(ReplacingFile& file, const std::map<std::string, int64_t>& ids,
                     const OutputSurvey& output) {
    std::map<int64_t, std::string> names;
    for (const auto& [name, id] : ids) names[id] = name;
    JsonList categories(file);
    for (const auto& [id, name] : names)
        categories.add([&](JsonWriter& json) {
            json.beginObject().key("id").integer(id).key("name").string(name).key("supercategory").string("");
            if (!output.keypointNames.empty()) {
                json.key("keypoints").beginArray();
                for (const std::string& point : output.keypointNames) json.string(point);
                json.endArray().key("skeleton").raw("[]");
            }
            json.endObject();
        });
}

void append(ReplacingFile& file, const std::filesystem::path& path) {
    constexpr int64_t pieceBytes = 1 << 20;
    const File source(path, File::Mode::Read);
    for (int64_t offset = 0, size = sizeOfFile(path); offset < size; offset += pieceBytes)
        file.write(source.read(offset, std::min(pieceBytes, size - offset)));
}

}  // namespace

void writeCoco(ExportRun& run) {
    if (run.survey().hasVideos())
        run.note(
            "The pictures of video frames are not files yet. The format 'yolo' writes them, into `images`.");
    std::map<std::string, int64_t> classIds = distinctClassIds(run.output());
    // Readers such as CVAT take the category 0 for none.
    for (auto& [name, id] : classIds) ++id;
    const auto keypoints = int(run.output().keypointNames.size());
    ReplacingFile file(run.draft().path()), annotationFile(run.draft().scratch("annotations"));
    JsonList images(file), annotations(annotationFile);
    InputReader inputs(run);

    file.write(R"({"info":{"description":"Model-labelled, by Framemill"},"licenses":[],"categories":[)");
    writeCategories(file, classIds, run.output());
    file.write("\n],\"images\":[");
    run.forEachRow([&](ResultRow& row, std::string_view) {
        if (run.leavesOutAsDoubtful(row)) return;
        const Size size = inputs.sizeOf(row);
        run.fit(row, size);
        images.add([&](JsonWriter& json) { writeImage(json, images.size() + 1, row, size); });
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions)
                annotations.add([&](JsonWriter& json) {
                    json.beginObject().key("id").integer(annotations.size() + 1);
                    json.key("image_id").integer(images.size());
                    json.key("category_id").integer(classIds.at(found.className)).key("iscrowd").integer(0);
                    writeShape(json.key("score").number(rounded(found.confidence, 4)), found, size);
                    if (keypoints > 0) writeKeypoints(json, found, keypoints);
                    if (found.trackerId) json.key("track_id").integer(*found.trackerId);
                    json.endObject();
                });
    });
    run.countWritten(images.size());
    annotationFile.commit();
    file.write("\n],\"annotations\":[");
    append(file, run.draft().scratch("annotations"));
    file.write("\n]}\n");
    file.commit();
}

}  // namespace framemill::results
