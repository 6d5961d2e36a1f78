#pragma once

#include <QStringList>
#include <filesystem>
#include <optional>

class QWidget;

namespace framemill::ui {

/// All that stops the window to ask something, or leaves it for another program. Tests answer in its place.
/// A path is nothing if the user cancels. A filter is as QFileDialog's: "ONNX models (*.onnx)".
class Dialogs {
public:
    using Path = std::filesystem::path;

    virtual ~Dialogs() = default;

    virtual std::optional<Path> chooseFolder(const QString& title, const Path& start = {});
    virtual std::optional<Path> chooseFile(const QString& title, const QString& filter,
                                           const Path& start = {});
    /// Asks before it gives a file that exists.
    virtual std::optional<Path> chooseSaveFile(const QString& title, const QString& filter,
                                               const Path& proposed);
    /// The index of the chosen answer; nothing for Cancel, which is added. Only for what destroys something.
    virtual std::optional<int> ask(const QString& question, const QString& detail,
                                   const QStringList& answers);
    virtual std::optional<QString> askForText(const QString& label, const QString& proposed);
    /// Shows `code`, and asks whether it may run.
    virtual bool allowCode(const QString& code);
    /// Opens a folder, or a file's folder, in the file manager.
    virtual void reveal(const Path& path);
};

}  // namespace framemill::ui
