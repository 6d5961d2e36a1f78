#include "engine/media/jpeg.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <span>

#include <fmt/format.h>
#include <jpeglib.h>
#include <opencv2/core/mat.hpp>

// Needs jpeglib.h first.
#include <jerror.h>

#include "engine/base/errors.h"
#include "engine/media/exif.h"
#include "engine/media/media_file.h"
#include "engine/media/upright.h"

namespace framemill::media {
namespace {

/// libjpeg is called directly because OpenCV refuses a cut-off stream in memory, and hides all warnings.
class Decompressor {
public:
    explicit Decompressor(const std::filesystem::path& path) : m_path(path) {
        m_jpeg.err = jpeg_std_error(&m_errors);
        m_jpeg.client_data = this;
        m_errors.error_exit = fail;
        m_errors.emit_message = note;
        jpeg_create_decompress(&m_jpeg);
        m_jpeg.progress = &m_progress;
    }
    Decompressor(const Decompressor&) = delete;
    Decompressor& operator=(const Decompressor&) = delete;
    ~Decompressor() { jpeg_destroy_decompress(&m_jpeg); }

    const jpeg_decompress_struct& state() const { return m_jpeg; }
    const std::optional<InputWarning>& warning() const { return m_warning; }

    ImageHeader open(std::FILE* file) {
        jpeg_stdio_src(&m_jpeg, file);
        return readHeader();
    }

