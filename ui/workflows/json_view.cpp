#include "ui/workflows/json_view.h"

#include <QBoxLayout>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSyntaxHighlighter>

#include "ui/base/text.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {
namespace {

/// Keys recede, and selectors stand out.
class JsonColors : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        for (int start = 0; (start = int(line.indexOf('"', start))) >= 0;) {
            int end = start + 1;
            while (end < line.size() && line[end] != '"') end += line[end] == '\\' ? 2 : 1;
            ++end;
            const bool isKey = end < line.size() && line[end] == ':';
            const bool isSelector = start + 1 < line.size() && line[start + 1] == '$';
            setFormat(start, end - start,
                      colorOf(isKey        ? Token::Muted
                              : isSelector ? Token::Accent
                                           : Token::Success));
            start = end;
        }
    }
};

}  // namespace

JsonView::JsonView() : m_edit(new QPlainTextEdit), m_notice(new Notice) {
    m_edit->setObjectName("json");
    m_edit->setAccessibleName(tr("JSON of the Workflow"));
    m_edit->setFont(fontOf(TextStyle::Code));
    m_edit->setFrameShape(QFrame::NoFrame);
    m_edit->setTabChangesFocus(true);
    m_edit->setAcceptDrops(false);
    m_notice->setObjectName("jsonProblem");
    // Colouring counts as a change of the text, so the first is not left to happen later.
    (new JsonColors(m_edit->document()))->rehighlight();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(spacing::small, spacing::small, spacing::small, spacing::small);
    column->addWidget(m_edit, 1);
    column->addWidget(m_notice);
    connect(m_edit, &QPlainTextEdit::textChanged, this, [this] {
        // toPlainText() would turn the no-break spaces inside strings into plain ones.
        m_shown = m_edit->document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
        emit edited(m_shown.toStdString());
    });
}

void JsonView::showText(const std::string& text, const QString& error) {
    if (const QString given = toQString(text); given != m_shown) {
        const QSignalBlocker quiet(m_edit);
        const int scrolled = m_edit->verticalScrollBar()->value();
        m_edit->setPlainText(m_shown = given);
        m_edit->verticalScrollBar()->setValue(scrolled);
    }
    error.isEmpty() ? m_notice->hide()
                    : m_notice->say(Tone::Warning, tr("This is not a Workflow yet"), error);
}

void JsonView::changeEvent(QEvent* event) {
    if (event->type() != QEvent::PaletteChange) return;
    const QSignalBlocker quiet(m_edit);
    if (auto* colors = m_edit->document()->findChild<QSyntaxHighlighter*>()) colors->rehighlight();
}

}  // namespace framemill::ui
