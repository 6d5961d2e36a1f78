// FFmpeg's scaler can map tones too, but computes its table anew for each decoder, which takes seconds.

#include "engine/media/tone_mapping.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include <opencv2/core.hpp>

extern "C" {
#include <libavutil/csp.h>
#include <libavutil/hwcontext.h>
#include <libavutil/pixdesc.h>
}

#include "engine/media/frame_colour.h"

namespace framemill::media {
namespace {

/// In cd/m².
constexpr float diffuseWhite = 203, peakWhite = 1000;

/// A function from 0 to 1, sampled finely enough for the steep parts near black.
template <class Value>
class ToneCurve {
public:
    explicit ToneCurve(double (*function)(double)) {
        for (int i = 0; i <= steps; ++i) m_values[i] = cv::saturate_cast<Value>(function(double(i) / steps));
    }

    Value operator()(float x) const { return m_values[std::clamp(cvRound(x * steps), 0, steps)]; }

private:
    static constexpr int steps = 1 << 16;
    std::vector<Value> m_values = std::vector<Value>(steps + 1);
};

struct ToneCurves {
    ToneCurve<float> pqToLight{[](double signal) {
        return av_csp_trc_func_inv_from_id(AVCOL_TRC_SMPTE2084)(signal) / diffuseWhite;
    }};
    ToneCurve<float> hlgToScene{av_csp_trc_func_inv_from_id(AVCOL_TRC_ARIB_STD_B67)};
    /// BT.2100's system gamma of 1.2, by the scene's luminance.
    ToneCurve<float> hlgGain{[](double scene) { return std::pow(scene, 0.2) * peakWhite / diffuseWhite; }};
    /// For a display by BT.1886.
    ToneCurve<uint8_t> lightToLevel{[](double light) { return 255 * std::pow(light, 1 / 2.4); }};
};

cv::Matx33f toBt709From(AVColorPrimaries primaries) {
    if (primaries == AVCOL_PRI_BT709) return cv::Matx33f::eye();
    if (primaries == AVCOL_PRI_SMPTE432)  // Display P3
        return {1.2249F, -0.2249F, 0, -0.0421F, 1.0421F, 0, -0.0196F, -0.0786F, 1.0982F};
    return {1.6605F, -0.5876F, -0.0728F, -0.1246F, 1.1329F, -0.0083F, -0.0182F, -0.1006F, 1.1187F};
}

/// From Y, Cb and Cr to R, G and B, with Y from 0 to 1 and the others around 0.
cv::Matx33f toRgbFrom(AVColorSpace space) {
    const AVLumaCoefficients* weights = av_csp_luma_coeffs_from_avcsp(space);
    if (!weights) weights = av_csp_luma_coeffs_from_avcsp(AVCOL_SPC_BT2020_NCL);
    const auto red = float(av_q2d(weights->cr)), blue = float(av_q2d(weights->cb)), green = 1 - red - blue;
    const float redSwing = 2 * (1 - red), blueSwing = 2 * (1 - blue);
    return {1, 0, redSwing, 1, -blue * blueSwing / green, -red * redSwing / green, 1, blueSwing, 0};
}

/// What to multiply a colour by, given its brightest channel. Reinhard's curve, set on top of a straight
/// part.
float compressionOf(float brightest) {
    constexpr float knee = 0.5F, peak = (peakWhite / diffuseWhite - knee) / (1 - knee);
    if (brightest <= knee) return 1;
    const float excess = std::min((brightest - knee) / (1 - knee), peak);
    return (knee + (1 - knee) * excess * (1 + excess / (peak * peak)) / (1 + excess)) / brightest;
}

class ToneMapper {
public:
    ToneMapper(const AVFrame& frame, int bits)
        : m_isHlg(frame.color_trc == AVCOL_TRC_ARIB_STD_B67), m_toBt709(toBt709From(frame.color_primaries)) {
        const bool isFull = frame.color_range == AVCOL_RANGE_JPEG;
        const auto step = float(1 << (bits - 8)), whole = 256 * step - 1;
        const float luma = isFull ? whole : 219 * step, chroma = isFull ? whole : 224 * step;
        const cv::Matx34f normalised(1 / luma, 0, 0, isFull ? 0 : -16 * step / luma,  //
                                     0, 1 / chroma, 0, -128 * step / chroma,          //
                                     0, 0, 1 / chroma, -128 * step / chroma);
        m_toRgb = toRgbFrom(frame.colorspace) * normalised;
    }

