#include "engine/results/output_names.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/control_characters.h"
#include "engine/base/ids.h"
#include "engine/base/text.h"

namespace framemill::results {
namespace {

/// Windows takes these for devices, with any extension.
bool isDeviceName(std::string_view name) {
    const std::string stem = toLowerAscii(trimmed(name.substr(0, name.find('.'))));
    if (stem.starts_with("com") || stem.starts_with("lpt"))
        return stem.size() == 4 && stem[3] >= '0' && stem[3] <= '9';
    return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

}  // namespace

std::string portableName(std::string_view name, size_t maxBytes) {
    constexpr std::string_view forbidden = "\"*/:<>?\\|";
    std::string result;
    while (!name.empty() && result.size() < maxBytes) {
        const size_t length = utf8CharacterLength(name);
        const bool isAllowed =
            length > 0 && controlCharacterLength(name) == 0 && forbidden.find(name[0]) == name.npos;
        result += isAllowed ? name.substr(0, length) : "_";
        name.remove_prefix(std::max<size_t>(length, 1));
    }
    if (result.empty() || result.ends_with('.') || result.ends_with(' ')) result += '_';
    return isDeviceName(result) ? '_' + result : result;
}

std::string savedOutputStem(const std::string& input, const std::string& output) {
    std::string path = savedImagesFolder;
    for (const std::string& name : split(input, '/')) path += "/" + portableName(name, 120);
    const auto tag = uint32_t(Seed().with(input).with(output).bits());
    return path + fmt::format("-{}-{:08x}", portableName(output, 60), tag);
}

std::string savedImagePath(const std::string& input, std::optional<int64_t> frame, const std::string& output,
                           int index, media::ImageFormat format) {
    std::string path = savedOutputStem(input, output);
    if (frame) path += fmt::format("/{:07}", *frame);
    if (index > 0) path += fmt::format("-{}", index);
    return path + (format == media::ImageFormat::Png ? ".png" : ".jpg");
}

}  // namespace framemill::results
