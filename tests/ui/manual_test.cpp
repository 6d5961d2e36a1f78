#include <QDirIterator>
#include <QLineEdit>
#include <QScrollBar>
#include <QTextBlock>

#include "engine/base/files.h"
#include "tests/ui/test_window.h"
#include "ui/manual/manual_view.h"

using namespace framemill;
using namespace framemill::ui;

namespace {

struct Reader : TestWindow {
    using TestWindow::TestWindow;

    ManualView& open() const {
        press(Qt::Key_F1);
        return *find<ManualView>("manual");
    }
};

QList<QTextFragment> fragmentsOf(const ManualView& view) {
    QList<QTextFragment> fragments;
    for (QTextBlock block = view.document()->begin(); block.isValid(); block = block.next())
        for (auto part = block.begin(); !part.atEnd(); ++part) fragments << part.fragment();
    return fragments;
}

void clickLink(ManualView& view, const QString& target) {
    for (const QTextFragment& fragment : fragmentsOf(view)) {
        if (fragment.charFormat().anchorHref() != target) continue;
        QTextCursor cursor(view.document());
        cursor.setPosition(fragment.position() + 1);
        view.setTextCursor(cursor);
        return QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect().center());
    }
    QFAIL(qUtf8Printable("No link leads to " + target));
}

QString topLine(const ManualView& view) {
    return view.cursorForPosition({spacing::page + 2, 8}).block().text();
}

void photograph(const ManualView& view, const QString& name) {
    const QString folder = qEnvironmentVariable("FRAMEMILL_SCREENSHOTS");
    if (!folder.isEmpty()) QVERIFY(view.window()->grab().save(folder + "/manual-" + name + ".png"));
}

}  // namespace

class ManualTest : public QObject {
    Q_OBJECT
private slots:
    void linksLeadToPagesAndHeadingsAndBack() {
        const Reader app("en");
        ManualView& view = app.open();
        QCOMPARE(faultsOf(*view.window()), QStringList());
        photograph(view, "contents");
        clickLink(view, "guides/count-traffic.md");
        QCOMPARE(view.document()->firstBlock().text(), "Count traffic");
        view.verticalScrollBar()->setValue(0);
        photograph(view, "guide");
        clickLink(view, "../reference/objects.md#speeds");
        QCOMPARE(topLine(view), "Speeds");
        app.click("manualBack");
        QCOMPARE(view.document()->firstBlock().text(), "Count traffic");
        QVERIFY2(view.verticalScrollBar()->value() > 0, "Back returns to where the link was.");

        app.click("manualContents");
        clickLink(view, "../CHANGELOG.md");
        QCOMPARE(view.document()->firstBlock().text(), "Changelog");

        view.setSource(manualPage("reference/exports.md"));
        clickLink(view, "#the-workbook");
        QCOMPARE(topLine(view), "The workbook");
        applyTheme(Appearance::Dark);
        QCoreApplication::processEvents();
        photograph(view, "dark");
        QCOMPARE(topLine(view), "The workbook");
        applyTheme(Appearance::Light);
        app.find<QLineEdit>("manualSearch")->setText("byte ORDER mark");
        QCOMPARE(view.textCursor().selectedText(), "byte order mark");
    }

    void koreansBeginAtTheirGuide() {
        const Reader app("ko");
        const ManualView& view = app.open();
        QCOMPARE(view.document()->firstBlock().text(), "첫 작업");
        photograph(view, "korean");
    }

    void everyPageFitsAndHasItsPicturesAndAnchors() {
        const Reader app;
        ManualView& view = app.open();
        QSet<QUrl> anchors, links;
        int pictures = 0;
        for (QDirIterator pages(manualPage("").toLocalFile(), {"*.md"}, QDir::Files,
                                QDirIterator::Subdirectories);
             pages.hasNext();) {
            const QUrl page = QUrl::fromLocalFile(QDir::cleanPath(pages.next()));
            view.setSource(page);
            // Qt drops the rest of a page after what it takes for a tag.
            const QString lastLine = QString::fromStdString(readFile(page.toLocalFile().toStdString()))
                                         .trimmed()
                                         .section('\n', -1);
            QTextDocument ending;
            ending.setMarkdown(lastLine.startsWith('|') ? lastLine.section('|', -2, -2) : lastLine);
            QVERIFY2(view.toPlainText().trimmed().endsWith(ending.toPlainText().trimmed().right(12)),
                     qUtf8Printable(page.path()));
            for (const QTextFragment& fragment : fragmentsOf(view)) {
                const QTextCharFormat format = fragment.charFormat();
                for (const QString& name : format.anchorNames()) anchors << page.resolved(QUrl('#' + name));
                const QUrl link = page.resolved(QUrl(format.anchorHref()));
                if (link.hasFragment() && link.path().contains("/share/framemill/docs/")) links << link;
                if (!format.isImageFormat()) continue;
                const QTextImageFormat picture = format.toImageFormat();
                QVERIFY2(picture.width() > 0 && picture.width() < view.viewport()->width(),
                         qUtf8Printable(picture.name()));
                ++pictures;
            }
        }
        QVERIFY(pictures > 0 && !links.isEmpty());
        QCOMPARE((links - anchors).values(), QList<QUrl>());
    }
};
FRAMEMILL_TEST(ManualTest)
#include "manual_test.moc"
