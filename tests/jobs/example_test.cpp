// The example that comes with the program, scored against the positions at which its vehicles were drawn.

#include "engine/jobs/example.h"

#include <QRectF>
#include <algorithm>

#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::jobs;

namespace {

QRectF drawnBox(const Value::List& vehicle) {
    return {QPointF(vehicle[0].asNumber(), vehicle[1].asNumber()),
            QPointF(vehicle[2].asNumber(), vehicle[3].asNumber())};
}

bool matches(const Value& prediction, const Value::List& vehicle) {
    const auto number = [&](const char* key) { return prediction.find(key)->asNumber(); };
    const auto area = [](const QRectF& box) { return box.width() * box.height(); };
    QRectF box(0, 0, number("width"), number("height"));
    box.moveCenter({number("x"), number("y")});
    const double shared = area(box & drawnBox(vehicle));
    return shared >= 0.5 * (area(box) + area(drawnBox(vehicle)) - shared) &&
           prediction.find("class")->asString() == vehicle[4].asString();
}

/// The share of the drawn vehicles that the pictures' rows have a box for.
double recall(const JobSite& site, const std::filesystem::path& drawnFile) {
    const std::vector<Value> rows = site.lines("out/results.jsonl"), pictures = site.lines(drawnFile);
    double found = 0, drawn = 0;
    for (size_t index = 0; index < pictures.size(); ++index) {
        const Value::List& predictions = rows.at(index).find("predictions")->find("predictions")->asList();
        for (const Value& vehicle : pictures[index].find("objects")->asList()) {
            if (!QRectF(0, 0, 3840, 2160).contains(drawnBox(vehicle.asList()))) continue;
            ++drawn;
            found += std::ranges::any_of(predictions,
                                         [&](const Value& each) { return matches(each, vehicle.asList()); });
        }
    }
    return found / drawn;
}

}  // namespace

class ExampleTest : public QObject {
    Q_OBJECT
private slots:
    void slicingFindsWhatOnePassMisses_data() {
        QTest::addColumn<QString>("parameters");
        QTest::addColumn<double>("least");
        QTest::addColumn<double>("most");
        QTest::newRow("sliced") << "{}" << 0.98 << 1.0;
        QTest::newRow("whole") << "{\"slice_size\": 3840}" << 0.0 << 0.2;
    }
    void slicingFindsWhatOnePassMisses() {
        QFETCH(QString, parameters);
        QFETCH(double, least);
        QFETCH(double, most);
        const JobSettings example = exampleJob();
        const JobSite site(example.definition);
        site.write("parameters.json", parameters.toStdString());
        VERIFY_STATUS(
            site.run({"--input", example.input, "--models-dir", example.modelFolders.at(0), "--max-video-fps",
                      std::to_string(example.maxVideoFps), "--workflow-params", "parameters.json"}),
            0);
        QCOMPARE(site.report("rows"), "35");
        QCOMPARE(site.report("warnings"), "[]");
        const double share = recall(site, example.input.parent_path() / "drawn.jsonl");
        QVERIFY2(share >= least && share <= most, std::to_string(share).c_str());
    }

    void theClipSuitsTheCountingTemplate() {
        const JobSettings example = exampleJob();
        const JobSite site;
        site.add("traffic.mp4", example.input / "traffic.mp4");
        site.write("parameters.json", "{\"model_id\": \"aerial-demo/1\"}");
        VERIFY_STATUS(site.run({"--workflow", "count-crossings", "--models-dir", example.modelFolders.at(0),
                                "--workflow-params", "parameters.json"}),
                      0);
        const Value last = site.lines("out/results.jsonl").back();
        QCOMPARE(last.find("count_in")->asInteger(), 4);
        QCOMPARE(last.find("count_out")->asInteger(), 5);
    }
};

FRAMEMILL_TEST(ExampleTest)
#include "example_test.moc"
