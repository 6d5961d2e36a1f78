#include "engine/media/map_sidecars.h"

#include <algorithm>
#include <array>
#include <sstream>

#include <pugixml.hpp>

#include "engine/base/ids.h"
#include "engine/base/os/file.h"
#include "engine/base/text.h"
#include "engine/media/input_listing.h"

namespace framemill::media {
namespace {

namespace fs = std::filesystem;

constexpr int64_t longestMapSidecar = 16 << 20;

bool isUsableSidecar(const fs::path& file) {
    const int64_t size = examineFile(file).size;
    return size > 0 && size <= longestMapSidecar;
}

/// `image` with this extension in lower case, else in upper case; empty if neither is there.
fs::path siblingOf(fs::path image, std::string extension) {
    if (isUsableSidecar(image.replace_extension(extension))) return image;
    for (char& letter : extension) letter = letter == '.' ? letter : char(letter - 'a' + 'A');
    return isUsableSidecar(image.replace_extension(extension)) ? image : fs::path();
}

bool namesTiff(const std::string& extension) {
    return extension == ".tif" || extension == ".tiff";
}

/// QGIS leaves statistics in an `.aux.xml` when it only shows a file. They are no reason to do it again.
std::string meaningOf(const fs::path& sidecar) try {
    std::string text = File(sidecar, File::Mode::Read).read(0, examineFile(sidecar).size);
    pugi::xml_document document;
    if (sidecar.extension() != ".xml" || !document.load_buffer(text.data(), text.size())) return text;
    std::ostringstream meaning;
    for (const pugi::xpath_node& part : document.select_nodes(
             "/*/SRS | /*/GeoTransform | /*/GeodataXform | /*/PAMRasterBand/NoDataValue | "
             "/*/PAMRasterBand/ColorInterp | /*/PAMRasterBand/ColorTable | /*/PAMRasterBand/Description")) {
        meaning << part.parent().attribute("band").value();
        part.node().print(meaning, "", pugi::format_raw);
    }
    return meaning.str();
} catch (const StorageError&) {
    return "";  // GDAL cannot read it either.
}

}  // namespace

std::vector<fs::path> mapSidecarsOf(const fs::path& image) {
    const std::string extension = toLowerAscii(image.extension().string());
    if (!namesTiff(extension) && extension != ".jpg" && extension != ".jpeg" && extension != ".png")
        return {};
    std::vector<fs::path> sidecars;
    const std::string shortForm{'.', extension[1], extension.back(), 'w'};
    for (const std::string& worldFile : {shortForm, extension + 'w', std::string(".wld")})
        if (fs::path file = siblingOf(image, worldFile); !file.empty()) sidecars.push_back(std::move(file));
    if (!sidecars.empty() || namesTiff(extension))
        if (fs::path file = siblingOf(image, ".prj"); !file.empty()) sidecars.push_back(std::move(file));
    if (fs::path file = image.native() + ".aux.xml"; isUsableSidecar(file))
        sidecars.push_back(std::move(file));
    return sidecars;
}

bool namesMapSidecar(std::string_view name) {
    constexpr std::array endings{".tfw", ".tifw", ".tiffw", ".jgw", ".jpgw",   ".jpegw",
                                 ".pgw", ".pngw", ".wld",   ".prj", ".aux.xml"};
    const std::string lower = toLowerAscii(name);
    return std::ranges::any_of(endings, [&](const char* ending) { return lower.ends_with(ending); });
}

int64_t hashOfMapSidecars(const fs::path& input) {
    std::string meaning;
    for (const fs::path& sidecar : mapSidecarsOf(input)) meaning += meaningOf(sidecar);
    if (meaning.empty() && !namesTiff(toLowerAscii(input.extension().string()))) return 0;
    return int64_t(Seed().with(meaning).bits() | 1);
}

}  // namespace framemill::media
