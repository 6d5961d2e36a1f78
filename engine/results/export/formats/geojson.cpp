// The format "geojson".

#include <algorithm>

#include "engine/base/units.h"
#include "engine/results/export/json_list.h"
#include "engine/results/input_reader.h"
#include "engine/results/locator.h"

namespace framemill::results {
namespace {

class Features {
public:
    Features(ExportRun& run, ReplacingFile& file) : m_run(run), m_list(file), m_locator(run), m_inputs(run) {}

    void add(ResultRow& row) {
        m_locator.turnTo(row);
        if (m_locator.isMap()) m_inputs.fitIfPossible(row);
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions) {
                if (m_locator.isMap() && found.box)
                    addObject(row, output, found);
                else if (m_locator.capture().position)
                    addCamera(row, output, found);
                else
                    ++m_unplaced;
            }
    }

    void reportUnplaced() {
        m_run.countWritten(m_list.size());
        m_run.countLostPredictions(m_unplaced);
        if (m_unplaced == 0) return;
        const std::string text =
            formatCount(m_unplaced, "prediction") +
            " could not be placed. That needs a GeoTIFF with an EPSG code, or a file with a GPS position.";
        if (m_list.size() == 0) m_run.refuse(text);
        m_run.note(text);
    }

private:
    /// To a millimetre or so.
    static void writePoint(JsonWriter& json, PointF point) {
        constexpr int decimals = 8;
        json.beginArray().number(rounded(point.x, decimals)).number(rounded(point.y, decimals)).endArray();
    }

    void addObject(const ResultRow& row, const ResultOutput& output, const Prediction& found) {
        std::vector<PointF> ring = found.corners();
        for (PointF& point : ring) {
            const std::optional<PointF> place = m_locator.place(point, output);
            if (!place) return void(++m_unplaced);
            point = *place;
        }
        // RFC 7946 wants rings closed, and counterclockwise.
        if (signedArea(ring) < 0) std::ranges::reverse(ring);
        ring.push_back(ring.front());
        m_list.add([&](JsonWriter& json) {
            beginFeature(json, row, output, found, "object").string("Polygon");
            json.key("coordinates").beginArray().beginArray();
            for (const PointF point : ring) writePoint(json, point);
            json.endArray().endArray().endObject().endObject();
        });
    }

    void addCamera(const ResultRow& row, const ResultOutput& output, const Prediction& found) {
        if (!std::exchange(m_hasCameras, true))
            m_run.note(
                "Points mark where the camera was, by its GPS, and not where the object is. Their "
                "`position_of` says so.");
        const media::GeoPoint camera = *m_locator.capture().position;
        m_list.add([&](JsonWriter& json) {
            beginFeature(json, row, output, found, "camera").string("Point");
            writePoint(json.key("coordinates"), {camera.longitude, camera.latitude});
            json.endObject().endObject();
        });
    }

    /// Up to the geometry's type.
    JsonWriter& beginFeature(JsonWriter& json, const ResultRow& row, const ResultOutput& output,
                             const Prediction& found, const char* positionOf) const {
        json.beginObject()
            .key("type")
            .string("Feature")
            .key("properties")
            .beginObject()
            .key("file")
            .string(row.input);
        if (row.frame) json.key("frame_number").integer(*row.frame);
        json.key("output").string(output.name).key("class").string(found.className);
        json.key("class_id").integer(found.classId).key("confidence").number(rounded(found.confidence, 4));
        json.key("detection_id").string(found.id).key("position_of").string(positionOf);
        if (m_locator.capture().time) json.key("capture_time").string(m_locator.timeText());
        if (const auto altitude = m_locator.capture().altitude)
            json.key("altitude").number(rounded(*altitude, 2));
        return json.endObject().key("geometry").beginObject().key("type");
    }

    ExportRun& m_run;
    JsonList m_list;
    Locator m_locator;
    InputReader m_inputs;
    int64_t m_unplaced = 0;
    bool m_hasCameras = false;
};

}  // namespace

void foreseePlaces(ExportRun& run) {
    Locator locator(run);
    bool hasPredictions = false, hasPlace = false;
    run.forEachRow([&](const ResultRow& row, std::string_view) {
        if (hasPlace || row.countPredictions() == 0) return;
        hasPredictions = true;
        locator.turnTo(row);
        hasPlace = locator.isMap() || locator.capture().position;
    });
    if (hasPredictions && !hasPlace)
        throw Refusal("No file in which something was found is a map or has a GPS position.");
}

void writeGeoJson(ExportRun& run) {
    ReplacingFile file(run.draft().path());
    file.write(R"({"type":"FeatureCollection","features":[)");
    Features features(run, file);
    run.forEachRow([&](ResultRow& row, std::string_view) {
        if (row.countPredictions() > 0) features.add(row);
    });
    features.reportUnplaced();
    file.write("\n]}\n");
    file.commit();
}

}  // namespace framemill::results
