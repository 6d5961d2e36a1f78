// The format "geojson".

#include <algorithm>

#include <fmt/format.h>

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
        if (m_locator.mapSystem() != 0) m_inputs.fitIfPossible(row);
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions) {
                if (m_locator.mapSystem() != 0 && found.box)
                    addObject(row, output, found);
                else if (m_locator.capture().position)
                    addCamera(row, output, found);
                else
                    ++m_unplaced;
            }
    }

    /// The members that follow the features.
    std::string finish() {
        if (m_unplaced > 0) {
            const std::string text =
                formatCount(m_unplaced, "prediction") +
                " could not be placed. That needs a GeoTIFF with an EPSG code, or a file with a "
                "GPS position.";
            if (m_list.size() == 0) m_run.refuse(text);
            m_run.note(text);
        }
        if (m_system.value_or(wgs84) == wgs84) return "";
        m_run.note(
            fmt::format("The coordinates are the GeoTIFF's own (EPSG:{}), which QGIS and GDAL read. For the "
                        "longitudes and latitudes that web maps need, install PROJ 9 (libproj).",
                        *m_system));
        return fmt::format(R"(,"crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:EPSG::{}"}}}})",
                           *m_system);
    }

private:
    void useSystem(int epsg) {
        if (m_system.value_or(epsg) != epsg)
            throw Refusal(
                "The inputs have different coordinate systems. To bring them into one, install PROJ 9 "
                "(libproj).");
        m_system = epsg;
    }

    /// To a millimetre or so.
    static void writePoint(JsonWriter& json, PointF point) {
        const int decimals = std::max(std::abs(point.x), std::abs(point.y)) <= 360 ? 8 : 3;
        json.beginArray().number(rounded(point.x, decimals)).number(rounded(point.y, decimals)).endArray();
    }

    void addObject(const ResultRow& row, const ResultOutput& output, const Prediction& found) {
        useSystem(m_locator.mapSystem());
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
        useSystem(wgs84);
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
    std::optional<int> m_system;
    int64_t m_unplaced = 0;
    bool m_hasCameras = false;
};

}  // namespace

void writeGeoJson(ExportRun& run) {
    run.requirePredictions();
    ReplacingFile file(run.draft().path());
    file.write(R"({"type":"FeatureCollection","features":[)");
    Features features(run, file);
    run.forEachRow([&](ResultRow& row, std::string_view) {
        if (row.countPredictions() > 0) features.add(row);
    });
    file.write("\n]" + features.finish() + "}\n");
    file.commit();
}

}  // namespace framemill::results
