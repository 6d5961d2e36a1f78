#include <algorithm>
#include <cerrno>
#include <cmath>
#include <map>
#include <ranges>

#include <fmt/format.h>
#include <ogrsf_frmts.h>

#include "engine/base/errors.h"
#include "engine/base/os/file.h"
#include "engine/base/text.h"
#include "engine/gdal/dataset.h"
#include "engine/gdal/module.h"

namespace framemill::gdal {
namespace {

using Geometry = std::unique_ptr<OGRGeometry>;

/// Both formats hold only UTF-8, and no NUL, so any other byte of a file's name is spelled out: "\xff".
std::string asUtf8(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const size_t length = text.front() == '\0' ? 0 : utf8CharacterLength(text);
        result += length > 0 ? std::string(text.substr(0, length))
                             : fmt::format("\\x{:02x}", uint8_t(text.front()));
        text.remove_prefix(std::max<size_t>(length, 1));
    }
    return result;
}

OGRLinearRing ringOf(const std::vector<PointF>& corners) {
    OGRLinearRing ring;
    for (const PointF corner : corners) ring.addPoint(corner.x, corner.y);
    ring.closeRings();
    return ring;
}

/// A hole's outline runs along the outer one where a mask is only a pixel thick, which maps do not allow.
Geometry withValidHoles(Geometry polygon) {
    CPLStringList options;
    options.SetNameValue("METHOD", "STRUCTURE");
    Geometry mended(polygon->MakeValid(options.List()));
    return mended && !mended->IsEmpty() ? std::move(mended) : std::move(polygon);
}

Geometry polygonOf(media::MapPolygon rings) {
    // The short way round from the first, which may lead past 180 degrees.
    const double first = rings.front().front().x;
    auto corners = rings | std::views::join;
    for (PointF& corner : corners) corner.x -= 360 * std::round((corner.x - first) / 360);
    if (std::ranges::min(rings.front(), {}, &PointF::x).x < -180)
        for (PointF& corner : corners) corner.x += 360;
    Geometry polygon = std::make_unique<OGRPolygon>();
    for (std::vector<PointF>& ring : rings) {
        const bool isHole = &ring != &rings.front();
        if (bool(ringOf(ring).isClockwise()) != isHole) std::ranges::reverse(ring);
        polygon->toPolygon()->addRingDirectly(ringOf(ring).clone());
    }
    if (rings.size() > 1) polygon = withValidHoles(std::move(polygon));
    if (std::ranges::max(rings.front(), {}, &PointF::x).x <= 180) return polygon;

    // The outline of a mask may touch itself, and could then not be cut.
    const Geometry mended(polygon->Buffer(0));
    CPLStringList options;
    options.SetNameValue("WRAPDATELINE", "YES");
    return Geometry(OGRGeometryFactory::transformWithOptions(
        mended && !mended->IsEmpty() ? mended.get() : polygon.get(), nullptr, options.List()));
}

OGRFieldType ogrTypeOf(media::FeatureField::Type type) {
    using enum media::FeatureField::Type;
    return type == Integer ? OFTInteger64 : type == Real ? OFTReal : OFTString;
}

class OgrWriter : public media::FeatureWriter {
public:
    OgrWriter(std::filesystem::path file, media::MapFormat format, std::vector<media::FeatureField> fields)
        : m_file(std::move(file)),
          m_isPackage(format == media::MapFormat::GeoPackage),
          m_fields(std::move(fields)) {
        GDALDriver& driver = *GetGDALDriverManager()->GetDriverByName(m_isPackage ? "GPKG" : "GeoJSON");
        m_dataset.reset(driver.Create(localName(m_file).c_str(), 0, 0, 0, GDT_Unknown, nullptr));
        require(m_dataset != nullptr);
        if (m_isPackage) require(m_dataset->StartTransaction() == OGRERR_NONE);
    }

    void addPoint(PointF place, std::span<const media::FeatureValue> values) override {
        add(layerFor(wkbPoint), std::make_unique<OGRPoint>(place.x, place.y), values);
    }

