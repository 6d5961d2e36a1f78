#include "engine/blocks/drawing/palette.h"

#include <map>
#include <numeric>

#include <opencv2/imgproc.hpp>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

using Table = std::vector<uint32_t>;

const std::map<std::string, Table>& tables() {
    // clang-format off
    static const std::map<std::string, Table> known{
        {"DEFAULT", {0xA351FB, 0xFF4040, 0xFFA1A0, 0xFF7633, 0xFFB633, 0xD1D435, 0x4CFB12,
                     0x94CF1A, 0x40DE8A, 0x1B9640, 0x00D6C1, 0x2E9CAA, 0x00C4FF, 0x364797,
                     0x6675FF, 0x0019EF, 0x863AFF, 0x530087, 0xCD3AFF, 0xFF97CA, 0xFF39C9}},
        {"ROBOFLOW", {0xC28DFC, 0xA351FB, 0x8315F9, 0x6706CE, 0x5905B3, 0x4D049A}},
        {"Pastel1", {0xFBB4AE, 0xB3CDE3, 0xCCEBC5, 0xDECBE4, 0xFED9A6, 0xFFFFCC, 0xE5D8BD, 0xFDDAEC, 0xF2F2F2}},
        {"Pastel2", {0xB3E2CD, 0xFDCDAC, 0xCBD5E8, 0xF4CAE4, 0xE6F5C9, 0xFFF2AE, 0xF1E2CC, 0xCCCCCC}},
        {"Paired", {0xA6CEE3, 0x1F78B4, 0xB2DF8A, 0x33A02C, 0xFB9A99, 0xE31A1C,
                    0xFDBF6F, 0xFF7F00, 0xCAB2D6, 0x6A3D9A, 0xFFFF99, 0xB15928}},
        {"Accent", {0x7FC97F, 0xBEAED4, 0xFDC086, 0xFFFF99, 0x386CB0, 0xF0027F, 0xBF5B16, 0x666666}},
        {"Dark2", {0x1B9E77, 0xD95F02, 0x7570B3, 0xE7298A, 0x66A61E, 0xE6AB02, 0xA6761D, 0x666666}},
        {"Set1", {0xE41A1C, 0x377EB8, 0x4DAF4A, 0x984EA3, 0xFF7F00, 0xFFFF33, 0xA65628, 0xF781BF, 0x999999}},
        {"Set2", {0x66C2A5, 0xFC8D62, 0x8DA0CB, 0xE78AC3, 0xA6D854, 0xFFD92F, 0xE5C494, 0xB3B3B3}},
        {"Set3", {0x8DD3C7, 0xFFFFB3, 0xBEBADA, 0xFB8072, 0x80B1D3, 0xFDB462,
                  0xB3DE69, 0xFCCDE5, 0xD9D9D9, 0xBC80BD, 0xCCEBC5, 0xFFED6F}},
        {"Tab10", {0x1F77B4, 0xFF7F0E, 0x2CA02C, 0xD62728, 0x9467BD,
                   0x8C564B, 0xE377C2, 0x7F7F7F, 0xBCBD22, 0x17BECF}},
        {"Tab20", {0x1F77B4, 0xAEC7E8, 0xFF7F0E, 0xFFBB78, 0x2CA02C, 0x98DF8A, 0xD62728,
                   0xFF9896, 0x9467BD, 0xC5B0D5, 0x8C564B, 0xC49C94, 0xE377C2, 0xF7B6D2,
                   0x7F7F7F, 0xC7C7C7, 0xBCBD22, 0xDBDB8D, 0x17BECF, 0x9EDAE5}},
        {"Tab20b", {0x393B79, 0x5254A3, 0x6B6ECF, 0x9C9EDE, 0x637939, 0x8CA252, 0xB5CF6B,
                    0xCEDB9C, 0x8C6D31, 0xBD9E39, 0xE7BA52, 0xE7CB94, 0x843C39, 0xAD494A,
                    0xD6616B, 0xE7969C, 0x7B4173, 0xA55194, 0xCE6DBD, 0xDE9ED6}},
        {"Tab20c", {0x3182BD, 0x6BAED6, 0x9ECAE1, 0xC6DBEF, 0xE6550D, 0xFD8D3C, 0xFDAE6B,
                    0xFDD0A2, 0x31A354, 0x74C476, 0xA1D99B, 0xC7E9C0, 0x756BB1, 0x9E9AC8,
                    0xBCBDDC, 0xDADAEB, 0x636363, 0x969696, 0xBDBDBD, 0xD9D9D9}},
    };
    // clang-format on
    return known;
}

