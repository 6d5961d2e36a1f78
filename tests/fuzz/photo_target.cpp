// What a photo says of its time and place, and all that is counted from it.

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>

#include "engine/media/map_sidecars.h"
#include "engine/results/result_set.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"
#include "tests/fuzz/targets.h"

namespace framemill::fuzz {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

constexpr const char* webMercator =
    R"(PROJCS["",GEOGCS["",DATUM["WGS_1984",SPHEROID["",6378137,298.257223563]],PRIMEM["Greenwich",0],)"
    R"(UNIT["degree",0.0174532925199433]],PROJECTION["Mercator_1SP"],UNIT["metre",1]])";

/// A text as it is, or an object's members as attributes.
std::string packetOf(const Value& xmp) {
    if (!xmp.is(Value::Type::Object)) return textOf(xmp);
    std::string packet = "<rdf:Description";
    for (const auto& [name, value] : xmp.asObject()) packet += fmt::format(" {}='{}'", name, textOf(value));
    return packet + "/>";
}

/// A TIFF directory that has only this tag.
std::string exifWithMakerNote(const std::string& note) {
    return "Exif\0\0MM\0*\0\0\0\x08\0\x01\x92\x7c\0\x07"s + bigEndianBytes(note.size(), 4) +
           "\0\0\0\x1a\0\0\0\0"s + note;
}

std::string jpegOf(const Value& description) {
    std::vector<uchar> plain;
    cv::imencode(".jpg", cv::Mat::zeros(48, 64, CV_8UC1), plain);
    std::string file(plain.begin(), plain.end());
    const auto insert = [&](const char* marker, const std::string& contents) {
        file.insert(2, marker + bigEndianBytes(contents.size() + 2, 2) + contents);
    };
    insert("\xff\xe1", exifWithMakerNote(textMember(description, "maker note")));
    insert("\xff\xe1", "http://ns.adobe.com/xap/1.0/\0"s + packetOf(memberOr(description, "xmp")));
    insert("\xff\xed", "Photoshop 3.0\0"s + textMember(description, "iptc"));
    return file;
}

Inputs photoSeeds(const fs::path&) {
    return linesOf("fuzz/seeds/photo.jsonl");
}

/// As a.jpg of the second folder seed, beside a drone's photo with which it may overlap.
void feedPhoto(std::string_view input, const fs::path& folder) {
    static const Value job = parseJson(linesOf("fuzz/seeds/folder.jsonl").at(1));
    static const std::string neighbour = jpegOf(parseJson(photoSeeds(folder).front()));
    const Value description = parseJson(input);
    const fs::path place = folder / "photos";
    fs::remove_all(place);
    writeFiles(place, job, {"results.jsonl"});
    writeFiles(place, description, {"a.jgw", "c.jpg.aux.xml"});
    writeBytes(place / "a.prj", webMercator);
    writeBytes(place / "a.jpg", jpegOf(description));
    writeBytes(place / "b.jpg", neighbour);
    media::hashOfMapSidecars(place / "c.jpg");
    const auto rows = std::make_shared<results::ResultSet>(place);
    rows->setMovedInput(place);
    summarise(rows);
}

}  // namespace

const Target photoTarget{"photo", photoSeeds, feedPhoto};

}  // namespace framemill::fuzz