    ImageHeader open(std::string_view bytes) {
        jpeg_mem_src(&m_jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        return readHeader();
    }

    bool hasOneScan() { return !jpeg_has_multiple_scans(&m_jpeg); }

    /// Of a file with one scan, this only checks and settles the tables. Motion JPEG gets the standard's.
    void start() {
        m_jpeg.out_color_space = m_jpeg.num_components == 4 ? JCS_CMYK : JCS_EXT_BGR;
        jpeg_start_decompress(&m_jpeg);
    }

    cv::Mat decode() {
        start();
        const bool isCmyk = m_jpeg.out_color_space == JCS_CMYK;
        cv::Mat matrix(int(m_jpeg.output_height), int(m_jpeg.output_width), CV_8UC3);
        std::vector<uint8_t> inks(isCmyk ? size_t(matrix.cols) * 4 : 0);
        for (int y = 0; y < matrix.rows; ++y) {
            JSAMPROW row = isCmyk ? inks.data() : matrix.ptr(y);
            jpeg_read_scanlines(&m_jpeg, &row, 1);
            if (isCmyk) inksToBgr(inks, matrix.ptr(y));
        }
        return matrix;
    }

private:
    ImageHeader readHeader() {
        jpeg_save_markers(&m_jpeg, JPEG_APP0 + 1, 0xffff);
        jpeg_read_header(&m_jpeg, TRUE);
        ImageHeader header{checkedSize(m_path, m_jpeg.image_width, m_jpeg.image_height)};
        for (const jpeg_marker_struct* marker = m_jpeg.marker_list; marker; marker = marker->next) {
            const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
            if (data.starts_with("Exif")) return {header.size, Exif::ofBlock(data).orientation()};
        }
        return header;
    }

    /// OpenCV's arithmetic, which takes the inks to be inverted, as Adobe stores them.
    static void inksToBgr(const std::vector<uint8_t>& inks, uint8_t* bgr) {
        for (size_t i = 0; i < inks.size(); i += 4) {
            const int black = inks[i + 3];
            for (int channel = 2; channel >= 0; --channel)
                *bgr++ = uint8_t(black - ((255 - inks[i + channel]) * black >> 8));
        }
    }

    static std::string lastMessage(j_common_ptr jpeg) {
        std::array<char, JMSG_LENGTH_MAX> text{};
        jpeg->err->format_message(jpeg, text.data());
        return text.data();
    }

    /// Unwinds through libjpeg, whose memory all belongs to the decompressor.
    [[noreturn]] static void fail(j_common_ptr jpeg) {
        const auto& self = *static_cast<Decompressor*>(jpeg->client_data);
        if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        throw undecodable(self.m_path, lastMessage(jpeg));
    }

    /// A scan of a few bytes is a pass over the whole picture. Encoders write about ten.
    static void limitScans(j_common_ptr jpeg) {
        const auto& self = *static_cast<Decompressor*>(jpeg->client_data);
        if (self.m_jpeg.input_scan_number > 500) throw undecodable(self.m_path, "it has more than 500 scans");
    }

    static void note(j_common_ptr jpeg, int level) {
        auto& self = *static_cast<Decompressor*>(jpeg->client_data);
        if (level >= 0 || self.m_warning) return;
        switch (jpeg->err->msg_code) {
        case JWRN_JPEG_EOF:
        case JWRN_HIT_MARKER:
            self.m_warning = {
                "truncated",
                fmt::format("{} is cut off; what is missing was filled in with grey.", self.m_path.string())};
            break;
        case JWRN_HUFF_BAD_CODE:
        case JWRN_ARITH_BAD_CODE:
        case JWRN_MUST_RESYNC:
            self.m_warning = {"damaged", fmt::format("{} is damaged ({}); part of the picture may be wrong.",
                                                     self.m_path.string(), lastMessage(jpeg))};
            break;
        default: break;  // padding and odd version numbers, which many cameras write
        }
    }

    const std::filesystem::path& m_path;
    jpeg_decompress_struct m_jpeg{};
    jpeg_error_mgr m_errors{};
    jpeg_progress_mgr m_progress{.progress_monitor = limitScans};
    std::optional<InputWarning> m_warning;
};

bool isSequential8Bit(const jpeg_decompress_struct& state) {
    // A lossless file has its predictor where the others name their first coefficient.
    return !state.progressive_mode && !state.arith_code && state.Ss == 0 && state.data_precision == 8;
}

jpeg::CodeList codeListOf(const JHUFF_TBL& table) {
    jpeg::CodeList codes;
    std::ranges::copy(std::span(table.bits).subspan<1>(), codes.counts.begin());
    std::ranges::copy(table.huffval, codes.symbols.begin());
    return codes;
}

/// Adds the sampling and the tables of a started decompressor. False if they are too unusual for the GPU.
bool addComponents(const jpeg_decompress_struct& state, jpeg::Picture& picture) {
    for (int i = 0; i < state.comps_in_scan; ++i) {
        const jpeg_component_info& component = *state.cur_comp_info[i];
        const jpeg::Sampling sampling{component.MCU_width, component.MCU_height};
        const jpeg::CodeLists codes{codeListOf(*state.dc_huff_tbl_ptrs[component.dc_tbl_no]),
                                    codeListOf(*state.ac_huff_tbl_ptrs[component.ac_tbl_no])};
        if (i == 2 && (sampling != picture.chroma || codes != picture.chromaCodes)) return false;
        (i == 0 ? picture.luma : picture.chroma) = sampling;
        if (i == 0) picture.lumaCodes = codes;
        picture.chromaCodes = codes;
        std::ranges::copy(component.quant_table->quantval, picture.quantisers[i].begin());
        if (component.component_index != i || std::ranges::min(picture.quantisers[i]) == 0) return false;
    }
    const auto divides = [](int chroma, int luma) {
        return luma == chroma || luma == 2 * chroma || luma == 4 * chroma;
    };
    return state.comps_in_scan == 1 || (divides(picture.chroma.across, picture.luma.across) &&
                                        divides(picture.chroma.down, picture.luma.down));
}

}  // namespace

ImageHeader readJpegHeader(const MediaFile& file) {
    Decompressor decompressor(file.path());
    ImageHeader header = decompressor.open(file.rewound());
    header.isUnusualJpeg =
        !isSequential8Bit(decompressor.state()) || decompressor.state().num_components == 4;
    return header;
}

std::optional<jpeg::Picture> plainJpegIn(std::string_view bytes) try {
    const std::filesystem::path unnamed;
    Decompressor decompressor(unnamed);
    const ImageHeader header = decompressor.open(bytes);
    const jpeg_decompress_struct& state = decompressor.state();
    const bool isGreyOrYcc = state.jpeg_color_space == JCS_GRAYSCALE || state.jpeg_color_space == JCS_YCbCr;
    if (!isGreyOrYcc || !isSequential8Bit(state) || !decompressor.hasOneScan() || decompressor.warning() ||
        isHuge(header.size))
        return {};
    decompressor.start();
    jpeg::Picture picture{
        .scan = {reinterpret_cast<const char*>(state.src->next_input_byte), state.src->bytes_in_buffer},
        .width = header.size.width,
        .height = header.size.height,
        .orientation = header.orientation,
        .restartInterval = int(state.restart_interval)};
    // A block takes two bits or more.
    const size_t shortestScan = size_t{state.MCUs_per_row} * state.MCU_rows_in_scan * state.blocks_in_MCU / 4;
    if (picture.scan.size() < shortestScan || picture.scan.size() > jpeg::longestScan ||
        !addComponents(state, picture))
        return {};
    return picture;
} catch (const InputError&) {
    return {};  // Decoding it on the CPU will say what is wrong.
}

cv::Mat decodeJpeg(const std::filesystem::path& path, std::string_view bytes,
                   std::vector<InputWarning>& warnings, std::optional<Orientation> orientation) {
    Decompressor decompressor(path);
    const ImageHeader header = decompressor.open(bytes);
    const cv::Mat stored = decompressor.decode();
    if (decompressor.warning()) warnings.push_back(*decompressor.warning());
    return upright(stored, orientation.value_or(header.orientation));
}

}  // namespace framemill::media
