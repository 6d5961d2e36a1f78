#include "ui/shell/preferences.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QSettings>
#include <QStandardPaths>
#include <QTranslator>

#include "ui/base/text.h"

namespace framemill::ui {
namespace {

// In the order of their enums.
const QStringList appearanceNames{"system", "light", "dark"};
const QStringList closingNames{"ask", "keep-running", "pause"};

QString settingsFile(const std::filesystem::path& dataFolder) {
    return fromPath(dataFolder / "settings.ini");
}

template <class Enum>
Enum choiceOf(const QVariant& name, const QStringList& names) {
    return Enum(std::max<qsizetype>(0, names.indexOf(name.toString())));
}

}  // namespace

Preferences Preferences::load(const std::filesystem::path& dataFolder) {
    const QSettings file(settingsFile(dataFolder), QSettings::IniFormat);
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    Preferences preferences{
        .appearance = choiceOf<Appearance>(file.value("appearance"), appearanceNames),
        .language = file.value("language").toString(),
        .onClosing = choiceOf<OnClosing>(file.value("on-closing"), closingNames),
        .resultsFolder = toPath(file.value("results-folder", documents + "/Framemill").toString()),
    };
    for (const QString& folder : file.value("model-folders").toStringList())
        preferences.modelFolders.push_back(toPath(folder));
    return preferences;
}

bool Preferences::save(const std::filesystem::path& dataFolder) const {
    QStringList folders;
    for (const std::filesystem::path& folder : modelFolders) folders << fromPath(folder);
    QSettings file(settingsFile(dataFolder), QSettings::IniFormat);
    file.setValue("appearance", appearanceNames[int(appearance)]);
    file.setValue("language", language);
    file.setValue("on-closing", closingNames[int(onClosing)]);
    file.setValue("results-folder", fromPath(resultsFolder));
    file.setValue("model-folders", folders);
    file.sync();
    return file.status() == QSettings::NoError;
}

QByteArray loadWindowGeometry(const std::filesystem::path& dataFolder) {
    return QSettings(settingsFile(dataFolder), QSettings::IniFormat).value("window").toByteArray();
}

void saveWindowGeometry(const std::filesystem::path& dataFolder, const QByteArray& geometry) {
    QSettings(settingsFile(dataFolder), QSettings::IniFormat).setValue("window", geometry);
}

void applyLanguage(const QString& language) {
    qDeleteAll(qApp->findChildren<QTranslator*>(Qt::FindDirectChildrenOnly));
    const QLocale system = QLocale::system();
    const bool isKorean =
        language.isEmpty() ? system.uiLanguages().value(0).startsWith("ko") : language == "ko";
    // Numbers and dates follow the system, unless they would then be in another language than was chosen.
    const QLocale spoken(isKorean ? QLocale::Korean : QLocale::English);
    QLocale::setDefault(
        system.language() == spoken.language() || (language.isEmpty() && system != QLocale::c()) ? system
                                                                                                 : spoken);

    const auto install = [&](const QString& name, const QString& folder) {
        auto* translator = new QTranslator(qApp);
        if (translator->load(spoken, name, "_", folder)) QCoreApplication::installTranslator(translator);
    };
    install("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    install("framemill", ":/translations");
}

}  // namespace framemill::ui