    /// `row` has Y, Cb and Cr, and is used up. One step at a time, since OpenCV's products use vectors.
    void convert(cv::Mat_<cv::Vec3f>& row, cv::Vec3b* bgr) const {
        cv::transform(row, row, m_toRgb);
        for (cv::Vec3f& pixel : pixelsOf(row)) toLight(pixel.val);
        cv::transform(row, row, m_toBt709);
        for (const cv::Vec3f& pixel : pixelsOf(row)) {
            const float factor = compressionOf(std::max(std::max(pixel[0], pixel[1]), pixel[2]));
            const auto level = [&](float light) { return m_curves.lightToLevel(light * factor); };
            *bgr++ = cv::Vec3b(level(pixel[2]), level(pixel[1]), level(pixel[0]));
        }
    }

private:
    static const ToneCurves& curves() {
        static const ToneCurves shared;
        return shared;
    }

    static std::span<cv::Vec3f> pixelsOf(cv::Mat_<cv::Vec3f>& row) { return {row[0], size_t(row.cols)}; }

    /// In units of diffuse white.
    void toLight(float* rgb) const {
        const ToneCurve<float>& curve = m_isHlg ? m_curves.hlgToScene : m_curves.pqToLight;
        const float red = curve(rgb[0]), green = curve(rgb[1]), blue = curve(rgb[2]);
        const float gain = m_isHlg ? m_curves.hlgGain(0.2627F * red + 0.6780F * green + 0.0593F * blue) : 1;
        rgb[0] = red * gain;
        rgb[1] = green * gain;
        rgb[2] = blue * gain;
    }

    const ToneCurves& m_curves = curves();
    bool m_isHlg;
    cv::Matx34f m_toRgb;
    cv::Matx33f m_toBt709;
};

cv::Mat toneMappedOnHost(const AVFrame& frame) {
    const AVPixFmtDescriptor& layout = layoutOf(frame);
    const ToneMapper mapper(frame, layout.comp[0].depth);
    const int across = layout.log2_chroma_w, down = layout.log2_chroma_h;
    std::array<const uint8_t*, 4> planes{frame.data[0], frame.data[1], frame.data[2], frame.data[3]};
    cv::Mat_<uint16_t> lines(3, frame.width);
    const uint16_t *luma = lines[0], *cb = lines[1], *cr = lines[2];
    // FFmpeg leaves the top and left margins of a frame from the GPU for us to cut off.
    const auto left = int(frame.crop_left), top = int(frame.crop_top);
    cv::Mat bgr(frame.height - top, frame.width - left, CV_8UC3);
    cv::Mat_<cv::Vec3f> row(1, bgr.cols);
    for (int y = top; y < frame.height; ++y) {
        av_read_image_line(lines[0], planes.data(), frame.linesize, &layout, 0, y, 0, frame.width, 0);
        if (y == top || y % (1 << down) == 0)
            for (const int chroma : {1, 2})
                av_read_image_line(lines[chroma], planes.data(), frame.linesize, &layout, 0, y >> down,
                                   chroma, AV_CEIL_RSHIFT(frame.width, across), 0);
        cv::Vec3f* samples = row[0];
        for (int x = left; x < frame.width; ++x)
            *samples++ = cv::Vec3f(luma[x], cb[x >> across], cr[x >> across]);
        mapper.convert(row, bgr.ptr<cv::Vec3b>(y - top));
    }
    return bgr;
}

}  // namespace

bool isHdr(const AVFrame& frame) {
    if (!isHdrTransfer(frame.color_trc)) return false;
    const AVPixFmtDescriptor& layout = layoutOf(frame);
    return layout.nb_components >= 3 && !(layout.flags & AV_PIX_FMT_FLAG_RGB) && layout.comp[0].depth >= 8 &&
           layout.comp[0].depth <= 16;
}

cv::Mat toneMapped(const AVFrame& frame) {
    if (!frame.hw_frames_ctx) return toneMappedOnHost(frame);
    const Ffmpeg<AVFrame> fetched = adopt(av_frame_alloc());
    if (checkMemory(av_hwframe_transfer_data(fetched.get(), &frame, 0)) < 0) return {};
    checkMemory(av_frame_copy_props(fetched.get(), &frame));
    return toneMappedOnHost(*fetched);
}

}  // namespace framemill::media
