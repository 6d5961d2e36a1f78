// What the recorded answers cannot show about the blocks that draw and filter.

#include <opencv2/imgproc.hpp>

#include "engine/blocks/templates.h"
#include "engine/vision/mask_outline.h"
#include "engine/vision/pixels.h"
#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::blocks;

namespace {

/// White text on black, from (10, 50), with no plate to be seen.
cv::Mat lettered(const std::string& className) {
    const Image image = blankImage({200, 70});
    BlockRunner label("label_visualization@v1", "{'color_palette': 'CUSTOM', 'custom_colors': ['BLACK']}");
    const Detections rows = foundOn(image, {{.box = {0, 60, 10, 70}, .className = className}});
    cv::Mat ink;
    cv::extractChannel(label.run({{"image", image}, {"predictions", rows}}, "image").asImage().read(), ink,
                       0);
    return ink;
}

Rect inkBounds(const cv::Mat& ink) {
    return Mask::fromMatrix(ink > 127, {}).tightBounds();
}

Image noise(Size size) {
    cv::Mat pixels(size.height, size.width, CV_8UC3);
    cv::RNG(7).fill(pixels, cv::RNG::UNIFORM, 0, 256);
    return imageOf(pixels);
}

void addAnnotatorRows() {
    QTest::addColumn<QByteArray>("type");
    for (const char* name :
         {"background_color", "blur", "bounding_box", "circle", "color", "corner", "crop", "dot", "ellipse",
          "halo", "heatmap", "label", "mask", "pixelate", "polygon", "trace", "triangle"})
        QTest::newRow(name) << QByteArray(name) + "_visualization@v1";
}

}  // namespace

class PicturesTest : public QObject {
    Q_OBJECT
private slots:
    void theDefaultLineSpansAnyFrameAndItsCountsLieInside() {
        const Value definition = parseJson(findTemplate("count-crossings")->definition);
        const Value& line = *definition.find("inputs")->asList().back().find("default_value");
        for (const Size size : {Size{320, 240}, {1080, 1920}, {3840, 2160}}) {
            const Value::Object data{
                {"image", blankImage(size)}, {"zone", line}, {"count_in", 999}, {"count_out", 999}};
            const cv::Mat drawn =
                BlockRunner("framemill/crossing_visualization@v1").run(data, "image").asImage().read();
            cv::Mat plate, unpainted;
            cv::inRange(drawn, cv::Scalar::all(255), cv::Scalar::all(255), plate);
            cv::inRange(drawn.row(size.height / 2), cv::Scalar::all(0), cv::Scalar::all(0), unpainted);
            QCOMPARE(cv::countNonZero(unpainted), 0);
            QVERIFY(cv::countNonZero(plate) > size.area() / 500);
            QCOMPARE(cv::countNonZero(plate.col(0)) + cv::countNonZero(plate.col(size.width - 1)), 0);
        }
    }

    void linesFromOnePointKeepTheirCountsApart() {
        const auto whiteArea = [](const Image& image) {
            cv::Mat plates;
            cv::inRange(image.read(), cv::Scalar::all(255), cv::Scalar::all(255), plates);
            return cv::countNonZero(plates);
        };
        Image image = blankImage({640, 480});
        int areaOfOne = 0;
        for (int lines = 1; lines <= 5; ++lines) {
            const Value line = Value::List{Value::List{300, 200}, Value::List{300 + 9 * lines, 170}};
            image = BlockRunner("framemill/crossing_visualization@v1")
                        .run({{"image", image}, {"zone", line}, {"title", "north"}}, "image")
                        .asImage();
            if (lines == 1) areaOfOne = whiteArea(image);
            QCOMPARE(whiteArea(image), lines * areaOfOne);
        }
    }

