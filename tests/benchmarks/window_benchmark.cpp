// How long the window takes to open, and the longest that its thread is ever busy, with very large jobs.
//
//     window_benchmark [SCALE]
//
// SCALE shrinks all counts, as in 0.1. At 1 it needs 2 GB in the temporary folder. It needs no display.

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QListView>
#include <QProcess>
#include <QScrollBar>
#include <QTemporaryDir>
#include <QTimer>
#include <QWindow>
#include <ctime>
#include <fstream>

#include <fmt/format.h>
#include <malloc.h>

#include "engine/jobs/example.h"
#include "engine/jobs/runner/input_changes.h"
#include "engine/jobs/store/ledger.h"
#include "engine/results/output_folder.h"
#include "ui/base/text.h"
#include "ui/main_window.h"
#include "ui/results/results_page.h"
#include "ui/review/review_view.h"
#include "ui/summary/summary_view.h"

using namespace framemill;
namespace fs = std::filesystem;

namespace {

double millisecondsOf(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6;
}

double heapMebibytes() {
    const struct mallinfo heap = mallinfo();
    // Both are ints, which wrap at 2 GiB. mallinfo2 needs a later glibc than the oldest that we support.
    return (double(unsigned(heap.uordblks)) + unsigned(heap.hblkhd)) / (1 << 20);
}

void waitUntil(const std::function<bool()>& condition) {
    QTimer waking;
    waking.start(20);
    for (const QDeadlineTimer deadline(std::chrono::minutes(15)); !condition();) {
        if (deadline.hasExpired()) throw std::runtime_error("The window never got there.");
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void wait(int milliseconds) {
    waitUntil([deadline = QDeadlineTimer(milliseconds)] { return deadline.hasExpired(); });
}

/// Prints the longest gap between the beats of a fast timer: by the clock, which a busy machine stretches,
/// and in the thread's own processor time.
void measure(const std::string& name, const std::function<void()>& action) {
    const double start = millisecondsOf(CLOCK_MONOTONIC);
    double wall = start, busy = millisecondsOf(CLOCK_THREAD_CPUTIME_ID), longestWall = 0, longestBusy = 0;
    QTimer beat;
    QObject::connect(&beat, &QTimer::timeout, [&] {
        const double wallNow = millisecondsOf(CLOCK_MONOTONIC),
                     busyNow = millisecondsOf(CLOCK_THREAD_CPUTIME_ID);
        longestWall = std::max(longestWall, wallNow - std::exchange(wall, wallNow));
        longestBusy = std::max(longestBusy, busyNow - std::exchange(busy, busyNow));
    });
    beat.start(2);
    action();
    const double seconds = (millisecondsOf(CLOCK_MONOTONIC) - start) / 1e3;
    wait(300);
    fmt::print("{:<44}{:>10.0f}{:>10.0f}{:>10.1f}{:>10.0f}\n", name, longestWall, longestBusy, seconds,
               heapMebibytes());
    std::fflush(stdout);
}

/// Links to one file.
void fillFolder(const fs::path& folder, const fs::path& file, int count) {
    fs::create_directories(folder);
    for (int i = 0; i < count; ++i)
        fs::create_symlink(file, folder / fmt::format("{:06}{}", i, file.extension().string()));
}

std::string detections(int count) {
    constexpr std::array classes{"car", "truck", "bus", "boat"};
    std::string text = R"("predictions":{"image":{"width":1920,"height":1080},"predictions":[)";
    for (int i = 0; i < count; ++i)
        text += fmt::format(R"({}{{"x":{},"y":{},"width":40,"height":30,"confidence":0.{},"class":"{}"}})",
                            i > 0 ? "," : "", 20 + i * 397 % 1880, 20 + i * 211 % 1040,
                            60 + (count + i * 7) % 40, classes.at((count + i) % 4));
    return text + "]}}\n";
}

/// A finished job of the example's Workflow, with made-up rows. Without an input it has none.
void addJob(jobs::JobStore& store, const std::string& id, const fs::path& input = {}, int rowsPerInput = 1,
            int mostDetections = 0) {
    jobs::JobSettings settings = jobs::exampleJob();
    settings.name = settings.id = id;
    settings.output = store.dataFolder() / "out" / id;
    if (!input.empty()) settings.input = input;
    jobs::JobRecord job = jobs::JobRecord::create(store, settings, {}, id);
    if (input.empty()) return job.finish({});

    std::vector<std::string> endings;
    for (int count = 0; count <= mostDetections; ++count) endings.push_back(detections(count));
    const jobs::JobInputs inputs = jobs::listJobInputs(settings, store.dataFolder());
    jobs::Ledger ledger(job);
    jobs::takeInInputs(job, inputs);
    const results::OutputFolder output(settings.output);
    fs::create_directories(output.hidden());
    std::ofstream rows(output.rowFile(ledger.rowFile().generation));
    jobs::Checkpoint all;
    for (size_t number = 0; const media::InputFile& file : inputs.listing.files) {
        const int64_t offset = all.rowFileBytes;
        for (int frame = 0; frame < rowsPerInput; ++frame) {
            std::string row = file.kind == media::MediaKind::Image
                                  ? R"({"image":")" + file.relativePath + "\","
                                  : fmt::format(R"({{"video":"{}","frame_number":{},"timestamp":{},)",
                                                file.relativePath, frame, frame / 30);
            rows << (row += endings[number++ % endings.size()]);
            all.rowFileBytes += std::ssize(row);
        }
        all.pieces.push_back({.path = file.relativePath,
                              .rows = rowsPerInput,
                              .offset = offset,
                              .bytes = all.rowFileBytes - offset});
    }
    rows.close();
    ledger.commit(all);
    job.finish({});
}

struct Application {
    ui::Dialogs dialogs;
    ui::Shell shell;
    ui::MainWindow window{shell};

    explicit Application(const fs::path& dataFolder) : shell(dataFolder, dialogs) {
        window.show();
        waitUntil([this] { return shell.jobs().isLoaded() && window.windowHandle()->isExposed(); });
        QCoreApplication::processEvents();
    }

    void scrollLists() const {
        for (const QAbstractItemView* view : window.findChildren<QAbstractItemView*>())
            for (int step = 1; step <= 20 && view->isVisible(); ++step) {
                view->verticalScrollBar()->setValue(view->verticalScrollBar()->maximum() / 20 * (step % 20));
                wait(50);
            }
    }

    void summarise(const std::string& id) {
        emit shell.jobRequested(id, ui::JobTab::Summary);
        waitUntil([this] { return window.findChild<ui::SummaryView*>()->isSettled(); });
    }

    void browse(const std::string& id, const std::string& name) {
        const auto feed = [this]() -> const ui::ResultFeed& {
            return window.findChild<ui::ResultsPage*>()->feed();
        };
        const auto settle = [&] {
            waitUntil([&] {
                if (feed().trouble()) throw std::runtime_error(feed().trouble()->message.toStdString());
                const results::Selection* selection = feed().selection().get();
                return selection && selection->index->isComplete() && selection->query == feed().query();
            });
        };
        const auto open = [&] {
            emit shell.jobRequested(id, ui::JobTab::Pictures);
            settle();
        };
        measure(name + ": opened", open);
        measure(name + ": summary opened", [&] { summarise(id); });
        emit shell.jobRequested("job-2", ui::JobTab::Summary);
        measure(name + ": opened again", open);
        emit shell.jobRequested("job-2", ui::JobTab::Summary);
        measure(name + ": summary opened again", [&] { summarise(id); });
        open();
        measure(name + ": filtered and sorted 10 times", [&] {
            for (int step = 0; step < 10; ++step) {
                window.findChild<QSlider*>("confidence")->setValue(step % 2 == 0 ? 95 : 0);
                window.findChild<QComboBox*>("order")->setCurrentIndex(step % 5);
                settle();
                wait(20);
            }
        });
        measure(name + ": scrolled", [&] { scrollLists(); });
        measure(name + ": viewed", [&] {
            auto* grid = window.findChild<QListView*>("thumbnails");
            emit grid->activated(grid->model()->index(0, 0));
            for (int step = 0; step < 20; ++step) {
                wait(100);
                QKeyEvent right(QEvent::KeyPress, Qt::Key_Right, {});
                QApplication::sendEvent(window.findChild<QWidget*>("picture"), &right);
            }
        });
    }

    /// The job must not be the one that is open.
    void answer(const std::string& id, const std::string& name) {
        const auto summary = [this] { return window.findChild<ui::SummaryView*>(); };
        const auto settle = [](const auto* view) { waitUntil([view] { return view->isSettled(); }); };
        const auto open = [&] { summarise(id); };
        measure(name + ": summary opened", open);
        fmt::print("({} objects)\n", summary()->counts()->totals.objects);
        emit shell.jobRequested("job-2", ui::JobTab::Summary);
        measure(name + ": summary opened again", open);
        measure(name + ": summary filtered 4 times", [&] {
            auto* classes = summary()->findChild<QComboBox*>("classFilter");
            for (const int place : {1, 2, 3, 0}) {
                classes->setCurrentIndex(place);
                emit classes->activated(place);
                settle(summary());
            }
        });
        auto* review = window.findChild<ui::ReviewView*>();
        measure(name + ": the total clicked", [&] {
            summary()->findChild<QAbstractButton*>("figure0")->click();
            settle(review);
        });
        measure(name + ": 20 verdicts counted", [&] {
            for (int step = 0; step < 20; ++step) {
                review->findChild<QAction*>(step % 2 == 0 ? "markRight" : "markWrong")->trigger();
                wait(100);
            }
            settle(review);
        });
        measure(name + ": crops scrolled", [&] { scrollLists(); });
        measure(name + ": all at hand judged", [&] {
            review->findChild<QListView*>("crops")->selectAll();
            review->findChild<QAction*>("markRight")->trigger();
            settle(review);
        });
    }

    bool says(const QString& text) const {
        return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(text);
        });
    }
};

