#include "ui/base/messages.h"

#include <QFile>
#include <QLocale>
#include <QRegularExpression>
#include <QXmlStreamReader>
#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace framemill::ui {
namespace {

/// Ours are all shorter. With the depth, it bounds the work that a long line of someone else's can cause.
constexpr qsizetype longestSentence = 1000;
constexpr int deepestPhrase = 4;

const QRegularExpression& blankPattern() {
    static const QRegularExpression pattern("%([1-9])");
    return pattern;
}

QStringView withoutFullStop(QStringView text) {
    return text.endsWith(u'.') ? text.chopped(1) : text;
}

/// A sentence of the engine, or a phrase that fills a blank of one. The full stop is no part of it.
struct Form {
    Form(const QString& english, const QString& translation)
        : words(withoutFullStop(english).toString().split(blankPattern())),
          wording(english.endsWith(u'.') ? withoutFullStop(translation).toString() : translation),
          length(words.join(u"").size()),
          isOneWord(!words.join(u' ').remove(u':').trimmed().contains(u' ') &&
                    !(words.size() == 2 && !startsWithWords() && english.endsWith(u'.'))),
          first(*words.front().utf16()) {}

    /// What stands in the blanks of `text`, if it has this form.
    std::optional<QStringList> blanksOf(const QString& text) const {
        if (text.size() < length || !text.startsWith(words.front()) || !text.endsWith(words.back()))
            return {};
        QStringList blanks;
        qsizetype done = words.front().size();
        for (qsizetype index = 1; index < words.size(); ++index) {
            const qsizetype next = index + 1 < words.size() ? text.indexOf(words[index], done + 1)
                                                            : text.size() - words.back().size();
            if (next <= done) return {};
            blanks << text.mid(done, next - done);
            done = next + words[index].size();
        }
        return done == text.size() ? std::optional(blanks) : std::nullopt;
    }

    bool startsWithWords() const { return !words.front().isEmpty(); }
    bool hasSeveralWords() const { return !isOneWord; }

    /// Such a blank holds a name or a text of the user's.
    bool isQuoted(qsizetype blank) const {
        return words[blank].endsWith(u'\'') || words[blank].endsWith(u'"');
    }

    /// Before, between and after the blanks.
    QStringList words;
    QString wording;
    qsizetype length;
    /// As "%1 is %2", which much foreign text fits too. A whole sentence such as "%1 exists." is not.
    bool isOneWord;
    /// Its first character, which rules out most texts at once; 0 for a blank.
    char16_t first;
};

class Phrasebook {
public:
    explicit Phrasebook(const QString& language) {
        QFile file(":/translations/messages_" + language + ".ts");
        if (!file.open(QFile::ReadOnly)) return;
        QString english;
        for (QXmlStreamReader xml(&file); !xml.atEnd();) {
            if (xml.readNext() != QXmlStreamReader::StartElement) continue;
            if (xml.name() == u"source")
                english = xml.readElementText();
            else if (xml.name() == u"translation")
                add(english, xml.readElementText());
        }
        // The form that says most about a text is the right one.
        std::ranges::stable_sort(m_forms, std::greater(), &Form::length);
    }

    QString message(const QString& text) const {
        // As GAP in translations/engine_sentences.py.
        static const QRegularExpression gapPattern(R"((?<=[^ ][.?]) +|\n *|(?<='): )");
        QStringList pieces, gaps;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& gap : gapPattern.globalMatch(text)) {
            pieces << text.mid(done, gap.capturedStart() - done);
            gaps << gap.captured();
            done = gap.capturedEnd();
        }
        pieces << text.mid(done);
        gaps << QString();