    void fittedLabelsGrowWithTheirObjectsAndStayInThePicture() {
        const auto labelOf = [](Box box) {
            const Image image = blankImage({2000, 2000});
            const Detections rows = foundOn(image, {{.box = box, .className = "car"}});
            cv::Mat unpainted;
            cv::inRange(BlockRunner("framemill/fitted_label_visualization@v1")
                            .run({{"image", image}, {"predictions", rows}}, "image")
                            .asImage()
                            .read(),
                        cv::Scalar::all(0), cv::Scalar::all(0), unpainted);
            return cv::boundingRect(~unpainted);
        };
        const cv::Rect small = labelOf({500, 500, 520, 520}), large = labelOf({500, 500, 900, 900});
        QCOMPARE_LE(small.height, 20);
        QCOMPARE_GE(large.height, 3 * small.height);
        QCOMPARE(labelOf({1990, 0, 2010, 20}), cv::Rect(2000 - small.width, 0, small.width, small.height));
    }

    void fittedLabelsOfNeighboursDoNotCoverOneAnother() {
        const auto paintedFor = [](int count) {
            const Image image = blankImage({600, 600});
            Detections rows;
            for (int i = 0; i < count; ++i)
                rows.push_back({.box = {200.0 + i, 300, 240.0 + i, 400}, .className = "car"});
            cv::Mat unpainted;
            cv::inRange(BlockRunner("framemill/fitted_label_visualization@v1")
                            .run({{"image", image}, {"predictions", foundOn(image, rows)}}, "image")
                            .asImage()
                            .read(),
                        cv::Scalar::all(0), cv::Scalar::all(0), unpainted);
            return cv::countNonZero(~unpainted);
        };
        QCOMPARE_GT(paintedFor(1), 100);
        QCOMPARE(paintedFor(4), 4 * paintedFor(1));
    }

    void annotatorsFetchNothingUntilRead_data() { addAnnotatorRows(); }
    void annotatorsFetchNothingUntilRead() {
        QFETCH(QByteArray, type);
        int fetches = 0;
        const cv::Mat source = noise({64, 48}).read(), original = source.clone();
        const Image image(deferredPixels({64, 48}, 3, [&] { return ++fetches, source; }), "image");
        const Detections rows = foundOn(image, {{.box = {5, 5, 40, 40},
                                                 .mask = fillPolygon({{5, 5}, {40, 5}, {5, 40}}, {64, 48}),
                                                 .trackerId = 1}});

        const Value drawn =
            BlockRunner(type.toStdString()).run({{"image", image}, {"predictions", rows}}, "image");
        QCOMPARE(fetches, 0);
        drawn.asImage().read();
        QCOMPARE(fetches, 1);
        QCOMPARE(cv::norm(source, original), 0);
    }

    // A picture that failed only when it is read would make rows depend on whether pictures are saved.
    void oddBoxesCanBeDrawn_data() { addAnnotatorRows(); }
    void oddBoxesCanBeDrawn() {
        QFETCH(QByteArray, type);
        const Image image = noise({64, 48});
        Detections rows;
        for (const Box box : {Box{9, 9, 9, 9}, Box{40, 40, 10, 10}, Box{-90, -90, -50, -50},
                              Box{60, 40, 99, 99}, Box{-3e4, -3e4, 3e4, 3e4}})
            rows.push_back({.box = box, .classId = -1, .mask = Mask(), .trackerId = std::ssize(rows)});
        const Value drawn = BlockRunner(type.toStdString())
                                .run({{"image", image}, {"predictions", foundOn(image, rows)}}, "image");
        QCOMPARE(drawn.asImage().read().size(), cv::Size(64, 48));
    }

    void filtersFetchNothingUntilRead() {
        int fetches = 0;
        Image image(deferredPixels({8, 8}, 3, [&] { return ++fetches, noise({8, 8}).read(); }), "image");
        for (const char* type : {"image_blur@v1", "contrast_enhancement@v1", "contrast_equalization@v1",
                                 "morphological_transformation@v2", "convert_grayscale@v1"})
            image = BlockRunner(type).run({{"image", image}}, "image").asImage();
        QCOMPARE(fetches, 0);
        QCOMPARE(image.read().channels(), 1);
        QCOMPARE(fetches, 1);
    }

    void impossibleBlursFailBeforeTheyAreRead() {
        for (const char* settings :
             {"{'blur_type': 'average', 'kernel_size': 0}", "{'blur_type': 'median', 'kernel_size': 256}",
              "{'blur_type': 'bilateral', 'kernel_size': 256}"})
            VERIFY_CONTAINS(messageOf<StepError>([&] {
                                BlockRunner("image_blur@v1", settings).run({{"image", noise({8, 8})}});
                            }),
                            "wide");
    }

