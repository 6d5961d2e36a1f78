#include "engine/blocks/drawing/outline_font.h"

#include <algorithm>
#include <memory>
#include <vector>

#include <fontconfig/fontconfig.h>
#include <hb-ft.h>

#include FT_MULTIPLE_MASTERS_H

namespace framemill::blocks {
namespace {

/// FreeType and HarfBuzz count in 64ths of a pixel.
constexpr int subpixels = 64;

template <auto release>
struct Releaser {
    void operator()(auto* handle) const { release(handle); }
};
using Library = std::unique_ptr<FT_LibraryRec_, Releaser<FT_Done_FreeType>>;
using Face = std::unique_ptr<FT_FaceRec_, Releaser<FT_Done_Face>>;
using ShapingFont = std::unique_ptr<hb_font_t, Releaser<hb_font_destroy>>;
using FontPattern = std::unique_ptr<FcPattern, Releaser<FcPatternDestroy>>;
using Buffer = std::unique_ptr<hb_buffer_t, Releaser<hb_buffer_destroy>>;

/// In order of preference. For a font that is not installed, Fontconfig gives the nearest that is.
std::vector<std::string> findFontFiles() {
    std::vector<std::string> files;
    for (const char* name : {"Noto Sans CJK KR:variable=true", "DejaVu Sans:style=Book"}) {
        const FontPattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name)));
        FcResult result{};
        const FontPattern found(FcFontMatch(nullptr, wanted.get(), &result));
        if (FcChar8* file = nullptr;
            found && FcPatternGetString(found.get(), FC_FILE, 0, &file) == FcResultMatch)
            files.emplace_back(reinterpret_cast<const char*>(file));
    }
    return files;
}

class Typeface {
public:
    explicit Typeface(FT_Face face) : m_face(face), m_font(hb_ft_font_create_referenced(face)) {}

    bool has(char32_t character) const { return FT_Get_Char_Index(m_face.get(), character) != 0; }
    FT_Face face() const { return m_face.get(); }
    hb_font_t* font() const { return m_font.get(); }

    void use(const OutlineStyle& style) {
        if (style.emPixels == m_style.emPixels && style.isBold == m_style.isBold) return;
        m_style = style;
        // Weight is the one axis of Noto's variable fonts, and its default is hairline.
        FT_Fixed weight = FT_Fixed{style.isBold ? 700 : 400} << 16;
        if (FT_HAS_MULTIPLE_MASTERS(m_face)) FT_Set_Var_Design_Coordinates(m_face.get(), 1, &weight);
        FT_Set_Char_Size(m_face.get(), 0, roundToInt(style.emPixels * subpixels), 72, 72);
        hb_ft_font_changed(m_font.get());
    }

private:
    Face m_face;
    ShapingFont m_font;
    OutlineStyle m_style{.emPixels = -1};
};

/// FreeType's faces are not thread-safe, and cheap to open: their files are mapped, not read.
std::vector<Typeface>& typefacesOfThisThread() {
    thread_local const Library library = [] {
        FT_Library opened = nullptr;
        FT_Init_FreeType(&opened);
        return Library(opened);
    }();
    thread_local std::vector<Typeface> typefaces = [] {
        static const std::vector<std::string> files = findFontFiles();
        std::vector<Typeface> found;
        for (const std::string& path : files)
            if (FT_Face face = nullptr; FT_New_Face(library.get(), path.c_str(), 0, &face) == 0)
                found.emplace_back(face);
        return found;
    }();
    return typefaces;
}

/// Characters that are shaped together.
struct Run {
    Typeface* typeface;
    hb_script_t script;
    std::vector<hb_codepoint_t> characters;

    bool isRightToLeft() const { return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL; }
};

