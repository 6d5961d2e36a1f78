#include "tests/ui/test_window.h"

#include <QApplication>
#include <QDropEvent>
#include <QFile>
#include <QLabel>
#include <QMimeData>
#include <csignal>

#include <unistd.h>

#include "engine/jobs/jobs.h"
#include "engine/plan/preview/decoder_pool.h"
#include "ui/base/background.h"
#include "ui/base/text.h"

namespace framemill::ui {
namespace {

template <class Value>
std::optional<Value> takeFirst(std::deque<Value>& values) {
    if (values.empty()) return std::nullopt;
    std::optional<Value> first = values.front();
    values.pop_front();
    return first;
}

void require(bool holds, const QString& complaint) {
    if (holds) return;
    qWarning().noquote() << complaint;
    throw std::runtime_error(complaint.toStdString());
}

/// Lets layouts, which settle over several rounds of events, catch up.
void settle() {
    for (int round = 0; round < 6; ++round) QCoreApplication::processEvents();
}

}  // namespace

std::optional<Dialogs::Path> ScriptedDialogs::chooseFolder(const QString&, const Path&) {
    return takeFirst(paths);
}

std::optional<Dialogs::Path> ScriptedDialogs::chooseFile(const QString&, const QString&, const Path&) {
    return takeFirst(paths);
}

std::optional<Dialogs::Path> ScriptedDialogs::chooseSaveFile(const QString&, const QString&, const Path&) {
    return takeFirst(paths);
}

std::optional<int> ScriptedDialogs::ask(const QString& question, const QString&, const QStringList&) {
    questions << question;
    return takeFirst(answers);
}

std::optional<QString> ScriptedDialogs::askForText(const QString&, const QString&) {
    return takeFirst(texts);
}

std::vector<int> ownProcesses(const QByteArray& argument) {
    const auto contentOf = [](const std::filesystem::path& path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    };
    std::vector<int> ids;
    for (const std::filesystem::path& process : std::filesystem::directory_iterator("/proc"))
        if (contentOf(process / "status").contains("PPid:\t" + QByteArray::number(getpid()) + '\n') &&
            contentOf(process / "cmdline").contains(argument))
            ids.push_back(std::stoi(process.filename()));
    return ids;
}

void killOwnDecoders() {
    for (const int process : ownProcesses(plan::decoderArgument)) kill(process, SIGKILL);
    require(QTest::qWaitFor([] { return ownProcesses(plan::decoderArgument).empty(); }, patienceMilliseconds),
            "The decoders live on.");
}

TestWindow::TestWindow(const QString& language) {
    const Preferences preferences{
        .appearance = Appearance::Light,
        .language = language.isEmpty() ? qEnvironmentVariable("FRAMEMILL_TEST_LANGUAGE", "en") : language,
        .resultsFolder = path("Results"),
    };
    // Paths then read as a user's do.
    qputenv("HOME", m_folder.path().toLocal8Bit());
    require(preferences.save(dataFolder()), "The preferences were not saved.");
    open();
}

TestWindow::~TestWindow() {
    m_window.reset();
    m_shell.reset();
    waitForBackgroundWork();
    try {
        jobs::JobStore store(dataFolder());
        for (const jobs::JobSummary& job : store.list())
            if (jobs::isActive(job.state)) {
                jobs::abortJob(store, job.id);
                jobs::waitForJob(store, job.id);
            }
    } catch (const std::exception& error) {
        qInfo("The jobs were left as they are: %s", error.what());
    }
}

void TestWindow::open() {
    m_shell = std::make_unique<Shell>(dataFolder(), dialogs);
    m_window = std::make_unique<MainWindow>(*m_shell);
    m_window->showOn(*QApplication::primaryScreen());
    m_window->activateWindow();
    require(QTest::qWaitForWindowActive(m_window.get(), patienceMilliseconds), "The window did not open.");
}

std::filesystem::path TestWindow::path(const std::filesystem::path& name) const {
    return toPath(m_folder.path()) / name;
}

bool TestWindow::quitAndReopen() {
    if (!m_window->close()) return false;
    m_window.reset();
    m_shell.reset();
    waitForBackgroundWork();
    open();
    return true;
}

QWidget* TestWindow::visibleWidget(const QString& name, const QMetaObject& type) const {
    for (QWidget* widget : m_window->findChildren<QWidget*>(name))
        if (widget->isVisible() && type.cast(widget)) return widget;
    return nullptr;
}

QWidget* TestWindow::waitForWidget(const QString& name, const QMetaObject& type) const {
    const bool isFound =
        QTest::qWaitFor([&] { return visibleWidget(name, type) != nullptr; }, patienceMilliseconds);
    require(isFound, "No " + name + " is shown. The window says:\n" + visibleText());
    return visibleWidget(name, type);
}

bool TestWindow::isShown(const QString& name) const {
    return visibleWidget(name, QWidget::staticMetaObject) != nullptr;
}

void TestWindow::click(const QString& name) const {
    const bool isEnabled =
        QTest::qWaitFor([&] { return find<QAbstractButton>(name)->isEnabled(); }, patienceMilliseconds);
    require(isEnabled, name + " stays disabled. The window says:\n" + visibleText());
    auto* button = find<QAbstractButton>(name);
    QTest::mouseClick(button, Qt::LeftButton, {}, QPoint(8, button->height() / 2));
}

void TestWindow::press(QKeyCombination key) const {
    QTest::keyClick(m_window->windowHandle(), key.key(), key.keyboardModifiers());
    settle();
}

void TestWindow::tabTo(const QString& name) const {
    const QWidget* target = find(name);
    for (int presses = 0; !target->hasFocus(); ++presses) {
        require(presses < 200, "Tab never reaches " + name + ".");
        press(Qt::Key_Tab);
    }
}

void TestWindow::type(const QString& name, const QString& text) const {
    QWidget* field = find(name);
    field->setFocus();
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClick(field, Qt::Key_Delete);
    for (const QChar character : text)
        QTest::sendKeyEvent(QTest::Click, field, Qt::Key_unknown, QString(character), {});
    field->clearFocus();
}

void TestWindow::drop(const std::filesystem::path& path) const {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(fromPath(path))});
    const QPoint place = m_window->rect().center();
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.get(), &enter);
    QApplication::sendEvent(m_window.get(), &release);
}

