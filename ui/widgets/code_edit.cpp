#include "ui/widgets/code_edit.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include "ui/theme/theme.h"

namespace framemill::ui {
namespace {

class PythonColors : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        static const QRegularExpression tokens(
            R"re(("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(#.*)|\b(?:and|as|class|def|elif|else|except|for|from|if|)re"
            R"re(import|in|is|lambda|not|or|raise|return|try|while|with|False|None|True)\b)re");
        for (const QRegularExpressionMatch& token : tokens.globalMatch(line))
            setFormat(int(token.capturedStart()), int(token.capturedLength()),
                      colorOf(token.hasCaptured(1)   ? Token::Success
                              : token.hasCaptured(2) ? Token::Muted
                                                     : Token::Accent));
    }
};

}  // namespace

CodeEdit::CodeEdit(const QString& accessibleName, const QString& code) : QPlainTextEdit(code) {
    setAccessibleName(accessibleName);
    setFont(fontOf(TextStyle::Code));
    setTabChangesFocus(true);
    setAcceptDrops(false);
    // Colouring counts as a change of the text, so the first is not left to happen later.
    (new PythonColors(document()))->rehighlight();
}

QString CodeEdit::code() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void CodeEdit::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly() || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter))
        return QPlainTextEdit::keyPressEvent(event);
    static const QRegularExpression indentation(R"(^\s*)");
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    insertPlainText('\n' + indentation.match(before).captured() + (before.endsWith(':') ? "    " : ""));
}

}  // namespace framemill::ui