/// Malformed bytes become U+FFFD.
std::vector<hb_codepoint_t> decodeUtf8(const std::string& line) {
    const Buffer buffer(hb_buffer_create());
    hb_buffer_add_utf8(buffer.get(), line.data(), int(line.size()), 0, -1);
    std::vector<hb_codepoint_t> characters;
    for (const hb_glyph_info_t& info :
         std::span(hb_buffer_get_glyph_infos(buffer.get(), nullptr), hb_buffer_get_length(buffer.get())))
        characters.push_back(info.codepoint);
    return characters;
}

/// Accents stay with their letter, and so does a space between two words of one script.
bool continues(const Run& run, hb_script_t script, hb_script_t nextScript, hb_codepoint_t character) {
    const bool belongs = script == run.script || script == HB_SCRIPT_INHERITED ||
                         (character == ' ' && nextScript == run.script);
    return belongs && run.typeface->has(character);
}

std::vector<Run> splitIntoRuns(const std::vector<hb_codepoint_t>& characters) {
    std::vector<Typeface>& typefaces = typefacesOfThisThread();
    const auto scriptAt = [&](size_t i) {
        return hb_unicode_script(hb_unicode_funcs_get_default(), i < characters.size() ? characters[i] : ' ');
    };
    std::vector<Run> runs;
    for (size_t i = 0; i < characters.size(); ++i) {
        if (runs.empty() || !continues(runs.back(), scriptAt(i), scriptAt(i + 1), characters[i])) {
            const auto found = std::ranges::find_if(
                typefaces, [&](const Typeface& face) { return face.has(characters[i]); });
            runs.push_back({found == typefaces.end() ? &typefaces.front() : &*found, scriptAt(i), {}});
        }
        runs.back().characters.push_back(characters[i]);
    }
    return runs;
}

struct PlacedGlyph {
    FT_Face face;
    hb_codepoint_t index;
    Point origin;
};

struct ShapedLine {
    std::vector<PlacedGlyph> glyphs;
    int width = 0;
};

/// Runs follow each other from left to right, so that "<class> <confidence>" keeps its order in any script.
ShapedLine shape(const std::string& line, const OutlineStyle& style) {
    ShapedLine shaped;
    double pen = 0;
    for (const Run& run : splitIntoRuns(decodeUtf8(line))) {
        run.typeface->use(style);
        const Buffer buffer(hb_buffer_create());
        hb_buffer_add_codepoints(buffer.get(), run.characters.data(), int(run.characters.size()), 0, -1);
        hb_buffer_set_script(buffer.get(), run.script);
        hb_buffer_set_direction(buffer.get(), run.isRightToLeft() ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_shape(run.typeface->font(), buffer.get(), nullptr, 0);

        const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), nullptr);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        for (unsigned i = 0; i < hb_buffer_get_length(buffer.get()); ++i) {
            const Point origin{roundToInt((pen + places[i].x_offset) / subpixels),
                               -places[i].y_offset / subpixels};
            shaped.glyphs.push_back({run.typeface->face(), glyphs[i].codepoint, origin});
            pen += places[i].x_advance;
        }
    }
    shaped.width = roundToInt(pen / subpixels);
    return shaped;
}

}  // namespace

bool hasOutlineFont() {
    return !typefacesOfThisThread().empty();
}

int outlineWidth(const std::string& line, const OutlineStyle& style) {
    return shape(line, style).width;
}

void renderOutlines(const std::string& line, const OutlineStyle& style, int maxWidth,
                    const std::function<void(const Glyph&)>& paint) {
    for (const PlacedGlyph& glyph : shape(line, style).glyphs) {
        if (glyph.origin.x > maxWidth) break;
        if (FT_Load_Glyph(glyph.face, glyph.index, FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) !=
            0)
            continue;
        const FT_GlyphSlotRec& slot = *glyph.face->glyph;
        const Rect bounds{slot.bitmap_left, -slot.bitmap_top, slot.bitmap.pitch, int(slot.bitmap.rows)};
        paint({bounds.translated(glyph.origin), {slot.bitmap.buffer, size_t(bounds.size().area())}});
    }
}

}  // namespace framemill::blocks
