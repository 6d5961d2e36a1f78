#include "engine/results/doubt.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <opencv2/core.hpp>

#include "engine/base/json.h"
#include "engine/base/json_writer.h"
#include "engine/media/image_decoder.h"
#include "engine/media/input_listing.h"
#include "engine/vision/pixels.h"

namespace framemill::results {
namespace {

constexpr std::array doubtNames{"cut_off",   "damaged", "more_pages",          "sparse", "skipped",
                                "unchecked", "blank",   "blank_with_findings", "crowded"};

/// What a later release has named is a doubt all the same.
Doubt::Kind doubtNamed(std::string_view name) {
    const auto found = std::ranges::find(doubtNames, name);
    return found == doubtNames.end() ? Doubt::Kind::Damaged : Doubt::Kind(found - doubtNames.begin());
}

}  // namespace

const char* nameOf(Doubt::Kind kind) {
    return doubtNames[size_t(kind)];
}

Doubts::Doubts(const std::string& encoded) {
    std::istringstream words(encoded);
    Doubt doubt;
    for (std::string name; words >> name >> doubt.firstFrame >> doubt.endFrame;) {
        doubt.kind = doubtNamed(name);
        add(doubt);
    }
}

void Doubts::add(const Doubt& doubt) {
    const std::pair place(doubt.kind, doubt.firstFrame);
    const auto next = m_byPlace.upper_bound(place);
    Doubt* before = next == m_byPlace.begin() ? nullptr : &std::prev(next)->second;
    if (before && before->kind == doubt.kind && before->endFrame >= doubt.firstFrame)
        before->endFrame = std::max(before->endFrame, doubt.endFrame);
    else
        m_byPlace.insert_or_assign(next, place, doubt);
}

void Doubts::add(const std::vector<media::InputWarning>& warnings) {
    for (const media::InputWarning& warning : warnings) {
        const std::string_view cause = warning.cause;
        if (cause == "truncated") add(Doubt{Doubt::Kind::CutOff});
        if (cause == "more_pages") add(Doubt{Doubt::Kind::MorePages});
        if (cause == "damaged") add(Doubt{Doubt::Kind::Damaged});
    }
}

bool Doubts::holds(Doubt::Kind kind, int64_t frame) const {
    const auto next = m_byPlace.upper_bound({kind, frame});
    if (next == m_byPlace.begin()) return false;
    const Doubt& before = std::prev(next)->second;
    return before.kind == kind && frame < before.endFrame;
}

std::string Doubts::encoded() const {
    std::string text;
    for (const Doubt& doubt : list())
        text += fmt::format("{} {} {} ", nameOf(doubt.kind), doubt.firstFrame, doubt.endFrame);
    return text;
}

std::string doubtLines(const std::string& input, const Doubts& doubts) {
    const bool isVideo = media::mediaKindOf(input) == media::MediaKind::Video;
    std::string lines;
    for (const Doubt& doubt : doubts.list()) {
        JsonWriter json(lines);
        json.beginObject().key(isVideo ? "video" : "image").string(input);
        json.key("doubt").string(nameOf(doubt.kind));
        if (doubt.endFrame != Doubt::noEnd)
            json.key("first_frame").integer(doubt.firstFrame).key("last_frame").integer(doubt.endFrame - 1);
        json.endObject();
        lines += '\n';
    }
    return lines;
}

void readDoubtLine(std::string_view line, DoubtfulInputs& inputs) {
    const auto document = JsonDocument::ifValid(line, JsonAuthor::Framemill);
    const Json fields = document ? document->root() : Json();
    const std::string input(fields[fields["video"].isString() ? "video" : "image"].string());
    if (input.empty()) return;
    const int64_t last = fields["last_frame"].integer().value_or(Doubt::noEnd);
    inputs[input].add(Doubt{doubtNamed(fields["doubt"].string()), fields["first_frame"].integer().value_or(0),
                            std::min(last, Doubt::noEnd - 1) + 1});
}

bool isNearlyBlank(const Pixels& pixels) {
    constexpr int lines = 16, darkestLit = 32, darkestWhite = 248;
    constexpr double mostOtherShare = 0.02;
    const Size size = pixels.size();
    const double mostOthers = mostOtherShare * lines * size.width * pixels.channels();
    int64_t lit = 0, shaded = 0;
    for (int line = 0; line < lines; ++line) {
        // From the middle on, and clear of the bright strips in which camera traps print the time.
        const double place = 0.15 + 0.7 * ((line + lines / 2) % lines) / (lines - 1);
        const cv::Mat values = pixels.read({0, int(place * size.height), size.width, 1});
        lit += cv::countNonZero(values.reshape(1) >= darkestLit);
        shaded += cv::countNonZero(values.reshape(1) < darkestWhite);
        if (double(std::min(lit, shaded)) > mostOthers) return false;
    }
    return true;
}

Doubts examinePicture(const std::filesystem::path& file, const media::Bands& bands) {
    const media::DecodedImage picture =
        std::move(media::ImageDecoder(nullptr, bands).decode({&file, 1}).front());
    Doubts doubts;
    doubts.add(picture.warnings);
    if (picture.pixels && isNearlyBlank(*picture.pixels)) doubts.add(Doubt{Doubt::Kind::Blank});
    if (picture.error && picture.error->cause() == Cause::Undecodable)
        doubts.add(Doubt{Doubt::Kind::Damaged});
    return doubts;
}

}  // namespace framemill::results
