#include "engine/gdal/band_choice.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/units.h"

namespace framemill::gdal {
namespace {

/// Empty unless each colour has a band.
media::Bands colouredBands(GDALDataset& dataset, const auto& shows) {
    media::Bands bands;
    for (const GDALColorInterp colour : {GCI_RedBand, GCI_GreenBand, GCI_BlueBand})
        for (GDALRasterBand* band : dataset.GetBands())
            if (shows(*band, colour)) {
                bands.push_back(band->GetBand());
                break;
            }
    return bands.size() == 3 ? bands : media::Bands();
}

bool isNamedAs(GDALRasterBand& band, GDALColorInterp colour) {
    return EQUAL(band.GetDescription(), GDALGetColorInterpretationName(colour));
}

bool isTaggedAs(GDALRasterBand& band, GDALColorInterp colour) {
    return band.GetColorInterpretation() == colour;
}

}  // namespace

BandChoice chooseBands(GDALDataset& dataset, const media::Bands& wanted, const std::filesystem::path& file) {
    const int count = dataset.GetRasterCount();
    for (const int band : wanted)
        if (band > count)
            throw InputError(Cause::Undecodable,
                             fmt::format("{} has {}, and so no band {}. Choose others with --bands.",
                                         file.string(), formatCount(count, "band"), band));
    BandChoice choice{wanted};
    if (count > 1 && isTaggedAs(*dataset.GetRasterBand(count), GCI_AlphaBand) &&
        std::ranges::count(wanted, count) == 0)
        choice.alpha = count;
    // Somebody gave the names, while the tags may be a writer's default.
    if (choice.shown.empty()) choice.shown = colouredBands(dataset, isNamedAs);
    if (choice.shown.empty()) choice.shown = colouredBands(dataset, isTaggedAs);
    if (!choice.shown.empty()) return choice;

    const int candidates = count - (choice.alpha ? 1 : 0);
    choice.shown = candidates >= 3 ? media::Bands{1, 2, 3} : media::Bands{1};
    choice.isGuess = candidates > 3;
    return choice;
}

}  // namespace framemill::gdal