/// Matplotlib's smooth maps are OpenCV's too.
Table gradientTable(const std::string& name) {
    static const std::map<std::string, cv::ColormapTypes> gradients{{"Viridis", cv::COLORMAP_VIRIDIS},
                                                                    {"Plasma", cv::COLORMAP_PLASMA},
                                                                    {"Inferno", cv::COLORMAP_INFERNO},
                                                                    {"Magma", cv::COLORMAP_MAGMA},
                                                                    {"Cividis", cv::COLORMAP_CIVIDIS}};
    std::vector<uint8_t> levels(256);
    std::iota(levels.begin(), levels.end(), 0);
    cv::Mat3b colors;
    cv::applyColorMap(levels, colors, gradients.at(name));
    Table table;
    for (const cv::Vec3b& bgr : colors) table.push_back(bgr[2] << 16 | bgr[1] << 8 | bgr[0]);
    return table;
}

/// `count` entries at even steps from the first to the last.
Table resampled(const Table& table, int count) {
    Table samples;
    for (int i = 0; i < count; ++i) {
        const double position = i * (1.0 / std::max(count - 1, 1));
        samples.push_back(table[std::min(size_t(position * double(table.size())), table.size() - 1)]);
    }
    return samples;
}

std::vector<Color> colorsNamed(const std::string& name, int count) {
    constexpr std::string_view prefix = "Matplotlib ";
    const bool isResampled = name.starts_with(prefix);
    const std::string map = isResampled ? name.substr(prefix.size()) : name;
    const Table table = tables().contains(map) ? tables().at(map) : gradientTable(map);
    std::vector<Color> colors;
    for (const uint32_t rgb : isResampled ? resampled(table, count) : table)
        colors.push_back(Color::fromHex(rgb));
    return colors;
}

}  // namespace

void Palette::fields(Fields& f) {
    f("color_palette", name,
      {.help = FM_TR("block", "The set of colours to draw with. CUSTOM uses your own list."),
       .choices =
           "DEFAULT|CUSTOM|ROBOFLOW|Matplotlib Viridis|Matplotlib Plasma|Matplotlib Inferno|"
           "Matplotlib Magma|Matplotlib Cividis|Matplotlib Pastel1|Matplotlib Pastel2|Matplotlib Paired|"
           "Matplotlib Accent|Matplotlib Dark2|Matplotlib Set1|Matplotlib Set2|Matplotlib Set3|"
           "Matplotlib Tab10|Matplotlib Tab20|Matplotlib Tab20b|Matplotlib Tab20c"});
    f("palette_size", size,
      {.help = FM_TR("block", "How many colours to take from a Matplotlib palette."),
       .min = 0,
       .max = 10'000});
    f("custom_colors", customColors,
      {.help = FM_TR("block", "The colours of the CUSTOM palette, such as #FF0000 for red.")});
    f("color_axis", axis,
      {.help =
           FM_TR("block", "What picks an object's colour: its place in the list, its class or its track."),
       .choices = "INDEX|CLASS|TRACK"});
}

void Palette::check() const {
    if (name == "CUSTOM" && customColors.empty())
        throw FieldError("custom_colors",
                         "the CUSTOM palette has no colours. List some, or choose another palette.");
    if (name.starts_with("Matplotlib") && size == 0)
        throw FieldError("palette_size", "a Matplotlib palette needs at least one colour.");
}

std::vector<Color> Palette::colorsOf(const Detections& rows) const {
    const std::vector<Color> entries = name == "CUSTOM" ? customColors : colorsNamed(name, size);
    const int64_t count = std::ssize(entries);
    std::vector<Color> colors;
    for (const Detection& row : rows) {
        const int64_t key = axis == Axis::Index   ? std::ssize(colors)
                            : axis == Axis::Class ? row.classId
                                                  : requireTrackerId(row, "colouring by TRACK");
        colors.push_back(key < 0 ? Color::fromHex(0x808080) : entries[key % count]);
    }
    return colors;
}

int64_t requireTrackerId(const Detection& row, const char* need) {
    if (!row.trackerId)
        throw StepError(std::string(need) +
                        " needs tracker ids. Pass the predictions through a tracker first.");
    return *row.trackerId;
}

}  // namespace framemill::blocks
