#include <fmt/format.h>

#include "engine/jobs/job_details.h"
#include "engine/plan/job_workflow.h"
#include "engine/results/browse/selection.h"
#include "engine/results/corrections/corrections.h"
#include "tests/jobs/job_site.h"
#include "tests/support/test.h"

using namespace framemill;
using namespace framemill::results;

namespace {

using Found = std::vector<std::pair<std::string, double>>;

std::string setOf(const Found& found) {
    std::string list;
    for (const auto& [name, confidence] : found)
        list += fmt::format("{}{{\"class\":\"{}\",\"confidence\":{}}}", list.empty() ? "" : ",", name,
                            confidence);
    return "{\"image\":{},\"predictions\":[" + list + "]}";
}

std::string imageRow(const std::string& name, const Found& first, const Found& second = {}) {
    return fmt::format("{{\"image\":\"{}\",\"first\":{},\"second\":{}}}\n", name, setOf(first),
                       setOf(second));
}

std::shared_ptr<const ResultIndex> indexOf(const jobs::JobSite& site, const std::string& jobOrPath,
                                           const ResultIndex* earlier = nullptr) {
    return std::make_shared<ResultIndex>(
        indexResults(std::make_shared<ResultSet>(jobs::openResults(site.path("data"), jobOrPath)), earlier));
}

std::shared_ptr<const ResultIndex> indexOfText(const std::string& rows) {
    const jobs::JobSite site;
    site.write("rows.jsonl", rows);
    return indexOf(site, site.path("rows.jsonl"));
}

std::shared_ptr<const ResultIndex> streetIndex() {
    return indexOfText(imageRow("c", {{"car", 0.699999988}, {"car", 0.5}, {"bus", 0.9}}) +
                       imageRow("a", {}, {{"dog", 1}}) + "not a row\n" + imageRow("b", {{"car", 0.6999}}) +
                       imageRow("d", {{"car", 0.95}, {"car", 0.8}}));
}

std::string entriesOf(const Selection& selection) {
    std::string text;
    for (const Selection::Entry& entry : selection.entries)
        text += fmt::format("{}:{} ", entry.input->name(), entry.found);
    return text;
}

/// By reading the rows with the selection's filter, as an export does.
int64_t countByParsing(const Selection& selection) {
    int64_t count = 0;
    RowParser parser;
    for (const auto& input : selection.index->inputs) {
        ResultRow row = parser.parse(selection.index->results->line(input->row(0).place));
        if (selection.filter.apply(row)) count += row.countPredictions();
    }
    return count;
}

}  // namespace

class ResultIndexTest : public QObject {
    Q_OBJECT
private slots:
    void aQueryCountsWhatItsFilterKeeps() {
        const auto index = streetIndex();
        QCOMPARE(index->unreadableLines, 1);
        const std::vector<std::pair<ResultQuery, std::string>> cases{
            {{}, "a:0 b:1 c:3 d:2 "},
            {{.output = "second"}, "a:1 b:0 c:0 d:0 "},
            {{.minPercent = 70}, "c:2 d:2 "},
            {{.hiddenClasses = {"car"}}, "c:1 "},
            {{.hiddenClasses = {"car", "bus"}}, ""},
            {{.order = ResultOrder::MostFound}, "c:3 d:2 b:1 a:0 "},
            {{.order = ResultOrder::FewestFound}, "a:0 b:1 d:2 c:3 "},
            {{.order = ResultOrder::MostConfident}, "d:2 c:3 b:1 a:0 "},
            {{.order = ResultOrder::LeastConfident}, "c:3 b:1 d:2 a:0 "},
        };
        for (const auto& [query, expected] : cases) {
            const Selection selection = selectResults(index, query);
            QCOMPARE(entriesOf(selection), expected);
            QCOMPARE(countByParsing(selection), selection.found);
        }
    }

    void classesAndHistogramIgnoreTheirOwnFilters() {
        const Selection selection =
            selectResults(streetIndex(), {.hiddenClasses = {"bus"}, .minPercent = 75});
        QCOMPARE(selection.classes.size(), 2);
        QVERIFY(selection.classes[0].name == "car" && selection.classes[0].all == 5);
        QCOMPARE(selection.classes[0].confident, 2);
        QCOMPARE(selection.classes[1].confident, 1);
        QCOMPARE(selection.histogram[50] + selection.histogram[69] + selection.histogram[70], 3);
        QCOMPARE(selection.histogram[90], 0);
        QCOMPARE(selection.output->lowestPercent, 50);
        QVERIFY(selection.placeOf("d") == 0 && selection.placeOf("c") == -1 && selection.placeOf("z") == -1);
    }