        QString result;
        for (qsizetype index = 0; index < pieces.size(); ++index) {
            QString sentence = phrase(pieces[index], 0);
            // A name such as "St. Mary/a.jpg" cuts its sentence in two.
            if (index + 1 < pieces.size() && (sentence == pieces[index] || continuesPath(pieces[index + 1])))
                if (const auto whole =
                        fitted(pieces[index] + gaps[index] + pieces[index + 1], 0, &Form::startsWithWords)) {
                    sentence = *whole;
                    ++index;
                }
            result += sentence + gaps[index];
        }
        return result;
    }

private:
    void add(QString english, const QString& translation) {
        if (translation.isEmpty() || translation == english) return;
        if (english.contains(u"(s)")) m_forms.emplace_back(QString(english).replace("(s)", "s"), translation);
        m_forms.emplace_back(english.remove("(s)"), translation);
    }

    bool continuesPath(const QString& piece) const {
        return piece.indexOf(u'/') > 0 && !fitted(piece, 0, &Form::startsWithWords);
    }

    /// What fits no form may be a file and its fault, as in "a.onnx has no input", a place and a reason, as
    /// in "a.jpg: it is damaged", or a list of counts.
    QString phrase(const QString& text, int depth) const {
        if (depth > deepestPhrase || text.size() > longestSentence || !text.contains(u' ')) return text;
        if (const auto whole = fitted(text, depth, &Form::hasSeveralWords)) return *whole;
        static const QRegularExpression aboutFile(R"(^(.+?\.\w+) ([a-z].*)$)");
        if (const QRegularExpressionMatch parts = aboutFile.match(text); parts.hasMatch())
            if (const auto fault = fitted(parts.captured(2), depth + 1, &Form::startsWithWords))
                return parts.captured(1) + ": " + *fault;
        if (const auto whole = fitted(text, depth, &Form::isOneWord)) return *whole;
        qsizetype cut = text.indexOf(u": ");
        if (cut < 0 && text.front().isDigit()) cut = text.indexOf(u", ");
        if (cut < 0) return text;
        return phrase(text.left(cut), depth + 1) + text.mid(cut, 2) + phrase(text.mid(cut + 2), depth + 1);
    }

    std::optional<QString> fitted(const QString& text, int depth,
                                  const std::function<bool(const Form&)>& isWanted) const {
        if (text.size() > longestSentence) return {};
        const QString bare = withoutFullStop(text).toString();
        const char16_t first = *bare.utf16();
        for (const Form& form : m_forms) {
            if (form.first != 0 && form.first != first) continue;
            const auto blanks = form.blanksOf(bare);
            if (!blanks || !isWanted(form)) continue;
            if (const auto sentence = filled(form, *blanks, depth))
                return sentence->endsWith(u'.') ? *sentence : *sentence + text.mid(bare.size());
        }
        return {};
    }

    /// Nothing for a form of one word, unless a blank shows that the text is ours: a number or a known
    /// phrase.
    std::optional<QString> filled(const Form& form, QStringList blanks, int depth) const {
        static const QRegularExpression number(R"(^-?\d[\d,.]*$)");
        bool isOurs = !form.isOneWord;
        for (qsizetype index = 0; index < blanks.size(); ++index) {
            const QString english = blanks[index];
            if (!form.isQuoted(index)) blanks[index] = phrase(english, depth + 1);
            isOurs = isOurs || blanks[index] != english || number.match(english).hasMatch();
        }
        if (!isOurs) return {};
        // In one pass, since a file's name may hold "%2" itself.
        QString sentence;
        qsizetype done = 0;
        for (const QRegularExpressionMatch& blank : blankPattern().globalMatch(form.wording)) {
            sentence += form.wording.mid(done, blank.capturedStart() - done) +
                        blanks.value(blank.captured(1).toInt() - 1);
            done = blank.capturedEnd();
        }
        return sentence + form.wording.mid(done);
    }

    std::vector<Form> m_forms;
};

}  // namespace

QString translatedMessage(const QString& message) {
    if (message.isEmpty()) return message;
    if (QLocale().language() == QLocale::Korean) {
        static const Phrasebook korean("ko");
        return korean.message(message);
    }
    static const Phrasebook english("en");
    return english.message(message);
}

}  // namespace framemill::ui