void run(double scale) {
    const int jobs = int(1000 * scale), images = int(100'000 * scale), framesOfEach = int(500'000 * scale);
    const QTemporaryDir folder;
    const fs::path root = ui::toPath(folder.path()), data = root / "data";
    fillFolder(root / "images", jobs::exampleJob().input / "market.jpg", images);
    fillFolder(root / "videos", jobs::exampleJob().input / "traffic.mp4", 10);
    jobs::JobStore store(data);
    addJob(store, "images", root / "images", 1, 40);
    addJob(store, "videos", root / "videos", framesOfEach, 6);
    addJob(store, "objects", root / "images", 1, 20);
    for (int i = 2; i < jobs; ++i) addJob(store, "job-" + std::to_string(i));

    const double start = millisecondsOf(CLOCK_MONOTONIC);
    if (QProcess::execute(QCoreApplication::applicationFilePath(), {"--open", ui::fromPath(data)}) != 0)
        throw std::runtime_error("The window did not open.");
    fmt::print("From a new process to the listed jobs: {:.0f} ms\n", millisecondsOf(CLOCK_MONOTONIC) - start);

    fmt::print("{:<44}{:>10}{:>10}{:>10}{:>10}\n", "", "stall, ms", "CPU, ms", "took, s", "heap, MiB");
    Application application(data);
    measure(fmt::format("{} jobs: scrolled", jobs), [&] { application.scrollLists(); });
    application.answer("objects", fmt::format("{} objects", 10 * images));
    application.browse("images", fmt::format("{} images", images));
    application.browse("videos", fmt::format("{} frames", 10 * framesOfEach));
    measure(fmt::format("{} files: scanned", images), [&] {
        jobs::JobSettings settings = jobs::exampleJob();
        settings.input = root / "images";
        emit application.shell.newJobRequested({.settings = settings});
        waitUntil([&] { return application.says(ui::countText(images)); });
    });
}

}  // namespace

int main(int argc, char** argv) try {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.value(1) == "--open") {
        const Application opened(ui::toPath(arguments.value(2)));
        std::_Exit(0);
    }
    run(arguments.value(1, "1").toDouble());
    ui::waitForBackgroundWork();
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