    void aLongVideoIsOneEntryWhoseRowsAreAllFound() {
        constexpr int rows = 3000;
        std::string text;
        for (int row = 0; row < rows; ++row)
            text += fmt::format("{{\"video\":\"v.mp4\",\"frame_number\":{},\"timestamp\":{},\"first\":{}}}\n",
                                row * 200, row, setOf(Found(row == 1500 ? 300 : row < 1000, {"car", 0.5})));
        const Selection selection = selectResults(indexOfText(text), {});
        QCOMPARE(entriesOf(selection), "v.mp4:1300 ");
        const IndexedInput& video = *selection.entries[0].input;
        QVERIFY(video.isVideo() && video.rowCount() == rows && video.seconds() == rows - 1);
        RowParser parser;
        for (int row = 0; row < rows; ++row) {
            QCOMPARE(video.row(row).frame, row * 200);
            QCOMPARE(parser.parse(selection.index->results->line(video.row(row).place)).frame, row * 200);
        }
        QCOMPARE(selection.countsOverTime(video, 3), (std::vector<int64_t>{1, 300, 0}));
    }

    void aLongJobIsIndexedOnceAndItsCacheIsNeverStale() {
        const jobs::JobSite site;
        const auto writeRows = [&](const char* name) {
            std::string text;
            for (int row = 0; row < 12'000; ++row)
                text +=
                    fmt::format("{{\"video\":\"v.mp4\",\"frame_number\":{},\"timestamp\":{},\"first\":{}}}\n",
                                row, row, setOf({{name, 0.5}}));
            site.write("out/results.jsonl", text);
        };
        const auto found = [&](const char* hidden) {
            return selectResults(indexOf(site, site.path("out")), {.hiddenClasses = {hidden}}).found;
        };
        writeRows("car");
        QCOMPARE(found("bus"), 12'000);
        // Indexing again would replace the file.
        const std::filesystem::path cache = site.path("out/.framemill/index-1");
        std::filesystem::create_hard_link(cache, site.path("link"));
        const auto again = indexOf(site, site.path("out"));
        QCOMPARE(int(std::filesystem::hard_link_count(cache)), 2);
        QCOMPARE(RowParser().parse(again->results->line(again->inputs.at(0)->row(7000).place)).frame, 7000);
        QCOMPARE(selectResults(again, {}).found, 12'000);

        storeChange(
            site.path("out"),
            {.added = {
                 {.input = "v.mp4", .output = "first", .path = {{5, {0, 0, 9, 9}}}, .className = "elk"}}});
        QCOMPARE(found("car"), 1);
        QCOMPARE(found("car"), 1);
        undoChange(site.path("out"));
        QCOMPARE(found("car"), 0);
        writeRows("bus");
        QCOMPARE(found("bus"), 0);
    }

    void onlyNewRowsAreRead() {
        const jobs::JobSite site;
        site.add("b.png", "trio.png");
        VERIFY_STATUS(site.run({"--job-id", "mine"}), 0);
        const auto first = indexOf(site, "mine");
        site.add("c.png", "trio.png");
        VERIFY_STATUS(site.run(), 0);
        const auto grown = indexOf(site, "mine", first.get());
        QCOMPARE(grown->find("b.png"), first->find("b.png"));

        // This one makes the job put its rows in another order.
        site.add("a.png", "empty.png");
        VERIFY_STATUS(site.run(), 0);
        const Selection reordered = selectResults(indexOf(site, "mine", grown.get()), {});
        QCOMPARE(entriesOf(reordered), "a.png:0 b.png:3 c.png:3 ");
        QCOMPARE(countByParsing(reordered), 6);
        QCOMPARE(entriesOf(selectResults(first, {})), "b.png:3 ");

        const plan::JobWorkflow workflow(site.path("data"), "mine");
        QVERIFY(workflow.threshold() == 0.4 && !workflow.hasSlicer());
        QVERIFY(!plan::JobWorkflow(site.path("data"), "unknown").threshold());
    }
};
FRAMEMILL_TEST(ResultIndexTest)
#include "result_index_test.moc"
