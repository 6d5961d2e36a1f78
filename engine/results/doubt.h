#pragma once

// Why an input may hold more than was found in it, or something although nothing was.
// DoubtReader applies these to rows.

#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "engine/media/bands.h"
#include "engine/media/input_warning.h"

namespace framemill::inline vision {
class Pixels;
}

namespace framemill::results {

struct Doubt {
    /// They are stored by name.
    enum class Kind : uint8_t {
        CutOff,
        Damaged,
        /// A TIFF of which only the first page was looked at.
        MorePages,
        /// A video of which less than a frame a second was taken.
        Sparse,
        /// A gate was closed. It concerns only the outputs that are null in a row.
        Skipped,
        /// Release 0.1.0 made the rows, and recorded no doubts.
        Unchecked,
        /// Nearly black, as when a flash fails, or nearly white, as when an animal is too close to it.
        Blank,
        /// Blank, but something was found. It counts as Blank where a filter keeps none of that.
        BlankWithFindings,
        /// A model had no room for all that it found. It is last, so that any other doubt is named first.
        Crowded,
    };
    static constexpr int64_t noEnd = std::numeric_limits<int64_t>::max();

    Kind kind = Kind::CutOff;
    /// The frames that it is about, without `endFrame`. By default, the whole input.
    int64_t firstFrame = 0;
    int64_t endFrame = noEnd;

    bool isOfBlankness() const { return kind == Kind::Blank || kind == Kind::BlankWithFindings; }
};

/// As in doubts.jsonl: "cut_off".
const char* nameOf(Doubt::Kind kind);

/// Those of one input, by kind and frame. Stretches of one kind that touch are joined.
class Doubts {
public:
    Doubts() = default;
    /// Reads what encoded() gives, or several such texts one after the other.
    explicit Doubts(const std::string& encoded);

    /// The stretches of one kind must come in order.
    void add(const Doubt& doubt);
    void add(const std::vector<media::InputWarning>& warnings);

    auto list() const { return std::views::values(m_byPlace); }
    bool holds(Doubt::Kind kind, int64_t frame = 0) const;
    std::string encoded() const;

private:
    /// By kind and first frame.
    std::map<std::pair<Doubt::Kind, int64_t>, Doubt> m_byPlace;
};

/// By the names that rows give their inputs.
using DoubtfulInputs = std::map<std::string, Doubts>;

/// The lines of doubts.jsonl for one input.
std::string doubtLines(const std::string& input, const Doubts& doubts);
/// Adds what one such line says, if it is one.
void readDoubtLine(std::string_view line, DoubtfulInputs& inputs);

/// Reads a few lines of pixels, and of most pictures only one, so it is cheap wherever they live.
bool isNearlyBlank(const Pixels& pixels);

/// Decodes a picture to find those that a job would have recorded of its file. None if it is gone.
Doubts examinePicture(const std::filesystem::path& file, const media::Bands& bands);

}  // namespace framemill::results
