#include "ui/base/text.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QLocale>
#include <algorithm>
#include <cmath>
#include <limits>

namespace framemill::ui {
namespace {

struct Units {
    Q_DECLARE_TR_FUNCTIONS(framemill::ui::Units)
};

}  // namespace

QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

QString fromPath(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

std::filesystem::path toPath(const QString& text) {
    const bool isInHome = text == "~" || text.startsWith("~/");
    return QFile::encodeName(isInHome ? QDir::homePath() + text.mid(1) : text).toStdString();
}

QString displayPath(const std::filesystem::path& path) {
    const QString text = fromPath(path), home = QDir::homePath();
    return text.startsWith(home + '/') ? '~' + text.mid(home.size()) : text;
}

QString translated(const char* context, std::string_view text) {
    return QCoreApplication::translate(context, std::string(text).c_str());
}

QString countText(int64_t count) {
    return QLocale().toString(qlonglong(count));
}

int pluralOf(int64_t count) {
    return int(std::clamp<int64_t>(count, 0, std::numeric_limits<int>::max()));
}

QString bytesText(int64_t bytes) {
    const double inItsUnit =
        bytes / std::pow(1024.0, std::floor(std::log2(std::max<int64_t>(bytes, 1)) / 10));
    return QLocale().formattedDataSize(bytes, inItsUnit < 10 ? 1 : 0);
}

QString durationText(double seconds) {
    if (seconds < 9.95) return Units::tr("%1 s").arg(QLocale().toString(std::max(seconds, 0.0), 'f', 1));
    if (seconds < 89.5) return Units::tr("%1 s").arg(std::lround(seconds));
    const int64_t minutes = std::llround(seconds / 60);
    if (minutes < 60) return Units::tr("%1 min").arg(minutes);
    if (minutes % 60 == 0 || minutes >= 6000) return Units::tr("%1 h").arg(countText((minutes + 30) / 60));
    return Units::tr("%1 h %2 min").arg(minutes / 60).arg(minutes % 60);
}

QString percentText(double share) {
    return QLocale().toString(int(std::clamp(share, 0.0, 1.0) * 100 + 1e-9)) + QLocale().percent();
}

QString momentText(int64_t microseconds) {
    return QLocale().toString(QDateTime::fromMSecsSinceEpoch(microseconds / 1000), QLocale::ShortFormat);
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

}  // namespace framemill::ui
