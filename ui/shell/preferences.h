#pragma once

#include <QByteArray>
#include <QString>
#include <filesystem>
#include <vector>

#include "ui/theme/theme.h"

namespace framemill::ui {

enum class OnClosing { Ask, KeepRunning, Pause };

/// What the Settings page changes. They are kept in the data folder, as `settings.ini`.
struct Preferences {
    Appearance appearance = Appearance::System;
    /// "en" or "ko"; empty follows the system.
    QString language;
    OnClosing onClosing = OnClosing::Ask;
    /// Where a new job's output folder is proposed.
    std::filesystem::path resultsFolder;
    /// Searched for a job's models before the library, as with `--models-dir`.
    std::vector<std::filesystem::path> modelFolders;

    static Preferences load(const std::filesystem::path& dataFolder);
    /// Whether they could be written.
    bool save(const std::filesystem::path& dataFolder) const;
};

/// The window's size and place, as QWidget::saveGeometry() gives them; empty until it has been closed once.
QByteArray loadWindowGeometry(const std::filesystem::path& dataFolder);
void saveWindowGeometry(const std::filesystem::path& dataFolder, const QByteArray& geometry);

/// Sets the application's translations and locale. Windows that exist keep their words.
void applyLanguage(const QString& language);

}  // namespace framemill::ui
