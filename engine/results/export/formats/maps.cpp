// The formats "geojson" and "gpkg".

#include <ranges>
#include <utility>

#include "engine/base/units.h"
#include "engine/blocks/transform/shapes.h"
#include "engine/media/feature_writer.h"
#include "engine/results/input_reader.h"
#include "engine/results/locator.h"

namespace framemill::results {
namespace {

std::vector<media::FeatureField> featureFields() {
    using enum media::FeatureField::Type;
    return {{"file", Text},         {"frame_number", Integer}, {"output", Text},       {"class", Text},
            {"class_id", Integer},  {"confidence", Real},      {"detection_id", Text}, {"position_of", Text},
            {"capture_time", Text}, {"altitude", Real}};
}

class Features {
public:
    Features(ExportRun& run, media::MapFormat format)
        : m_run(run),
          m_writer(media::createFeatureWriter(run.draft().path(), format, featureFields())),
          m_locator(run),
          m_inputs(run) {}

    void add(ResultRow& row) {
        m_locator.turnTo(row);
        if (m_locator.isMap()) m_inputs.fitIfPossible(row);
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions) {
                const bool isPlaced = m_locator.isMap() && found.box ? addObject(row, output, found)
                                                                     : addCamera(row, output, found);
                ++(isPlaced ? m_placed : m_unplaced);
            }
    }

    void finish() {
        m_run.countWritten(m_placed);
        m_run.countLostPredictions(m_unplaced);
        if (m_unplaced > 0) {
            const std::string text = formatCount(m_unplaced, "prediction") +
                                     " could not be placed. That needs a GeoTIFF, a picture with a world "
                                     "file, or a file with a GPS position.";
            if (m_placed == 0) m_run.refuse(text);
            m_run.note(text);
        }
        m_writer->finish();
    }

private:
    bool addObject(const ResultRow& row, const ResultOutput& output, const Prediction& found) {
        std::vector<media::MapPolygon> pieces;
        for (const Rings& piece : found.pieces()) {
            media::MapPolygon& rings = pieces.emplace_back();
            for (const Polygon& ring : piece) rings.push_back(blocks::toPointsF(ring));
        }
        if (pieces.empty()) pieces.emplace_back().push_back(blocks::cornersOf(found.box.value_or(Box())));
        for (media::MapPolygon& rings : pieces)
            for (PointF& corner : rings | std::views::join) {
                const std::optional<PointF> place = m_locator.place(corner, output);
                if (!place) return false;
                corner = *place;
            }
        m_writer->addPolygons(pieces, valuesOf(row, output, found, "object"));
        return true;
    }

    bool addCamera(const ResultRow& row, const ResultOutput& output, const Prediction& found) {
        const std::optional<media::GeoPoint> camera = m_locator.capture().position;
        if (!camera) return false;
        if (!std::exchange(m_hasCameras, true))
            m_run.note(
                "Points mark where the camera was, by its GPS, and not where the object is. Their "
                "`position_of` says so.");
        m_writer->addPoint({camera->longitude, camera->latitude}, valuesOf(row, output, found, "camera"));
        return true;
    }

    /// In the order of featureFields().
    std::vector<media::FeatureValue> valuesOf(const ResultRow& row, const ResultOutput& output,
                                              const Prediction& found, const std::string& positionOf) const {
        using Cell = media::FeatureValue;
        const media::CaptureInfo& capture = m_locator.capture();
        return {row.input,
                row.frame ? Cell(*row.frame) : Cell(),
                output.name,
                found.className,
                int64_t{found.classId},
                rounded(found.confidence, 4),
                found.id,
                positionOf,
                capture.time ? Cell(m_locator.timeText()) : Cell(),
                capture.altitude ? Cell(rounded(*capture.altitude, 2)) : Cell()};
    }

    ExportRun& m_run;
    std::unique_ptr<media::FeatureWriter> m_writer;
    Locator m_locator;
    InputReader m_inputs;
    int64_t m_placed = 0;
    int64_t m_unplaced = 0;
    bool m_hasCameras = false;
};

void writeMap(ExportRun& run, media::MapFormat format) {
    Features features(run, format);
    run.forEachRow([&](ResultRow& row, std::string_view) {
        if (row.countPredictions() > 0) features.add(row);
    });
    features.finish();
}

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
    writeMap(run, media::MapFormat::GeoJson);
}

void writeGeoPackage(ExportRun& run) {
    writeMap(run, media::MapFormat::GeoPackage);
}

}  // namespace framemill::results