    void addPolygons(std::span<const media::MapPolygon> pieces,
                     std::span<const media::FeatureValue> values) override {
        if (pieces.size() == 1 && !m_isPackage)
            return add(layerFor(wkbMultiPolygon), polygonOf(pieces.front()), values);
        auto whole = std::make_unique<OGRMultiPolygon>();
        for (const media::MapPolygon& rings : pieces) {
            const Geometry parts(OGRGeometryFactory::forceToMultiPolygon(polygonOf(rings).release()));
            if (!parts || wkbFlatten(parts->getGeometryType()) != wkbMultiPolygon) continue;
            for (const OGRPolygon* part : *parts->toMultiPolygon()) whole->addGeometry(part);
        }
        add(layerFor(wkbMultiPolygon), std::move(whole), values);
    }

    void finish() override {
        if (m_layers.empty()) layerFor(wkbMultiPolygon);
        if (m_isPackage) require(m_dataset->CommitTransaction() == OGRERR_NONE);
        require(GDALClose(GDALDataset::ToHandle(m_dataset.release())) == CE_None);
        File(m_file, File::Mode::Read).sync();
    }

private:
    /// A GeoPackage's layer holds one kind of geometry. GeoJSON has one layer for all.
    OGRLayer& layerFor(OGRwkbGeometryType kind) {
        if (!m_isPackage) kind = wkbUnknown;
        OGRLayer*& layer = m_layers[kind];
        if (layer) return *layer;
        OGRSpatialReference degrees;
        degrees.SetWellKnownGeogCS("WGS84");
        degrees.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
        CPLStringList options;
        // Eight decimals are a millimetre or so. Text that looks like JSON stays text.
        if (!m_isPackage)
            for (const char* option : {"RFC7946=YES", "COORDINATE_PRECISION=8", "SIGNIFICANT_FIGURES=15",
                                       "WRITE_NAME=NO", "AUTODETECT_JSON_STRINGS=NO"})
                options.AddString(option);
        layer =
            m_dataset->CreateLayer(kind == wkbPoint ? "points" : "polygons", &degrees, kind, options.List());
        require(layer != nullptr);
        for (const media::FeatureField& field : m_fields) {
            const OGRFieldDefn definition(asUtf8(field.name).c_str(), ogrTypeOf(field.type));
            require(layer->CreateField(&definition) == OGRERR_NONE);
        }
        return *layer;
    }

    void add(OGRLayer& layer, Geometry geometry, std::span<const media::FeatureValue> values) const {
        OGRFeature feature(layer.GetLayerDefn());
        feature.SetGeometryDirectly(geometry.release());
        for (int i = 0; i < std::ssize(values); ++i) {
            if (const auto* text = std::get_if<std::string>(&values[i]))
                feature.SetField(i, asUtf8(*text).c_str());
            if (const auto* integer = std::get_if<int64_t>(&values[i]))
                feature.SetField(i, GIntBig{*integer});
            if (const auto* real = std::get_if<double>(&values[i])) feature.SetField(i, *real);
        }
        require(layer.CreateFeature(&feature) == OGRERR_NONE);
    }

    void require(bool hasWorked) const {
        if (hasWorked) return;
        if (errno == ENOSPC || errno == EDQUOT) throwStorageError("write", m_file);
        throw StorageError(Cause::StorageFailed,
                           fmt::format("Cannot write {}: {}. Check the disk's free space and permissions.",
                                       m_file.string(), CPLGetLastErrorMsg()));
    }

    std::filesystem::path m_file;
    bool m_isPackage;
    std::vector<media::FeatureField> m_fields;
    Dataset m_dataset;
    std::map<OGRwkbGeometryType, OGRLayer*> m_layers;
};

}  // namespace

std::unique_ptr<media::FeatureWriter> createFeatureWriter(const std::filesystem::path& file,
                                                          media::MapFormat format,
                                                          const std::vector<media::FeatureField>& fields) {
    return std::make_unique<OgrWriter>(file, format, fields);
}

}  // namespace framemill::gdal
