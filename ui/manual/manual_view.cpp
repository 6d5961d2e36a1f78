#include "ui/manual/manual_view.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QPainter>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QTextBlock>
#include <QTextTable>
#include <algorithm>
#include <vector>

#include "engine/base/os/process.h"
#include "ui/base/text.h"
#include "ui/theme/theme.h"

namespace framemill::ui {
namespace {

bool isOnTheWeb(const QUrl& link) {
    return link.scheme() == "https" || link.scheme() == "http";
}

/// A cursor for each run of one format. Changing a format would invalidate an iterator, but not these.
std::vector<QTextCursor> runsOf(const QTextBlock& block) {
    std::vector<QTextCursor> runs;
    for (auto part = block.begin(); !part.atEnd(); ++part) {
        QTextCursor& run = runs.emplace_back(block);
        run.setPosition(part.fragment().position());
        run.setPosition(part.fragment().position() + part.fragment().length(), QTextCursor::KeepAnchor);
    }
    return runs;
}

/// Qt gives headings no anchors. These are the ones that the pages' links expect, which are GitHub's.
void anchorHeading(const QTextBlock& heading, QHash<QString, int>& timesSeen) {
    static const QRegularExpression punctuation(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    QString name = heading.text().toLower().remove(punctuation).replace(' ', '-');
    if (const int earlier = timesSeen[name]++; earlier > 0) name += '-' + QString::number(earlier);
    QTextCharFormat format;
    format.setAnchor(true);
    format.setAnchorNames({name});
    QTextCursor first(heading);
    first.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
    first.mergeCharFormat(format);
}

void styleParagraph(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const auto isCode = [](const QTextBlock& line) {
        return line.isValid() && line.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
    };
    if (cursor.currentTable()) return;
    if (isCode(block)) {
        format.setBackground(tintOf(Token::Text, 0.06));
        format.setNonBreakableLines(false);
        format.setTopMargin(isCode(block.previous()) ? 0 : spacing::small);
        format.setBottomMargin(isCode(block.next()) ? 0 : spacing::medium);
    } else {
        const bool beginsSection = format.headingLevel() > 1;
        format.setTopMargin(beginsSection ? spacing::page : 0);
        format.setBottomMargin(block.textList() ? spacing::small : spacing::medium);
    }
    cursor.setBlockFormat(format);
}

void styleTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderBrush(colorOf(Token::Divider));
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(spacing::small);
    format.setTopMargin(spacing::medium);
    format.setBottomMargin(spacing::medium);
    table.setFormat(format);
}

void addOutline(QImage& picture) {
    QPainter painter(&picture);
    painter.setPen(colorOf(Token::Outline));
    painter.drawRect(picture.rect().adjusted(0, 0, -1, -1));
}

}  // namespace

QUrl manualPage(const QString& name) {
    const std::filesystem::path prefix = framemillProgram().parent_path().parent_path();
    return QUrl::fromLocalFile(fromPath(prefix / "share/framemill/docs") + '/' + name);
}

ManualView::ManualView() {
    setObjectName("manual");
    setAccessibleName(tr("Manual"));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);  // Or fitting the pictures could make it come and go.
    document()->setDocumentMargin(spacing::page);
    document()->setIndentWidth(scaled(24));
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow);
}

void ManualView::follow(const QUrl& link) {
    if (isOnTheWeb(link))
        QDesktopServices::openUrl(link);
    else
        setSource(source().resolved(link));
}

QVariant ManualView::loadResource(int type, const QUrl& name) {
    // Resolved by name, since the build tree's docs/ is a link, out of which ".." would lead elsewhere.
    QVariant resource = QTextBrowser::loadResource(type, source().resolved(name));
    if (type == QTextDocument::ImageResource || resource.isValid()) return resource;
    return tr("The manual is missing from %1. Install Framemill again.").arg(name.toLocalFile());
}

void ManualView::doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) {
    QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
    restyle();
    if (name.hasFragment()) scrollToAnchor(name.fragment());
}

void ManualView::restyle() {
    QTextCursor edit(document());
    edit.beginEditBlock();
    QHash<QString, int> headings;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        styleParagraph(block);
        styleLinks(block);
        if (block.blockFormat().headingLevel() > 0) anchorHeading(block, headings);
    }
    for (QTextFrame* frame : document()->rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame)) styleTable(*table);
    fitPictures();
    edit.endEditBlock();
}

void ManualView::styleLinks(const QTextBlock& block) {
    for (QTextCursor& run : runsOf(block)) {
        QTextCharFormat format = run.charFormat();
        if (format.anchorHref().isEmpty()) continue;
        const QUrl target = source().resolved(QUrl(format.anchorHref()));
        if (isOnTheWeb(target) || QFileInfo::exists(target.toLocalFile())) {
            format.setForeground(colorOf(Token::Accent));
        } else {
            format.setAnchor(false);
            format.clearProperty(QTextFormat::AnchorHref);
            format.setFontUnderline(false);
            format.clearForeground();
        }
        run.setCharFormat(format);
    }
}

/// Qt would shrink a picture without smoothing it, which makes the words in a screenshot illegible.
void ManualView::fitPictures() {
    const int room = std::max(viewport()->width() - 2 * spacing::page, 1);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        for (QTextCursor& run : runsOf(block)) {
            if (!run.charFormat().isImageFormat()) continue;
            QTextImageFormat format = run.charFormat().toImageFormat();
            const QImage whole(source().resolved(QUrl(format.name())).toLocalFile());
            if (whole.isNull()) continue;
            const int width = std::min(whole.width(), room);
            QImage fitted = whole.scaledToWidth(qRound(width * devicePixelRatio()), Qt::SmoothTransformation);
            addOutline(fitted);
            fitted.setDevicePixelRatio(devicePixelRatio());
            document()->addResource(QTextDocument::ImageResource,
                                    document()->baseUrl().resolved(QUrl(format.name())), fitted);
            format.setWidth(width);
            run.setCharFormat(format);
        }
}

void ManualView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) restyle();
}

void ManualView::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width()) fitPictures();
    QTextBrowser::resizeEvent(event);
}

}  // namespace framemill::ui
