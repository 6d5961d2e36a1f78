#include "ui/base/messages.h"

#include <QLocale>
#include <QRegularExpression>
#include <vector>

#include "ui/base/text.h"

namespace framemill::ui {
namespace {

/// Matching a sentence with several blanks takes more than linear time, and ours are all shorter.
constexpr qsizetype longestSentence = 1000;

struct SentenceForm {
    const char* english;
    QRegularExpression pattern;
};

const QRegularExpression& blankPattern() {
    static const QRegularExpression pattern(R"(%(\d))");
    return pattern;
}

std::vector<SentenceForm> makeSentenceForms() {
    std::vector<SentenceForm> forms;
    for (const char* english : knownSentences()) {
        QStringList parts = QString(english).split(blankPattern());
        for (QString& part : parts) part = QRegularExpression::escape(part);
        forms.push_back(
            {english, QRegularExpression(QRegularExpression::anchoredPattern(parts.join("(.+?)")))});
    }
    return forms;
}

QString translatedSentence(const QString& sentence) {
    static const std::vector<SentenceForm> forms = makeSentenceForms();
    if (sentence.size() > longestSentence) return sentence;
    for (const SentenceForm& form : forms) {
        const QRegularExpressionMatch match = form.pattern.match(sentence);
        if (!match.hasMatch()) continue;
        // In one pass, since a file's name may hold "%2" itself.
        const QString wording = translated("message", form.english);
        QString filled;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& blank : blankPattern().globalMatch(wording)) {
            filled += wording.mid(done, blank.capturedStart() - done) +
                      translated("message", match.captured(blank.captured(1).toInt()).toStdString());
            done = blank.capturedEnd();
        }
        return filled + wording.mid(done);
    }
    return sentence;
}

}  // namespace

QString translatedMessage(const QString& message) {
    if (QLocale().language() == QLocale::English) return message;
    // A Workflow's problem begins with its place, as in "Step 'a', field 'b': ", which stays as it is.
    static const QRegularExpression gap(R"((?<=[.?]) +|\n *|(?<='): )");
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& found : gap.globalMatch(message)) {
        result += translatedSentence(message.mid(done, found.capturedStart() - done)) + found.captured();
        done = found.capturedEnd();
    }
    return result + translatedSentence(message.mid(done));
}

}  // namespace framemill::ui
