#include "engine/blocks/classical/viewfinder.h"

#include <algorithm>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include "engine/base/translation.h"
#include "engine/blocks/classical/levels.h"
#include "engine/blocks/drawing/scalar.h"
#include "engine/vision/opencv.h"

namespace framemill::blocks {
namespace {

constexpr Color red = Color::fromHex(0xFF0000), green = Color::fromHex(0x00FF00),
                blue = Color::fromHex(0x0000FF);

void tint(cv::Vec3b& pixel, Color color, double share) {
    for (int channel = 0; channel < 3; ++channel)
        pixel[channel] = uint8_t(pixel[channel] * (1 - share) + toCv(color)[channel] * share);
}

void drawStripes(cv::Mat3b pixels, const cv::Mat1b& grey, int darkest, int lightest) {
    for (int y = 0; y < pixels.rows; ++y) {
        for (int x = 0; x < pixels.cols; ++x) {
            if ((x + y) / 8 % 2 == 1) continue;
            if (grey(y, x) < darkest) tint(pixels(y, x), blue, 0.5);
            if (grey(y, x) > lightest) tint(pixels(y, x), red, 0.5);
        }
    }
}

/// Marks what has more than 30% of the greatest sharpness.
void drawPeaking(cv::Mat3b pixels, const cv::Mat1f& sharpness) {
    const double sharpest = std::max(cv::norm(sharpness, cv::NORM_INF), 1.0);
    for (int y = 0; y < pixels.rows; ++y)
        for (int x = 0; x < pixels.cols; ++x)
            if (sharpness(y, x) / sharpest * 255 >= 77) tint(pixels(y, x), green, 0.6);
}

void drawGrid(Canvas& canvas, int divisions) {
    const auto [width, height] = canvas.size();
    for (int i = 1; i < divisions; ++i) {
        const int x = width * i / divisions, y = height * i / divisions;
        canvas.line({x, 0}, {x, height}, Color::fromHex(0x808080), 1);
        canvas.line({0, y}, {width, y}, Color::fromHex(0x808080), 1);
    }
}

/// Draws the parts whose measures are given for a picture of 720 lines.
class Instruments {
public:
    explicit Instruments(Canvas& canvas)
        : m_canvas(canvas),
          m_scale(std::clamp(std::min(canvas.size().width, canvas.size().height) / 720.0, 0.4, 2.5)),
          m_stroke(std::max(scaled(1.6), 1)) {}

    void drawCenter() {
        const Point center{m_canvas.size().width / 2, m_canvas.size().height / 2};
        for (const Point arm : {Point{scaled(20), 0}, Point{0, scaled(20)}})
            m_canvas.line(center + -arm, center + arm, white, m_stroke);
    }

    /// `histograms` are blue's, green's, red's and grey's.
    void drawPanel(double focus, const std::array<Histogram, 4>& histograms) {
        const Font title{0.5 * m_scale, m_stroke}, caption{0.4 * m_scale, m_stroke};
        const int margin = scaled(12), padding = scaled(14), gap = scaled(6), left = margin + padding;
        const int titleY = left + measureText("", title).height;
        const int captionY = titleY + 2 * gap + measureText("", caption).height;
        const Rect chart{left, captionY + gap, scaled(180), scaled(50) - 1};
        const Rect panel{margin, margin, chart.width + 2 * padding, chart.bottom() + 1 + padding - margin};
        m_canvas.blend(0.7, [&](Canvas& layer) { layer.rectangle(panel, black, filled); });
        m_canvas.rectangle(panel, Color::fromHex(0x505050), 1);

        const std::string value = fmt::format("{:.1f}", focus);
        write("TFM Focus", {left, titleY}, title, white);
        write(value, {chart.right() - measureText(value, title).width, titleY}, title, white);
        m_canvas.line({left, titleY + gap}, {chart.right(), titleY + gap}, Color::fromHex(0x3C3C3C), 1);
        write("Exposure", {left, captionY}, caption, Color::fromHex(0xB4B4B4));
        m_canvas.rectangle(chart, black, filled);
        constexpr std::array colors{blue, green, red, white};
        for (size_t i = 0; i < colors.size(); ++i) plot(histograms[i], chart, colors[i]);
    }

private:
    int scaled(double length) const { return int(length * m_scale); }

    void write(const std::string& text, Point start, const Font& font, Color color) {
        for (const auto& [ink, stroke] : {std::pair(black, m_stroke + 2), std::pair(color, m_stroke)})
            cv::putText(m_canvas.pixels(), text, toCv(start), cv::FONT_HERSHEY_SIMPLEX, font.scale, toCv(ink),
                        stroke);
    }

    void plot(const Histogram& histogram, const Rect& chart, Color color) {
        const int64_t peak = std::ranges::max(histogram);
        Polygon curve;
        for (int level = 0; level < 256; ++level)
            curve.push_back({chart.x + level * (chart.width - 1) / 255,
                             chart.bottom() - int(histogram[level] * (chart.height + 1) / peak)});
        m_canvas.path(curve, color, m_stroke);
    }

    Canvas& m_canvas;
    double m_scale;
    int m_stroke;
};

}  // namespace

void Viewfinder::fields(Fields& f) {
    f("underexposed_threshold_percent", darkPercent,
      {.help = FM_TR("block", "Below this brightness in percent, a place is too dark."),
       .min = 0,
       .max = 100});
    f("overexposed_threshold_percent", lightPercent,
      {.help = FM_TR("block", "Above this brightness in percent, a place is too light."),
       .min = 0,
       .max = 100});
    f("show_zebra_warnings", showsStripes,
      {.help = FM_TR("block", "Stripe places that are too dark in blue, and too light in red.")});
    f("grid_overlay", grid,
      {.help = FM_TR("block", "The grid that helps to frame the picture."),
       .choices = "None|2x2|3x3|4x4|5x5"});
    f("show_hud", showsPanel,
      {.help = FM_TR("block", "Show a panel with the focus value and a brightness chart.")});
    f("show_focus_peaking", showsPeaking, {.help = FM_TR("block", "Mark the sharpest edges in green.")});
    f("show_center_marker", showsCenter, {.help = FM_TR("block", "Mark the centre with a cross.")});
}

void Viewfinder::draw(Canvas& canvas, const cv::Mat& grey, const cv::Mat& sharpness, double focus) const {
    std::vector<cv::Mat> channels;
    cv::split(canvas.pixels(), channels);
    if (showsStripes)
        drawStripes(canvas.pixels(), grey, int(darkPercent * 255 / 100), int(lightPercent * 255 / 100));
    if (showsPeaking) drawPeaking(canvas.pixels(), sharpness);
    Instruments instruments(canvas);
    if (showsCenter) instruments.drawCenter();
    drawGrid(canvas, int(grid) + 1);
    if (showsPanel)
        instruments.drawPanel(focus, {histogramOf(channels[0]), histogramOf(channels[1]),
                                      histogramOf(channels[2]), histogramOf(grey)});
}

}  // namespace framemill::blocks