    void filtersWorkOnOnePixel() {
        for (const auto& [type, settings] :
             {std::pair("image_blur@v1", "{'blur_type': 'median', 'kernel_size': 255}"),
              {"contrast_enhancement@v1", "{}"},
              {"contrast_equalization@v1", "{}"},
              {"contrast_equalization@v1", "{'equalization_type': 'Adaptive Equalization'}"},
              {"camera_focus@v1", "{}"},
              {"camera_focus@v2", "{}"},
              {"contours_detection@v1", "{}"}})
            QCOMPARE(
                BlockRunner(type, settings).run({{"image", noise({1, 1})}}, "image").asImage().read().total(),
                1U);
    }

    void hangulIsAsHighAsCapitals() {
        const Rect hangul = inkBounds(lettered("사람")), latin = inkBounds(lettered("HH"));
        QVERIFY(std::abs(hangul.y - latin.y) <= 3);
        QVERIFY(std::abs(hangul.bottom() - latin.bottom()) <= 3);
        // Two syllables, each 0.92 of a 27-pixel em in Noto Sans CJK.
        QVERIFY(hangul.width > 42 && hangul.width <= 50);
    }

    // Question marks or empty boxes would look alike.
    void eachLetterHasItsOwnShape() {
        for (const auto& [first, second] :
             {std::pair("사", "람"), {"猫", "犬"}, {"ж", "ю"}, {"ש", "ל"}, {"س", "ع"}})
            QVERIFY2(cv::countNonZero(lettered(first) != lettered(second)) > 50, first);
    }

    // File names and class lists from macOS spell a syllable as its separate letters.
    void separateHangulLettersAreComposed() {
        QCOMPARE(cv::norm(lettered("\u1112\u1161\u11ab"), lettered("한")), 0);
    }

    void hebrewRunsFromRightToLeft() {
        const cv::Mat first = lettered("ל"), word = lettered("לוו");
        // Lamed is the one letter that rises above the others, so the top rows show where it is.
        const cv::Rect top(0, inkBounds(first).y, 200, 3);
        QVERIFY(inkBounds(word(top)).x > inkBounds(first(top)).x + 10);
    }

    void tinyBoxesArePixelatedToTheirMean() {
        const cv::Mat1b levels({1, 4}, {10, 20, 60, 200});
        const Image image = imageOf(levels);
        const Value drawn =
            BlockRunner("pixelate_visualization@v1")
                .run({{"image", image}, {"predictions", foundOn(image, {{.box = {0, 0, 3, 1}}})}}, "image");
        QCOMPARE(cv::norm(drawn.asImage().read(), cv::Mat1b({1, 4}, {30, 30, 30, 200})), 0);
    }

    void descriptorsCanBeComparedLater() {
        const Image image = noise({90, 90});
        const Value descriptors = BlockRunner("sift@v1").run({{"image", image}}, "descriptors");
        const Value same = BlockRunner("sift_comparison@v1", "{'good_matches_threshold': 5}")
                               .run({{"descriptor_1", descriptors}, {"descriptor_2", descriptors}});
        QCOMPARE(same.find("good_matches_count")->asInteger(), std::ssize(descriptors.asList()));
        QVERIFY(same.find("images_match")->asBoolean());
    }

    void featuresGetTheSameColorsEveryTime() {
        const auto drawn = [](const char* output) {
            const Image image = noise({90, 90});
            return BlockRunner("sift_comparison@v2", "{'visualize': true}")
                .run({{"input_1", image}, {"input_2", image}}, output)
                .asImage()
                .read();
        };
        for (const char* output : {"visualization_1", "visualization_matches"})
            QCOMPARE(cv::norm(drawn(output), drawn(output)), 0);
    }

    void imagesWithoutCodesGiveNoRows() {
        for (const Size size : {Size{1, 1}, Size{90, 90}})
            QVERIFY(BlockRunner("qr_code_detector@v1")
                        .run({{"images", noise(size)}}, "predictions")
                        .asDetections()
                        .empty());
    }
};

FRAMEMILL_TEST(PicturesTest)
#include "pictures_test.moc"