QString TestWindow::visibleText() const {
    QStringList lines;
    for (const QWidget* widget : m_window->findChildren<QWidget*>())
        if (widget->isVisible() &&
            (qobject_cast<const QLabel*>(widget) || qobject_cast<const QAbstractButton*>(widget)))
            lines << widget->property("text").toString();
    return lines.join('\n');
}

std::string TestWindow::submit(const jobs::JobSettings& settings) const {
    jobs::JobStore store(dataFolder());
    return jobs::submitJob(store, settings);
}

jobs::JobSummary TestWindow::job(const std::string& id) const {
    const jobs::JobSummary* known = m_shell->jobs().find(id);
    return known ? *known : jobs::JobSummary();
}

void TestWindow::review(const QString& name) {
    const QString folder = qEnvironmentVariable("FRAMEMILL_SCREENSHOTS");
    const auto look = [&](const QString& variant, Appearance appearance, const QSize& size) {
        applyTheme(appearance);
        m_window->resize(size);
        settle();
        const QString title = name + '-' + m_shell->preferences().language + '-' + variant;
        if (!folder.isEmpty()) QVERIFY(m_window->grab().save(folder + '/' + title + ".png"));
        const QStringList faults = faultsOf(*m_window);
        QVERIFY2(faults.isEmpty(), qUtf8Printable(title + ": " + faults.join("; ")));
    };
    const QSize usual = m_window->size();
    look("small", Appearance::Light, m_window->minimumSize());
    if (!folder.isEmpty()) look("dark", Appearance::Dark, usual);
    look("light", Appearance::Light, usual);
}

}  // namespace framemill::ui
