#include "tests/support/block_runner.h"
#include "tests/support/test.h"

using namespace framemill;

class SahiTest : public QObject {
    Q_OBJECT
private slots:
    void slicesKnowTheirPlace() {
        const Value slices = BlockRunner("image_slicer@v2", "{'slice_width': '100', 'slice_height': 100.0}")
                                 .run({{"image", blankImage({150, 80})}});
        QCOMPARE(slices.asList().size(), 2U);
        const Image& last = slices.asList().back().find("slices")->asImage();
        QCOMPARE(last.size(), (Size{100, 80}));
        QCOMPARE(last.provenance()->parent.offset, (Point{50, 0}));
        QVERIFY(last.provenance()->parent.id.starts_with("image_slicer."));
    }

    void absurdGridsAreRefused() {
        BlockRunner slicer("image_slicer@v1", "{'slice_width': 1, 'slice_height': 1}");
        VERIFY_CONTAINS(messageOf<StepError>([&] { slicer.run({{"image", blankImage({4000, 3000})}}); }),
                        "12000000 slices");
    }
};

FRAMEMILL_TEST(SahiTest)
#include "sahi_test.moc"
